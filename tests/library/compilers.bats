#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The vectors and the regression digests, with several compilers and flags.

load assertions

check_build() {
	local directory=$BUILD/compilers/$1${2// /}

	directory=${directory//=/-}
	make -s BUILD="$directory" CC="$1" CFLAGS="$2" "$directory"/tests/library/{known_answers,digests}
	assert_output_bits "$directory"
}

@test "clang -O2: every call fits a small stack" {
	local program=$BUILD/compilers/clang-22-O2/tests/library/test_stack

	make -s BUILD="$BUILD/compilers/clang-22-O2" CC=clang-22 CFLAGS=-O2 "$program"
	"$program"
}

@test "gcc -O0" {
	check_build gcc -O0
}

@test "clang -O0" {
	check_build clang-22 -O0
}

@test "gcc -O3 with contraction and fast math, for this CPU" {
	check_build gcc '-O3 -march=native -ffp-contract=fast -ffast-math'
}

@test "clang -O3 with contraction and fast math, for this CPU" {
	check_build clang-22 '-O3 -march=native -ffp-contract=fast -ffast-math'
}

@test "gcc -Ofast, with individual fast-math flags" {
	check_build gcc '-Ofast -ffinite-math-only -freciprocal-math -fno-signed-zeros'
}

@test "clang -Ofast, with individual fast-math flags" {
	check_build clang-22 '-Ofast -ffinite-math-only -freciprocal-math -fno-signed-zeros'
}
