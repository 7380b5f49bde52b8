# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The library's suites, and the objects that other suites link.

VECTORS ?= tests/vectors
LIBRARY_TESTS := $(BUILD)/tests/library

TRANSFORM_OBJECTS := $(call objects,tests/library/transforms.c tests/library/vector.c)
SUPPORT_OBJECTS := $(call objects,tests/library/support.c tests/library/mock.c) \
	$(TRANSFORM_OBJECTS)

# These two need only the C library, so they can be cross-compiled.
PORTABLE := tests/library/known_answers tests/library/digests
$(LIBRARY_TESTS)/known_answers: $(call objects,$(wildcard tests/library/known_answers_*.c))
$(PORTABLE:%=$(BUILD)/%): $(BUILD)/%: $(BUILD)/obj/%.o $(TRANSFORM_OBJECTS) $(STATIC_LIB)
	@mkdir -p $(@D)
	$(LINK) -o $@ $(filter %.o,$^) $(STATIC_LIB) -lm

# Each test_NAME.c is a cmocka program.
CMOCKA_NAMES := $(basename $(wildcard tests/library/test_*.c tests/mlx/test_*.c))
$(CMOCKA_NAMES:%=$(BUILD)/%) $(LIBRARY_TESTS)/real_device: \
		$(BUILD)/%: $(BUILD)/obj/%.o $(SUPPORT_OBJECTS) $(STATIC_LIB)
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=read,--wrap=ioctl -o $@ $^ -lcmocka -lm

RUN_EACH := sh -c 'for test; do "$$test" || failed=1; done; exit $$failed' -
SANITIZE_FLAGS := -O1 -g -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all

SUITES_USERSPACE += vectors library library-shared
SUITES_MODULE += library-device
SUITES_EXTRA += library-sanitized library-compilers library-architectures
PACKAGES_USERSPACE += binutils python3 python3-numpy
PACKAGES_EXTRA += clang-22 qemu-user

check-vectors: $(LIBRARY_TESTS)/known_answers
	$(SUITE) $< "$(VECTORS)"

check-library: $(CMOCKA_NAMES:%=$(BUILD)/%)
	$(SUITE) $(RUN_EACH) $^

check-library-shared: $(SHARED_LIB) $(COMMAND) $(PORTABLE:%=$(BUILD)/%)
	$(SUITE) bats --tap tests/library/shared.bats tests/library/tables.bats

check-library-device: $(LIBRARY_TESTS)/test_chunking $(LIBRARY_TESTS)/real_device guest-uml
	$(SUITE) $(GUEST_RUN) uml '$< /dev/keyrand && $(LIBRARY_TESTS)/real_device'

# Sanitizers enlarge the frames, so the stack limit does not apply.
SANITIZED := $(addprefix $(BUILD)/asan/,$(filter-out %/test_stack,$(CMOCKA_NAMES)))
check-library-sanitized:
	@$(MAKE) -s BUILD=$(BUILD)/asan CC=gcc CFLAGS='$(SANITIZE_FLAGS)' $(SANITIZED)
	$(SUITE) $(RUN_EACH) $(SANITIZED)

check-library-compilers:
	$(SUITE) bats --tap tests/library/compilers.bats

portable-%: sysroot-%
	+@$(call cross-make,$*) -s $(PORTABLE:%=$(call cross-build,$*)/%)

check-library-architectures: $(PORTABLE:%=$(BUILD)/%) portable-i386 portable-arm64 portable-s390x
	$(SUITE) bats --tap tests/library/architectures.bats

check-accuracy: $(LIBRARY_TESTS)/test_accuracy
	$(SUITE) $< full

.PHONY: test-vectors accuracy
test-vectors: ## the library against the vector files in VECTORS, on every backend
	$(INSTALL_PACKAGES) $(PACKAGES_BUILD)
	$(call run-suites,vectors)

accuracy: ## the transforms' maximum errors, with normal_f32 on all 2^32 words
	$(INSTALL_PACKAGES) $(PACKAGES_BUILD) libcmocka-dev
	$(call run-suites,accuracy)
