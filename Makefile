# SPDX-License-Identifier: GPL-2.0-only OR MIT

# For make run, CMD is shell text and MODULE a path. No make may expand them.
# This comes first, since $(shell) expands the variables that it exports.
ifneq ($(filter command,$(origin CMD) $(origin MODULE)),)
MAKEOVERRIDES =
endif
unexport CMD MODULE

VERSION := $(shell sed -n 's/^\#define KEYRAND_VERSION "\(.*\)"/\1/p' \
	module/core/include/keyrand/core.h)
BUILD ?= build

MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all module userspace clean help

all: userspace module ## the library, the command, and the module for KDIR

include module/module.mk
include userspace/userspace.mk
-include userspace/packaging/install.mk
-include tests/tests.mk

clean: ## remove the build directory; cached kernels stay
	rm -rf $(BUILD)

help: ## this list
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F '\t' '{ printf "make %-20s %s\n", $$1, $$2 }'
	@$(if $(GUESTS),echo; echo 'KERNEL is one of: $(GUESTS)')
