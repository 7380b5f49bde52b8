# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The module's tests from user space: one program, run in each guest.

PACKAGES_DEVICE := liburing-dev librandom123-dev
PACKAGES_HEADERS += $(PACKAGES_DEVICE)
PACKAGES_USERSPACE += librandom123-dev
PACKAGES_MODULE += $(PACKAGES_DEVICE)

DEVICE_TESTS := $(BUILD)/tests/device-tests
$(DEVICE_TESTS): $(call objects,$(wildcard tests/device/*.c) tests/library/vector.c)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka -luring

DEVICE_CROSS := $(addprefix device-tests-,i386 arm64 s390x)
.PHONY: $(DEVICE_CROSS) fuzz-device soak
$(DEVICE_CROSS): device-tests-%: sysroot-%
	+@$(call cross-make,$*) -s $(call device-tests,$*)
device-tests = $(call cross-build,$(1))/tests/device-tests

# The test groups for every guest. Two of them run on each backend in $(1).
device-groups = $(foreach b,$(1),known_answers@$(b) reads@$(b)) \
	buffers read_paths ioctls sharing nodes loading large races fuzz

SUITES_MODULE += $(sort device-uml device-$(TEST_GUEST))
SUITES_EXTRA += $(addprefix device-,latest latest-rt 6.12 6.1 nehalem uml-clang \
	uml-debug full-size i386)
SUITES_SLOW += $(addprefix device-,debug arm64 s390x)

check-device-uml: guest-uml $(DEVICE_TESTS)
	$(SUITE) $(GUEST_RUN) --memory 256 uml \
		'$(DEVICE_TESTS) $(call device-groups,scalar avx2 avx512) disk'

check-device-uml-clang: guest-uml-clang $(DEVICE_TESTS)
	$(SUITE) $(GUEST_RUN) uml-clang '$(DEVICE_TESTS) -d 8 known_answers reads read_paths ioctls nodes'

# The default backend is the fastest that the guest's CPU supports. The suite of
# TEST_GUEST is never skipped.
$(PACKAGED_GUESTS:%=check-device-%): check-device-%: guest-% $(DEVICE_TESTS)
	$(SUITE) $(if $(filter $(TEST_GUEST),$*),tests/vm/run,$(GUEST_RUN)) $* \
		'$(DEVICE_TESTS) -d $(if $(filter $(TEST_GUEST),$*),2,8) known_answers reads $(call device-groups,scalar)'

check-device-nehalem: guest-latest $(DEVICE_TESTS)
	$(SUITE) $(GUEST_RUN) --cpu Nehalem latest '$(DEVICE_TESTS) -d 10 known_answers reads loading'

check-device-debug: guest-debug $(DEVICE_TESTS)
	$(SUITE) $(GUEST_RUN) --timeout 1200 debug \
		'$(DEVICE_TESTS) -d 4 -t 3 $(call device-groups,avx2) disk faults'

# QEMU emulates no AVX-512, so only this guest runs that backend under KASAN.
# The groups nodes and large would double the time, and the debug guest runs them.
check-device-uml-debug: guest-uml-debug $(DEVICE_TESTS)
	$(SUITE) $(GUEST_RUN) --timeout 1200 uml-debug \
		'$(DEVICE_TESTS) -d 4 -t 3 $(filter-out nodes large,$(call device-groups,scalar avx2 avx512)) disk faults'

# All 8 MiB at each read size, which takes 2^23 reads of one byte.
check-device-full-size: guest-latest $(DEVICE_TESTS)
	$(SUITE) $(GUEST_RUN) --memory 256 latest '$(DEVICE_TESTS) -n 0x800000 large'

check-device-i386: guest-latest device-tests-i386
	$(SUITE) $(GUEST_RUN) latest '$(call device-tests,i386) -d 4 $(call device-groups,avx2)'

check-device-arm64: guest-arm64 device-tests-arm64
	$(SUITE) $(GUEST_RUN) arm64 \
		'$(call device-tests,arm64) -d 4 $(call device-groups,scalar neon)'

check-device-s390x: guest-s390x device-tests-s390x
	$(SUITE) $(GUEST_RUN) s390x \
		'$(call device-tests,s390x) -d 4 $(call device-groups,scalar)'

# The long runs use a new seed each time. SEED=N reproduces a run.
SEED ?= $(shell date +%s)
define device-long-run
	$(INSTALL_PACKAGES) $(sort $(PACKAGES_GUEST) $(PACKAGES_KERNEL) $(PACKAGES_DEVICE)) libcmocka-dev
	@$(MAKE) -s guest-debug $(DEVICE_TESTS)
	BUILD=$(BUILD) tests/vm/run --timeout 3600 debug '$(DEVICE_TESTS) -s $(SEED) $(1)'
endef

fuzz-device: ## a million random calls against a model, on the debug kernel
	$(call device-long-run,-n 1000000 fuzz)

soak: ## ten minutes of race tests on the debug kernel
	$(call device-long-run,-t 150 races)
