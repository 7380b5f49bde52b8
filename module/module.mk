# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make module: how the top-level makefile runs the kernel's Kbuild.

KDIR ?= /lib/modules/$(shell uname -r)/build
MODULE_BUILD ?= $(BUILD)/module
PAHOLE ?= pahole

get-kernel-option = $(shell sed -n 's/^CONFIG_$(1)=//p' $(KDIR)/include/config/auto.conf)

# A module needs its kernel's compiler. Kbuild finds gcc, but must be told of Clang.
CLANG_MAJOR = $(shell expr $(call get-kernel-option,CLANG_VERSION) / 10000)
CLANG_SUFFIX = $(if $(shell command -v clang-$(CLANG_MAJOR)),-$(CLANG_MAJOR))
CLANG_TOOLS = $(if $(call get-kernel-option,LD_IS_LLD),LLVM=$(or $(CLANG_SUFFIX),1), \
	CC=clang$(CLANG_SUFFIX))
KERNEL_TOOLS = $(if $(LLVM),,$(if $(call get-kernel-option,CC_IS_CLANG),$(CLANG_TOOLS))) \
	$(if $(MODULE_CC),CC='$(MODULE_CC)')

# The module works without type information, which only pahole can generate.
WITHOUT_BTF := CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_PAHOLE_VERSION=0 PAHOLE_VERSION=0
KBUILD = $(MAKE) -C $(KDIR) $(KERNEL_TOOLS) $(if $(shell command -v $(PAHOLE)),,$(WITHOUT_BTF))

# On make's command line these are meant for user space, but Kbuild would
# inherit them. In MAKEOVERRIDES, a space within a value has a backslash.
USERSPACE_OVERRIDES := $(foreach name,CC CPP AR CFLAGS CPPFLAGS LDFLAGS,$(name)=% $(name):=%)
module: MAKEOVERRIDES := $(subst <space>,\ ,$(filter-out $(USERSPACE_OVERRIDES), \
	$(subst \ ,<space>,$(MAKEOVERRIDES))))

# Kbuild puts its directory unquoted into rules and commands.
define check-kbuild-path
	@case "$$MODULE_PATH" in *[][:space:]\"\#\$$%\&\'\(\)*,:\;\<=\>?[\\\`\|]*) \
		echo "Kbuild cannot build in '$$MODULE_PATH': the path has a space or a special" \
			"character. Move the checkout, or add BUILD=/tmp/keyrand-build." >&2; \
		exit 1 ;; \
	esac
endef

# Kbuild writes beside its sources, so it gets a tree of links to them.
module: export MODULE_PATH = $(abspath $(MODULE_BUILD))
module: ## keyrand.ko for the kernel headers in KDIR
ifeq ($(wildcard $(KDIR)/Makefile),)
	@echo "Skipping the module: no kernel headers in $(KDIR). Install them, or set KDIR."
else
	$(check-kbuild-path)
	@mkdir -p $(MODULE_BUILD)
	@cp -Rsf "$$PWD"/Kbuild "$$PWD"/module "$$PWD"/uapi $(MODULE_BUILD)
	+$(KBUILD) M=$(abspath $(MODULE_BUILD)) modules
endif
