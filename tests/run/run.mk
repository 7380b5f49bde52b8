# SPDX-License-Identifier: GPL-2.0-only OR MIT
# keyrand run: on this host, with the module and the newest glibc, and on arm64.

SUITES_USERSPACE += run
SUITES_EXTRA += run-latest
SUITES_SLOW += run-arm64
PACKAGES_USERSPACE += golang-go perl procps python3-pytest

RUN_TESTS := $(BUILD)/tests/run
RUN_PROGRAMS := $(RUN_TESTS)/cases $(RUN_TESTS)/probe
RUN_CASES := $(call objects,$(wildcard tests/run/cases/*.c)) $(STATIC_LIB)

$(RUN_TESTS)/cases $(RUN_TESTS)/cases-newest: $(RUN_CASES)
$(RUN_TESTS)/probe $(RUN_TESTS)/probe-newest: $(call objects,tests/run/probe.c)
$(RUN_PROGRAMS):
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lseccomp -lm

# These load the glibc that was unpacked with the kernel of the latest guest.
$(RUN_PROGRAMS:%=%-newest): | guest-latest
	@mkdir -p $(@D)
	loader=$$(find "$$(tests/vm/kernel latest)/libc" -type f -name 'ld-linux-*') && \
		$(LINK) -o $@ $^ -lseccomp -lm -Wl,-rpath="$${loader%/*}",--dynamic-linker="$$loader"

.PHONY: run-programs check-run check-run-latest check-run-arm64
run-programs: $(COMMAND) $(RUN_PROGRAMS)

check-run: run-programs
	$(SUITE) bats --tap tests/run/host

check-run-latest: run-programs $(RUN_PROGRAMS:%=%-newest)
	$(SUITE) $(GUEST_RUN) latest 'bats --tap tests/run/guest'

# The cases run with the module, and then without it.
ARM64_CASES = $(call cross-build,arm64)/bin/keyrand run --seed 42 \
	$(call cross-build,arm64)/tests/run/cases
check-run-arm64: guest-arm64 sysroot-arm64
	+@$(call cross-make,arm64) -s run-programs
	$(SUITE) $(GUEST_RUN) arm64 '$(ARM64_CASES) && rmmod keyrand && $(ARM64_CASES)'
