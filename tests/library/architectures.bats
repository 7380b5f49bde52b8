#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The vectors and the regression digests on other architectures, under QEMU.

load assertions

setup() {
	backends=
}

@test "x86-64 without FMA or AVX" {
	[ "$(uname -m)" = x86_64 ] || skip "the host is not x86-64"
	assert_output_bits "$BUILD" qemu-x86_64 -cpu Nehalem
	[ "$backends" = scalar ]
}

@test "i386" {
	if "$BUILD/guest/i386/tests/library/known_answers" 2>&1 | grep -q Usage; then
		assert_output_bits "$BUILD/guest/i386"
	else
		assert_output_bits "$BUILD/guest/i386" qemu-i386
	fi
}

@test "arm64, with NEON and without" {
	assert_output_bits "$BUILD/guest/arm64" qemu-aarch64
	[ "$backends" = "neon scalar" ]
}

@test "s390x, which is big-endian" {
	assert_output_bits "$BUILD/guest/s390x" qemu-s390x
}
