#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Compiles the block functions and the sample formulas as CUDA device code.

load common

# Usage: assert_exact_ptx FILE
assert_exact_ptx() {
	grep -q 'entry compute_results' "$1"
	grep -q 'div\.rn\.f32' "$1"
	run -1 grep -E '\.approx|div\.full|\.extern \.func' "$1"
}

@test "Clang compiles them without a CUDA toolkit" {
	clang++-22 -x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -nocudainc -nocudalib \
		-std=c++17 -O2 -Wall -Wextra -Werror -Wno-unknown-cuda-version "${PUBLIC_INCLUDES[@]}" \
		-S -o "$BATS_TEST_TMPDIR/code.ptx" tests/structure/device_code.cu
	assert_exact_ptx "$BATS_TEST_TMPDIR/code.ptx"
}

@test "nvcc compiles them, and approximates nothing under --use_fast_math" {
	command -v nvcc || skip "nvcc is not installed"
	# nvcc 13 does not support GCC 16, so its host compiler is the distribution's.
	nvcc -ccbin /usr/bin/g++ --use_fast_math -Werror all-warnings "${PUBLIC_INCLUDES[@]}" \
		--keep --keep-dir "$BATS_TEST_TMPDIR" -c -o "$BATS_TEST_TMPDIR/code.o" \
		tests/structure/device_code.cu
	assert_exact_ptx "$BATS_TEST_TMPDIR/device_code.ptx"
}
