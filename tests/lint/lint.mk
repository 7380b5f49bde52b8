# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make lint checks every file, and make lint FILES='...' only those.
# Each linter is also a target of its own: lint-format, lint-gcc and so on.

LINTERS := clang gcc checkpatch kernel neon format kernel-doc shell python man \
	spelling spdx
LINT_PACKAGES := $(PACKAGES_BUILD) git clang-22 clang-format-22 clang-tidy-22 \
	xz-utils kmod libelf1t64/libelf1 shellcheck flake8 mypy mandoc \
	codespell gcc-aarch64-linux-gnu libc6-dev-arm64-cross
LINT := $(BUILD)/lint

FILES ?= $(shell git ls-files --cached --others --exclude-standard)
LINTED = $(filter-out LICENSES/% tests/vectors/%,$(wildcard $(FILES)))

# The files among $(2) that have a line matching the regular expression $(1).
find-matching = $(shell grep -lsE '$(1)' $(2) /dev/null)
# Runs the command $(1) on the files $(2), if there are any.
on-files = $(if $(strip $(2)),$(1) $(2))

LINT_C = $(filter %.c %.h,$(LINTED))
LINT_CXX = $(filter %.cpp %.hpp %.cu,$(LINTED))
LINT_KERNEL = $(filter module/% uapi/% tests/kunit/% tests/bench/module/% \
	userspace/examples/module/%,$(LINT_C))
LINT_USER = $(filter module/core/%,$(LINT_C)) $(filter-out $(LINT_KERNEL),$(LINT_C))
LINT_SHELL = $(sort $(filter %.sh %.bash %.bats,$(LINTED)) \
	$(call find-matching,^.!/.*\b(ba)?sh$$,$(filter-out %.md,$(LINTED))))
LINT_PYTHON = $(sort $(filter %.py,$(LINTED)) \
	$(call find-matching,^.!/.*\bpython3$$,$(filter-out %.md,$(LINTED))))

# Sources for other architectures do not compile with the host's compiler.
LINT_OTHER_ARCHES = $(filter-out $(LIB_SOURCES),$(wildcard module/core/simd/*.c userspace/lib/simd/*.c))
LINT_SOURCES = $(filter-out $(LINT_OTHER_ARCHES),$(filter %.c %.cpp,$(LINT_USER) $(LINT_CXX)))

# Compiles the sources $(2) by their own rules and flags, as BUILD $(LINT)/$(1).
lint-compile = $(call on-files,$(MAKE) -s BUILD=$(LINT)/$(1) \
	CFLAGS='-O2 -Werror' CXXFLAGS='-O2 -Werror' $(3), \
	$(patsubst %,$(LINT)/$(1)/obj/%.o,$(basename $(2))))

.PHONY: lint $(LINTERS:%=lint-%)
lint: ## every linter, on everything or on FILES='...'
	$(INSTALL_PACKAGES) $(sort $(LINT_PACKAGES) $(PACKAGES_HEADERS) libcmocka-dev)
	@$(MAKE) -sk -j$$(nproc) --output-sync $(LINTERS:%=lint-%)
	@echo "lint: $(words $(LINTED)) files are clean"

lint-format:
	@$(call on-files,clang-format-22 --dry-run -Werror,$(LINT_C) $(LINT_CXX))

lint-gcc:
	+@$(call lint-compile,gcc,$(LINT_SOURCES),CC=gcc CXX=g++)

lint-clang:
	+@$(call lint-compile,clang,$(LINT_SOURCES), \
		CC='tests/lint/compile-and-tidy clang-22' CXX='tests/lint/compile-and-tidy clang++-22')

lint-neon:
	+@$(call lint-compile,neon,$(filter %/neon.c,$(LINT_USER)),CC='$(call cross-cc,arm64)')

lint-checkpatch:
	@$(call on-files,tests/lint/checkpatch,$(LINT_C))

lint-kernel-doc:
	@$(call on-files,"$$(tests/vm/fetch-source)"/scripts/kernel-doc -none -Wall -Werror,$(filter %.h,$(LINT_C)))

lint-kernel:
	+@$(call on-files,tests/lint/check-modules $(LINT)/kernel,$(LINT_KERNEL))

lint-shell:
	@$(call on-files,shellcheck,$(LINT_SHELL))

lint-python:
	@$(call on-files,/usr/bin/python3 -m flake8,$(LINT_PYTHON))
	@$(call on-files,/usr/bin/python3 -m mypy --strict --no-error-summary \
		--ignore-missing-imports --cache-dir=$(LINT)/mypy,$(filter-out tests/%,$(LINT_PYTHON)))

lint-man:
	@$(call on-files,mandoc -Tlint,$(filter userspace/man/%,$(LINTED)))

lint-spelling:
	@$(call on-files,codespell,$(LINTED))

lint-spdx:
	@$(call on-files,tests/lint/check-spdx,$(LINTED))
