#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Builds and runs the module on each supported kernel.
# shellcheck disable=SC2154 # common.bash sets variables

load common

@test "the module builds without a warning for Debian's 6.1" {
	assert_builds_without_warnings 6.1
}

@test "the module builds without a warning for Debian's 6.12" {
	assert_builds_without_warnings 6.12
}

@test "the module builds without a warning for Debian's newest PREEMPT_RT kernel" {
	assert_builds_without_warnings latest-rt
	grep -a 'vermagic=.* preempt_rt ' "$BATS_TEST_TMPDIR/keyrand.ko"
}

@test "the module links without a warning for Debian's 32-bit kernel" {
	assert_builds_without_warnings i386 ARCH=i386 CROSS_COMPILE=i686-linux-gnu-
	[[ $(readelf -h "$BATS_TEST_TMPDIR/keyrand.ko") = *ELF32* ]]
}

@test "for a kernel configured with Clang, Clang builds the module without a warning" {
	assert_builds_without_warnings uml-clang ARCH=um KCFLAGS=-Wno-null-pointer-arithmetic
	run -0 readelf -p .comment "$BATS_TEST_TMPDIR/keyrand.ko"
	[[ $output = *clang* && $output != *GCC* ]]
}

@test "latest and the kernels built from source are Linux 7.3 or later" {
	for kernel in latest latest-rt uml; do
		require_guest "$kernel"
		dpkg --compare-versions "$(<"$(tests/vm/kernel "$kernel")/release")" ge 7.3
	done
}

@test "the example logs the expected values on 6.1, and prevents unloading keyrand" {
	require_guest 6.1
	run -0 run_in_guest 6.1 "insmod $BUILD/guest/6.1/example/keyrand_example.ko
		! rmmod keyrand 2>/dev/null && dmesg -t | grep ^keyrand_example:"
	[ "$output" = "$example_log" ]
}

@test "an emulated guest has all of its CPUs online" {
	require_guest 6.1
	run -0 run_in_guest --cpus 3 6.1 nproc
	[ "$output" = 3 ]
}

@test "a CPU that reports AVX2 with XSAVE disabled uses the scalar backend" {
	require_guest 6.1
	[ "$(uname -m)" = x86_64 ] || skip "the host is not x86-64"
	run -0 run_in_guest --cpu max,la57=off,xsave=off 6.1 \
		'grep -ow -m 1 avx2 /proc/cpuinfo; cat /sys/module/keyrand/parameters/backend
		head -c 4096 /dev/keyrand | wc -c'
	[ "$output" = $'avx2\nscalar\n4096' ]
}

@test "without apt, make demo lists packages and boots the installed kernel" {
	require_guest latest
	KERNEL_ROOT=$(tests/vm/kernel latest)
	export KERNEL_ROOT OS_RELEASE=$BATS_TEST_TMPDIR/os-release
	echo ID=fedora >"$OS_RELEASE"
	run -0 run_user_make demo
	[[ $output = *'installs packages only with apt'*"This is Linux $(<"$KERNEL_ROOT/release") "* ]]
	[[ $output = *"$example_log"*'make run KERNEL=host' ]]
}
