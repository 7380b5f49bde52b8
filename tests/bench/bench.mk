# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make bench. PEERS is an installation prefix whose Python has NumPy and
# optionally MLX, JAX and oneMKL. ONLY is a regular expression that selects rows.

PACKAGES_BENCH_HEADERS := librandom123-dev libgsl-dev libpcg-cpp-dev
PACKAGES_HEADERS += $(PACKAGES_BENCH_HEADERS)

BENCH := $(BUILD)/bench
BENCH_LIBRARIES := $(addprefix $(BENCH)/,keyrand.so gsl.so libstdcxx.so \
	random123-gcc.so random123-gcc-512.so random123-clang.so)
# Without -falign-loops, a tight loop's time varies by 10% with its address.
BENCH_FLAGS := -O3 -march=native -falign-loops=64 -fPIC -shared -Wl,-Bsymbolic
BENCH_PYTHON = $(if $(PEERS),$(PEERS)/bin/python,/usr/bin/python3)

$(BENCH_LIBRARIES): tests/bench/benchmark.h tests/bench/distributions.def | $(BENCH)
$(BENCH):
	mkdir -p $@

$(BENCH)/keyrand.so: tests/bench/keyrand.c $(SHARED_LIB)
	gcc -std=gnu23 $(BENCH_FLAGS) $(PUBLIC_INCLUDES) -o $@ $< -L$(BUILD)/lib -lkeyrand \
		-Wl,-rpath,$(abspath $(BUILD))/lib
$(BENCH)/gsl.so: tests/bench/gsl.c
	gcc -std=gnu23 $(BENCH_FLAGS) -o $@ $< -lgsl
$(BENCH)/libstdcxx.so: tests/bench/libstdcxx.cpp
	g++ -std=c++23 $(BENCH_FLAGS) -o $@ $<
$(BENCH)/random123-gcc.so: tests/bench/random123.c
	gcc -std=gnu23 $(BENCH_FLAGS) -o $@ $<
$(BENCH)/random123-gcc-512.so: tests/bench/random123.c
	gcc -std=gnu23 $(BENCH_FLAGS) $(if $(X86),-mprefer-vector-width=512) -o $@ $<
$(BENCH)/random123-clang.so: tests/bench/random123.c
	clang-22 -std=gnu23 $(BENCH_FLAGS) $(if $(X86),-mprefer-vector-width=512) -o $@ $<

.PHONY: bench bench-programs bench-module
bench-programs: $(BENCH_LIBRARIES) run-programs
bench-module: guest-uml
	$(GUEST_MODULES) uml tests/bench/module tests/bench/module

# On one CPU, a system call of User Mode Linux needs no cross-CPU wake-up.
bench: SHELL := /bin/bash
bench: ## time every interface against its baselines; [PEERS=prefix] [ONLY=regex]
	$(INSTALL_PACKAGES) $(PACKAGES_GUEST) $(PACKAGES_KERNEL) $(PACKAGES_BENCH_HEADERS) \
		clang-22 fio gsl-bin time openssl python3-numpy python3-pytest
	@$(MAKE) -s -j$$(nproc) bench-programs bench-module >&2
	@export BUILD=$(abspath $(BUILD)) MKL_NUM_THREADS=1; \
		$(BENCH_PYTHON) -B tests/bench/library.py && \
		/usr/bin/python3 -B tests/bench/command.py && \
		/usr/bin/python3 -B tests/bench/run.py && \
		TMPDIR=/dev/shm taskset -c 0 tests/vm/run --cpus 1 --memory 1024 --timeout 900 uml \
			"ONLY=$$(printf %q "$$ONLY") /usr/bin/python3 -B tests/bench/kernel.py"

SUITES_USERSPACE += generated
PACKAGES_USERSPACE += python3-mpmath

.PHONY: check-generated
check-generated:
	$(SUITE) bats --tap tests/bench/generated.bats
