# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make install, and the Debian packages on a fresh system.

SUITES_USERSPACE += install
SUITES_MODULE += module-build
SUITES_EXTRA += clone lintian fresh-demo
SUITES_SLOW += packages
PACKAGES_USERSPACE += cmake pkgconf
PACKAGES_EXTRA += git lintian mmdebstrap genext2fs e2fsprogs uidmap qemu-system-x86

.PHONY: check-install check-clone check-lintian check-packages
check-install: userspace
	$(SUITE) bats --tap tests/install/install.bats tests/install/setup.bats

check-module-build: userspace guest-$(TEST_GUEST)
	$(SUITE) bats --tap tests/install/module.bats

check-clone:
	$(SUITE) bats --tap tests/install/clone.bats

check-lintian: deb
	$(SUITE) bats --tap tests/install/lintian.bats

check-packages: deb
	$(SUITE) tests/install/test-packages

check-fresh-demo:
	$(SUITE) bats --tap --filter 'make demo' tests/install/fresh.bats

check-fresh-system:
	$(SUITE) bats --tap tests/install/fresh.bats

.PHONY: test-fresh-system install-deb-tools
test-fresh-system: ## make demo and make test, each first in a fresh Debian sid root
	$(INSTALL_PACKAGES) bats git mmdebstrap uidmap
	$(call run-suites,fresh-system)

deb: install-deb-tools
install-deb-tools:
	$(INSTALL_PACKAGES) build-essential debhelper dh-dkms
