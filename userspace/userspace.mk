# SPDX-License-Identifier: GPL-2.0-only OR MIT
# libkeyrand and the keyrand command.

CFLAGS ?= -O2 -g
SONAME := libkeyrand.so.0
SHARED_LIB := $(BUILD)/lib/libkeyrand.so
STATIC_LIB := $(BUILD)/lib/libkeyrand.a
COMMAND := $(BUILD)/bin/keyrand

MACHINE := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))
X86 := $(filter x86_64 i%86,$(MACHINE))

PUBLIC_INCLUDES := -Iuserspace/include -Imodule/core/include -Iuapi
BASE_FLAGS := -std=gnu23 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -pthread \
	-Wall -Wextra -Wshadow -Wmissing-prototypes $(PUBLIC_INCLUDES)

# The bits must not depend on the user's flags, so these come after them.
# Fast math is removed entirely: at link time it would flush subnormals.
FAST_MATH := -ffast-math -funsafe-math-optimizations -fsingle-precision-constant
remove-fast-math = $(filter-out $(FAST_MATH),$(patsubst -Ofast,-O3,$(1)))
EXACT_FLAGS := -fno-fast-math -ffp-contract=off -fno-math-errno \
	$(if $(X86),-msse2 -mfpmath=sse)

COMPILE = $(CC) $(BASE_FLAGS) $(CPPFLAGS) $(call remove-fast-math,$(CFLAGS)) $(EXACT_FLAGS)
LINK = $(CC) -pthread $(call remove-fast-math,$(CFLAGS) $(LDFLAGS))

# An older compiler would only report an unknown option.
$(BUILD)/obj:
	@printf '%s\n' '#if __GNUC__ < 16 && __clang_major__ < 22' \
		'#error keyrand needs GCC 16 or Clang 22. Set CC to one of them.' \
		'#endif' | $(CC) -E - >/dev/null
	@mkdir -p $@

# Any source compiles to $(BUILD)/obj/; OBJECT_FLAGS adds to one object's flags.
$(BUILD)/obj/%.o: %.c | $(BUILD)/obj
	@mkdir -p $(@D)
	$(COMPILE) $(OBJECT_FLAGS) -MMD -MP -c -o $@ $<
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

ISAS := scalar $(if $(X86),fma avx2 avx512) $(if $(filter aarch64,$(MACHINE)),neon)
ISA_FLAGS_fma := -mfma
ISA_FLAGS_avx2 := -mavx2 -mfma
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512dq -mavx512vl

LIB_INCLUDES := -Imodule
CORE_SOURCES := $(wildcard module/core/*.c $(ISAS:%=module/core/simd/%.c))
LIB_SOURCES := $(CORE_SOURCES) $(wildcard userspace/lib/*.c userspace/lib/distributions/*.c \
	userspace/lib/frameworks/*/*.c $(ISAS:%=userspace/lib/simd/%.c))
LIB_OBJECTS := $(call objects,$(LIB_SOURCES))
# Every call must fit a 16 KiB stack. Probes keep a frame from skipping a guard
# page. Lazy binding through x86-64's PLT would save all the vector registers in
# the deepest frame. Sanitizers enlarge the frames.
STACK_FLAGS := -fstack-clash-protection $(if $(filter x86_64,$(MACHINE)),-fno-plt) \
	$(if $(findstring -fsanitize,$(CFLAGS)),,-Wframe-larger-than=6144)
# On Intel's Skylake cores, a branch across a 32-byte boundary costs a short
# function 15%. GCC passes this option to the assembler, and Clang has its own.
ASSEMBLER_PREFIX := $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)),,-Wa,)
BRANCH_FLAGS := $(if $(X86),$(ASSEMBLER_PREFIX)-mbranches-within-32B-boundaries)
# Packing a key's words into vectors delays the single blocks that depend on them,
# and the C library copies short tails faster than GCC's inline code does. Without
# alignment, a loop's speed varies by a fifth with the size of unrelated code.
$(LIB_OBJECTS): OBJECT_FLAGS = $(LIB_INCLUDES) -fPIC -fno-semantic-interposition \
	-fno-strict-aliasing -fno-tree-slp-vectorize -fno-builtin-memcpy \
	-falign-functions=64 -falign-loops=64 $(BRANCH_FLAGS) $(STACK_FLAGS) \
	$(ISA_FLAGS_$(basename $(@F)))
$(LIB_OBJECTS): userspace/userspace.mk

# The tracer of keyrand run supports the 64-bit ABIs of x86 and Arm.
HAVE_TRACER := $(and $(filter x86_64 aarch64,$(MACHINE)), \
	$(filter __LP64__,$(shell $(CC) $(CFLAGS) -dM -E - </dev/null 2>/dev/null)))
CLI_OBJECTS := $(call objects,$(filter-out $(if $(HAVE_TRACER),,userspace/cli/run/%), \
	$(wildcard userspace/cli/*.c userspace/cli/*/*.c)))
$(CLI_OBJECTS): OBJECT_FLAGS = -Iuserspace/cli $(if $(HAVE_TRACER),-DHAVE_TRACER)

userspace: $(SHARED_LIB) $(STATIC_LIB) $(COMMAND) ## the library and the command alone

$(STATIC_LIB): $(LIB_OBJECTS)
	@mkdir -p $(@D)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/lib/libkeyrand.so.$(VERSION): $(LIB_OBJECTS) userspace/lib/libkeyrand.map
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-soname,$(SONAME),-Bsymbolic-functions,-z,now \
		-Wl,--version-script,userspace/lib/libkeyrand.map -o $@ $(LIB_OBJECTS) -lm

$(SHARED_LIB): $(BUILD)/lib/libkeyrand.so.$(VERSION)
	ln -sf $(<F) $(@D)/$(SONAME)
	ln -sf $(SONAME) $@

# With the library inside it, the command runs from any PREFIX.
$(COMMAND): $(CLI_OBJECTS) $(STATIC_LIB)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lseccomp -lm

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
