# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Checks of the architecture and the ABI, on the compiled objects.

SUITES_USERSPACE += structure
SUITES_MODULE += structure-module
SUITES_EXTRA += structure-cuda
PACKAGES_USERSPACE += abigail-tools binutils
PACKAGES_EXTRA += clang-22

.PHONY: check-structure check-structure-module check-structure-cuda

check-structure: userspace
	$(SUITE) env CORE_OBJECTS='$(call objects,$(CORE_SOURCES))' \
		LIB_OBJECTS='$(LIB_OBJECTS)' CLI_OBJECTS='$(CLI_OBJECTS)' \
		bats --tap $(addprefix tests/structure/,abi.bats layers.bats recipe.bats)

check-structure-module: guest-uml
	$(SUITE) bats --tap tests/structure/module.bats

check-structure-cuda:
	$(SUITE) bats --tap tests/structure/cuda.bats
