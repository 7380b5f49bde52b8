# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make install, uninstall and deb. See docs/install.md.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

# Paths are passed in the environment, so that no shell expands them.
INSTALL_PARTS := userspace consumer module dkms
INSTALL_TARGETS := $(INSTALL_PARTS:%=install-%) $(INSTALL_PARTS:%=uninstall-%)
$(foreach name,DESTDIR PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR MANDIR, \
	$(eval uninstall $(INSTALL_TARGETS): export KEYRAND_$(name) = $$($(name))))
INSTALL_SCRIPT = VERSION=$(VERSION) SONAME=$(SONAME) BUILD=$(BUILD) KDIR=$(KDIR) \
	MODULE_BUILD=$(MODULE_BUILD) userspace/packaging/install.sh

# Modules are installed outside any PREFIX, so a private PREFIX omits the
# module.
SYSTEM_PREFIX := $(filter /usr /usr/local,$(PREFIX:/=))
WITH_MODULE := $(and $(SYSTEM_PREFIX),$(wildcard $(KDIR)/Makefile))

.PHONY: install uninstall deb $(INSTALL_TARGETS)
install: install-userspace install-consumer $(if $(WITH_MODULE),install-module) ## the library, the command and the module
ifeq ($(SYSTEM_PREFIX),)
	@echo "Skipping the module, which would go outside PREFIX. Use make install-module or install-dkms."
else ifeq ($(WITH_MODULE),)
	@echo "Skipping the module: no kernel headers in $(KDIR). Install them, or set KDIR."
endif

uninstall: ## remove what the install targets installed
	@$(INSTALL_SCRIPT) uninstall userspace consumer $(if $(SYSTEM_PREFIX),dkms module)

install-userspace: userspace ## the library, the command and the manual alone
install-consumer: ## the headers and consumer.mk for kernel modules that call keyrand
install-module: module ## the module alone, for the kernel in KDIR
install-dkms: ## the module alone, rebuilt by DKMS for each new kernel
$(INSTALL_TARGETS):
	@$(INSTALL_SCRIPT) $(subst -, ,$@)

deb: ## Debian packages, in the build directory
	@userspace/packaging/make-deb $(VERSION) $(BUILD) $(CC)
