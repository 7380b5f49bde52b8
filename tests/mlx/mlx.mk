# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The MLX layer under ThreadSanitizer, and against MLX itself.
# The library suite runs the cmocka programs of this directory.

SUITES_EXTRA += mlx-threads
PYTHON ?= python3

TSAN_PROGRAM := $(BUILD)/tsan/tests/mlx/test_sequence
check-mlx-threads:
	@$(MAKE) -s BUILD=$(BUILD)/tsan CC=gcc CFLAGS='-O1 -g -fsanitize=thread' $(TSAN_PROGRAM)
	$(SUITE) $(TSAN_PROGRAM)

check-mlx-live: $(SHARED_LIB)
	$(SUITE) $(PYTHON) tests/mlx/compare_with_mlx.py $(abspath $<) $(SEED)

.PHONY: test-mlx
test-mlx: ## compare with an installed MLX, and time both; PYTHON=... must have mlx and numpy
	$(INSTALL_PACKAGES) $(PACKAGES_BUILD)
	$(call run-suites,mlx-live)
