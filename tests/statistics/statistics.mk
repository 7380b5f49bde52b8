# SPDX-License-Identifier: GPL-2.0-only OR MIT
# dieharder on streams, siblings, children and consecutive seeds.

PACKAGES_EXTRA += dieharder
SUITES_EXTRA += dieharder

# Of the tests that dieharder rates as good, those that take a few seconds.
DIEHARDER_TESTS ?= 0 1 3 4 8 9 10 11 12 15 100 203 206 208 209

$(BUILD)/tests/statistics/write_words: $(call objects,tests/statistics/write_words.c) $(STATIC_LIB)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lm

check-dieharder: $(BUILD)/tests/statistics/write_words
	$(SUITE) tests/statistics/run-dieharder $< 8 -p 50

check-long-dieharder: $(BUILD)/tests/statistics/write_words
	$(SUITE) tests/statistics/run-dieharder $< '$(DIEHARDER_TESTS)'

.PHONY: statistics
statistics: ## dieharder on streams, siblings, children and seeds
	$(INSTALL_PACKAGES) $(PACKAGES_BUILD) dieharder
	$(call run-suites,long-dieharder)
