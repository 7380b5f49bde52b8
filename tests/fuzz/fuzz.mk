# SPDX-License-Identifier: GPL-2.0-only OR MIT
# libFuzzer on the parsers and the transforms' arguments, under ASan and UBSan.

PACKAGES_FUZZ := clang-22 libclang-rt-22-dev
PACKAGES_EXTRA += $(PACKAGES_FUZZ)
SUITES_EXTRA += fuzzers

FUZZ_SECONDS ?= 300
FUZZ_NAMES := $(basename $(wildcard tests/fuzz/fuzz_*.c))
FUZZERS := $(FUZZ_NAMES:%=$(BUILD)/fuzz/%)
FUZZ_CLI_SOURCES := $(addprefix userspace/cli/,parse.c io/decimal.c io/list.c io/list_npy.c io/npy.c)

$(call objects,tests/fuzz/fuzz_command.c): OBJECT_FLAGS = -Iuserspace/cli

$(FUZZ_NAMES:%=$(BUILD)/%): $(BUILD)/%: $(BUILD)/obj/%.o \
		$(call objects,tests/library/transforms.c tests/library/vector.c) \
		$(call objects,$(FUZZ_CLI_SOURCES)) $(STATIC_LIB)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer -o $@ $^ -lm

.PHONY: fuzzers fuzz
fuzzers:
	@$(MAKE) -s BUILD=$(BUILD)/fuzz CC=clang-22 \
		CFLAGS='$(SANITIZE_FLAGS) -fsanitize=fuzzer-no-link' \
		$(FUZZERS)

check-fuzzers: fuzzers
	$(SUITE) tests/fuzz/run-fuzzers 5 $(FUZZERS)

check-long-fuzz: fuzzers
	$(SUITE) env SEED=0 tests/fuzz/run-fuzzers $(FUZZ_SECONDS) $(FUZZERS)

fuzz: ## libFuzzer on parsers and transforms, FUZZ_SECONDS=300 for each fuzzer
	$(INSTALL_PACKAGES) $(PACKAGES_BUILD) $(PACKAGES_FUZZ)
	$(call run-suites,long-fuzz)
