# SPDX-License-Identifier: GPL-2.0-only OR MIT
# KUnit runs on the kernels built from source, because Debian's disable it.

KUNIT_GUESTS := uml uml-clang uml-debug debug arm64 s390x
SUITES_MODULE += kunit-uml kunit-harness
SUITES_EXTRA += kunit-uml-clang kunit-uml-debug
SUITES_SLOW += kunit-debug kunit-arm64 kunit-s390x
PACKAGES_MODULE += python3

# QEMU emulates no AVX-512.
KUNIT_BACKENDS_uml := scalar avx2 avx512
KUNIT_BACKENDS_uml-clang := $(KUNIT_BACKENDS_uml)
KUNIT_BACKENDS_uml-debug := $(KUNIT_BACKENDS_uml)
KUNIT_BACKENDS_debug := scalar avx2
KUNIT_BACKENDS_arm64 := scalar neon
KUNIT_BACKENDS_s390x := scalar

.PHONY: $(KUNIT_GUESTS:%=kunit-modules-%)
$(KUNIT_GUESTS:%=kunit-modules-%): kunit-modules-%: guest-%
	$(GUEST_MODULES) $* tests/kunit kunit

$(KUNIT_GUESTS:%=check-kunit-%): check-kunit-%: kunit-modules-%
	$(SUITE) tests/kunit/run-kunit $* $(KUNIT_BACKENDS_$*)

check-kunit-harness: kunit-modules-uml
	$(SUITE) bats --tap tests/kunit/harness.bats
