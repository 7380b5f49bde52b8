# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The examples, the public headers and the manual, tested in a staged installation.

SUITES_USERSPACE += examples adapters
SUITES_EXTRA += mpi
PACKAGES_USERSPACE += clang-22 cmake libgsl-dev pkgconf mandoc python3-numpy
PACKAGES_EXTRA += libopenmpi-dev openmpi-bin
PACKAGES_HEADERS += libgsl-dev libopenmpi-dev pkgconf

CXXFLAGS ?= -O2 -g
$(BUILD)/obj/%.o: %.cpp | $(BUILD)/obj
	@mkdir -p $(@D)
	$(CXX) -std=c++23 -Wall -Wextra -Wshadow $(PUBLIC_INCLUDES) $(CPPFLAGS) $(CXXFLAGS) \
		$(OBJECT_FLAGS) -MMD -MP -c -o $@ $<

$(call objects,userspace/examples/mpi.c): OBJECT_FLAGS = \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags mpi-c))

STAGE := $(abspath $(BUILD))/stage
STAGED := env STAGE=$(STAGE) PKG_CONFIG_PATH=$(STAGE)/lib/pkgconfig

.PHONY: stage check-examples check-adapters check-mpi
stage: userspace
	@rm -rf $(STAGE)
	@$(MAKE) -s install-userspace DESTDIR= PREFIX=$(STAGE)

check-examples: stage
	$(SUITE) $(STAGED) bats --tap $(filter-out %/mpi.bats,$(wildcard tests/examples/*.bats))

check-mpi: stage
	$(SUITE) $(STAGED) bats --tap tests/examples/mpi.bats

$(BUILD)/tests/adapters: $(addprefix $(BUILD)/obj/tests/examples/,test_gsl.o test_urbg.o) $(STATIC_LIB)
	@mkdir -p $(@D)
	$(CXX) -pthread $(LDFLAGS) -o $@ $^ -lcmocka -lgsl -lgslcblas

check-adapters: $(BUILD)/tests/adapters
	$(SUITE) $<
