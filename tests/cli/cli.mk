# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The command: on this host, in User Mode Linux, and under Debian's kernel (for
# lockdown, ext4 and device mapper), and cross-compiled under qemu-user.
# The docs suite runs the code blocks of the documentation.

SUITES_USERSPACE += cli
SUITES_MODULE += cli-guest cli-debian docs
SUITES_EXTRA += cli-cross
PACKAGES_USERSPACE += python3 python3-numpy fio jq strace time bsdutils util-linux pkgconf locales
PACKAGES_MODULE += mount dmsetup e2fsprogs util-linux-extra

.PHONY: check-cli check-cli-guest check-cli-debian check-cli-cross check-docs
check-cli: $(COMMAND)
	$(SUITE) bats --tap tests/cli/host

check-cli-guest: $(COMMAND) guest-uml
	$(SUITE) $(GUEST_RUN) uml 'bats --tap tests/cli/guest'

check-cli-debian: $(COMMAND) guest-$(TEST_GUEST)
	$(SUITE) $(GUEST_RUN) --no-module $(TEST_GUEST) 'bats --tap tests/cli/debian'

check-cli-cross: $(COMMAND) sysroot-s390x sysroot-i386
	+$(call cross-make,s390x) userspace
	+$(call cross-make,i386) userspace
	$(SUITE) bats --tap tests/cli/cross

check-docs: userspace guest-uml
	$(SUITE) $(GUEST_RUN) uml 'tests/cli/run-doc README.md docs/recipes.md'
