# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The test targets. A suite NAME is a target check-NAME whose recipe is
# "$(SUITE) command", where the command prints TAP. Each tests/*/*.mk adds its
# suites and their Debian packages to these lists. The slow suites share the
# extra suites' packages.

PACKAGES_BUILD := gcc libc6-dev libseccomp-dev make

SUITES_USERSPACE :=
PACKAGES_USERSPACE := $(PACKAGES_BUILD) g++ libcmocka-dev bats
SUITES_MODULE :=
PACKAGES_MODULE :=
SUITES_EXTRA :=
PACKAGES_EXTRA :=
SUITES_SLOW :=

INSTALL_PACKAGES := @tests/install-packages
RESULTS := $(BUILD)/results
SUITE = @BUILD=$(abspath $(BUILD)) PATH="$(abspath $(BUILD))/bin:$$PATH" \
	TEST_GUEST=$(TEST_GUEST) tests/run-suite $(RESULTS)/$(@:check-%=%).tap

include tests/vm/vm.mk $(filter-out tests/vm/vm.mk,$(sort $(wildcard tests/*/*.mk)))

# Runs all of the suites $(1), even if some fail, and counts their cases.
define run-suites
	@rm -f $(1:%=$(RESULTS)/%.tap)
	+@$(MAKE) -k $(1:%=check-%) || true
	@tests/summarize-results $(RESULTS) $(1)
endef

# Many suites leave a CPU idle, so the kernels $(1) are built in the background.
# Without --default-signal, a background job would ignore Ctrl-C.
prepare-kernels = @echo $(1) | env --default-signal nice -n 19 \
	xargs -n 1 tests/vm/kernel >/dev/null &

TEST_SUITES := $(SUITES_USERSPACE) $(SUITES_MODULE)
TEST_PACKAGES := $(sort $(PACKAGES_USERSPACE) $(PACKAGES_MODULE))

# These suites go last, because their kernel takes minutes to build.
LATE_SUITES := $(filter %-uml-debug,$(SUITES_EXTRA))
EXTRA_SUITES := $(filter-out $(LATE_SUITES) $(TEST_SUITES),$(SUITES_EXTRA)) $(LATE_SUITES)

.PHONY: test test-userspace prepare-extra test-extra test-slow test-all summarize-ci \
	list-suites
test: ## the library, the command, and the module in guests; [KERNEL=name]
	$(INSTALL_PACKAGES) $(TEST_PACKAGES)
	@$(MAKE) -s guest-$(TEST_GUEST) && tests/vm/run $(TEST_GUEST) 'test -c /dev/keyrand' || { \
		echo "make test: the module cannot be built and run, for the reason above." \
			"'make test-userspace' runs the other tests." >&2; exit 1; }
	$(call prepare-kernels,uml)
	$(call run-suites,$(TEST_SUITES))

test-userspace: ## the library and the command alone, without a guest
	$(INSTALL_PACKAGES) $(sort $(PACKAGES_USERSPACE))
	$(call run-suites,$(SUITES_USERSPACE))

prepare-extra:
	$(INSTALL_PACKAGES) $(sort $(TEST_PACKAGES) $(PACKAGES_EXTRA))
	$(call prepare-kernels,uml uml-debug)

test-extra: prepare-extra ## other kernels, architectures and compilers, sanitizers and short fuzz runs
	$(call run-suites,$(EXTRA_SUITES))

test-slow: ## the debug, arm64 and s390x guests, and the packages in a fresh system
	$(INSTALL_PACKAGES) $(sort $(TEST_PACKAGES) $(PACKAGES_EXTRA))
	$(call prepare-kernels,uml debug arm64 s390x)
	$(call run-suites,$(SUITES_SLOW))

test-all: prepare-extra ## make test, make test-extra and make test-slow
	+@$(MAKE) test; $(MAKE) test-extra; $(MAKE) test-slow; \
		tests/summarize-results $(RESULTS) $(TEST_SUITES) $(EXTRA_SUITES) $(SUITES_SLOW)

summarize-ci:
	@tests/summarize-results $(RESULTS) $(TEST_SUITES) $(EXTRA_SUITES)

# print-suites TITLE,SUITES
print-suites = @echo '$(1): $(strip $(2))' | fmt -t -w 80

help: list-suites
list-suites: ## the suites; make check-NAME runs one
	@echo 'Test suites, each of which "make check-NAME" runs:'
	$(call print-suites,In make test-userspace and make test,$(SUITES_USERSPACE))
	$(call print-suites,In make test,$(SUITES_MODULE))
	$(call print-suites,In make test-extra,$(EXTRA_SUITES))
	$(call print-suites,In make test-slow,$(SUITES_SLOW))
	@echo
