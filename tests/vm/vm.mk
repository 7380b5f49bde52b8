# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Guests, programs for other architectures, make run and make demo.

HOST_MACHINE := $(shell uname -m)
PACKAGES_GUEST := $(PACKAGES_BUILD) busybox-static cpio kmod libelf1t64/libelf1 xz-utils zstd \
	qemu-system-$(if $(filter aarch64,$(HOST_MACHINE)),arm,x86) host-kernel
PACKAGES_KERNEL := bc bison bzip2 flex libelf-dev
PACKAGES_CROSS := clang-22 qemu-user qemu-system-arm qemu-system-s390x/qemu-system-misc \
	gcc-i686-linux-gnu libc6-dev-i386-cross \
	gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
	gcc-s390x-linux-gnu libc6-dev-s390x-cross
PACKAGES_MODULE += $(PACKAGES_GUEST) $(PACKAGES_KERNEL) bsdutils util-linux
PACKAGES_EXTRA += $(PACKAGES_CROSS) procps

PACKAGED_GUESTS := distro host latest latest-rt 6.12 6.1
GUESTS := $(PACKAGED_GUESTS) uml uml-clang debug uml-debug arm64 s390x
CROSS_ARCHES := i386 arm64 s390x
.PHONY: $(GUESTS:%=guest-%) $(GUESTS:%=example-%) $(CROSS_ARCHES:%=sysroot-%) run demo

DEFAULT_GUEST := $(shell tests/vm/get-default-guest)
TEST_GUEST := $(or $(filter $(PACKAGED_GUESTS),$(KERNEL)),$(DEFAULT_GUEST))
DEMO_GUEST := $(or $(KERNEL),$(DEFAULT_GUEST))
# User Mode Linux runs at the host's speed, but its source comes from apt.
RUN_GUEST := $(or $(KERNEL),$(if $(filter distro-x86_64 latest-x86_64, \
	$(DEFAULT_GUEST)-$(HOST_MACHINE)),uml,$(DEFAULT_GUEST)))

# A suite in a guest depends on guest-KERNEL, and has the recipe
# "$(SUITE) $(GUEST_RUN) [OPTION...] KERNEL COMMAND".
GUEST_RUN := tests/vm/run --tap
GUEST_MODULES = @BUILD=$(BUILD) tests/vm/build-modules

$(GUESTS:%=guest-%): guest-%:
	$(GUEST_MODULES) $*

$(GUESTS:%=example-%): example-%: guest-%
	$(GUEST_MODULES) $* userspace/examples/module example

# For tests/vm/build-modules: builds the modules in CONSUMER against
# MODULE_BUILD.
.PHONY: consumer-module
consumer-module:
	+@$(KBUILD) M=$(CONSUMER) KBUILD_EXTRA_SYMBOLS=$(MODULE_BUILD)/Module.symvers \
		KCPPFLAGS='$(addprefix -I$(MODULE_BUILD)/,module/include module/core/include uapi)' modules

# After sysroot-ARCH, "+$(call cross-make,ARCH) TARGET" runs this makefile for
# that architecture, with $(call cross-build,ARCH) as BUILD. Its programs embed
# the paths of their loader and libraries, so they run both in a guest and under
# $(QEMU_USER_ARCH).
TRIPLET_i386 := i686-linux-gnu
TRIPLET_arm64 := aarch64-linux-gnu
TRIPLET_s390x := s390x-linux-gnu
QEMU_USER_i386 := qemu-i386
QEMU_USER_arm64 := qemu-aarch64
QEMU_USER_s390x := qemu-s390x

# Debian 12's cross gcc predates C23, so it builds only kernels and modules.
cross-cc = clang-22 --target=$(TRIPLET_$(1))
cross-build = $(BUILD)/guest/$(1)
cross-libs = $(abspath $(call cross-build,$(1)))/sysroot/libs
cross-ldflags = -L$(1) -Wl,--disable-new-dtags,-rpath=$(1),--dynamic-linker=$(1)/ld.so
cross-make = $(MAKE) BUILD=$(call cross-build,$(1)) CC='$(call cross-cc,$(1))' \
	AR=$(TRIPLET_$(1))-ar CFLAGS='-O2 -g' \
	LDFLAGS='$(call cross-ldflags,$(call cross-libs,$(1)))'

$(CROSS_ARCHES:%=sysroot-%): sysroot-%:
	@mkdir -p $(call cross-build,$*)
	@sysroot=$$(tests/vm/fetch-sysroot $*) && ln -sfn "$$sysroot" $(call cross-build,$*)/sysroot

SUITES_MODULE += runner demo
SUITES_EXTRA += kernels
SUITES_SLOW += runner-faults

check-runner: guest-uml userspace
	$(SUITE) bats --tap tests/vm/runner.bats

check-demo: example-$(TEST_GUEST) userspace
	$(SUITE) bats --tap tests/vm/demo.bats

check-kernels: example-6.1 guest-latest guest-latest-rt guest-uml-clang userspace
	$(SUITE) bats --tap tests/vm/kernels.bats

check-runner-faults: kunit-modules-uml kunit-modules-debug guest-latest
	$(SUITE) bats --tap tests/vm/faults.bats

# prepare-guest KERNEL: installs its packages, and builds its module and
# programs.
define prepare-guest
	$(if $(filter $(GUESTS),$(1)),,$(error KERNEL=$(1) is none of: $(GUESTS)))
	$(INSTALL_PACKAGES) $(PACKAGES_GUEST) $(if $(filter $(PACKAGED_GUESTS),$(1)),,$(PACKAGES_KERNEL)) \
		$(if $(filter uml-clang,$(1)),clang-22) $(if $(filter $(CROSS_ARCHES),$(1)),$(PACKAGES_CROSS))
	+@$(MAKE) -s -j$$(nproc) guest-$(1) $(if $(filter $(CROSS_ARCHES),$(1)),sysroot-$(1),userspace) >&2
	$(if $(filter $(CROSS_ARCHES),$(1)),+@$(call cross-make,$(1)) -s userspace >&2)
endef

run: export GUEST_COMMAND := $(value CMD)
run: export GUEST_CONSUMER := $(value MODULE)
run: ## a shell or CMD='...' in a guest; [KERNEL=name] [MODULE=directory]
	$(call prepare-guest,$(RUN_GUEST))
	$(if $(value MODULE),$(GUEST_MODULES) $(RUN_GUEST) "$$GUEST_CONSUMER" consumer >&2)
	@BUILD=$(BUILD) tests/vm/run --timeout 0 \
		$(if $(value MODULE),--consumers $(BUILD)/guest/$(RUN_GUEST)/consumer) \
		$(RUN_GUEST) "$$GUEST_COMMAND"

demo: ## boot a guest, and show what keyrand does; [KERNEL=name]
	$(call prepare-guest,$(DEMO_GUEST))
	$(GUEST_MODULES) $(DEMO_GUEST) userspace/examples/module example
	@BUILD=$(BUILD) tests/vm/run $(DEMO_GUEST) tests/vm/run-demo
