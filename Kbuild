# SPDX-License-Identifier: GPL-2.0-only OR MIT

obj-m := keyrand.o

keyrand-y := module/main.o module/backend.o
keyrand-y += $(addprefix module/api/,key.o rng.o mlx.o)
keyrand-y += $(addprefix module/driver/,file.o read.o ioctl.o node.o)
keyrand-y += $(addprefix module/core/,generator.o key.o stream.o cache.o \
	shuffle.o mlx_layout.o simd/scalar.o)

ccflags-y := -I$(src)/module/core/include -I$(src)/uapi

# Expands to $(3) if the kernel's header $(1) has a line that matches $(2).
keyrand-probe = $(shell grep -qs '$(2)' $(srctree)/include/linux/$(1) && echo $(3))

ifeq ($(call keyrand-probe,uio.h,user_backed_iter,y),)
$(error keyrand needs Linux 6.1 or later, or its backports; this is $(KERNELRELEASE))
endif
ccflags-y += $(call keyrand-probe,device/class.h,devnode..const,-DKR_HAVE_CONST_DEVNODE)
ccflags-y += $(call keyrand-probe,uio.h,iov_iter_extract_pages,-DKR_HAVE_EXTRACT_PAGES)
ccflags-y += $(call keyrand-probe,fs.h,copy_splice_read,-DKR_HAVE_COPY_SPLICE_READ)

# The compiler may use vector registers anywhere in these objects, so only
# core/stream.c calls them, within an FPU section.
keyrand-simd :=
ifneq ($(CONFIG_X86_64)$(and $(CONFIG_UML_X86),$(CONFIG_64BIT)),)
ccflags-y += -DKR_X86_SIMD
keyrand-simd += avx2 avx512
keyrand-flags-avx2 := -mavx2
keyrand-flags-avx512 := -mavx512f
endif
ifeq ($(CONFIG_ARM64)$(CONFIG_KERNEL_MODE_NEON)-$(CONFIG_CPU_BIG_ENDIAN),yy-)
ccflags-y += -DKR_ARM64_SIMD
keyrand-simd += neon
endif

# The exported functions use under 1 KiB of stack. The generators' loops would
# spill more than that if optimised for size or with their constants hoisted.
ifdef CONFIG_CC_IS_CLANG
keyrand-no-hoisting := -mllvm -disable-machine-licm -mllvm -disable-lsr
else
keyrand-no-hoisting := -fno-move-loop-invariants -fno-gcse
endif
keyrand-loop-flags := -O2 $(call cc-option,$(keyrand-no-hoisting))
# KASAN's red zones enlarge every frame.
keyrand-loop-flags += $(if $(CONFIG_KASAN),-Wframe-larger-than=3072)
CFLAGS_module/core/simd/scalar.o := $(keyrand-loop-flags)

# Automatic initialisation would keep the arrays of vectors on the stack. Linux
# has CC_FLAGS_FPU and CC_FLAGS_NO_FPU from 6.10.
define keyrand-simd-object
keyrand-y += $(1)
CFLAGS_$(1) := $(CC_FLAGS_FPU) $(2) $(keyrand-loop-flags)
CFLAGS_REMOVE_$(1) := $(or $(CC_FLAGS_NO_FPU),-mgeneral-regs-only) -ftrivial-auto-var-init=%
endef
$(foreach isa,$(keyrand-simd), \
	$(eval $(call keyrand-simd-object,module/core/simd/$(isa).o,$(keyrand-flags-$(isa)))))
