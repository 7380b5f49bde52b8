#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make demo and make run on a distribution's kernel.
# shellcheck disable=SC2154 # common.bash sets variables

load common

@test "make demo shows the same bytes from the device, the library and the kernel" {
	run -0 run_user_make demo KERNEL="$TEST_GUEST"
	[ "$(grep -cxF "$seed_42_bytes" <<<"$output")" = 2 ]
	[ "$(grep -cxF ' 6c ec 7a b9 b2 52 b7 20 92 68 32 a9 93 82 a4 9d' <<<"$output")" = 2 ]
	[[ $output = *$'4 2 1 0 4 5 0 5 2 5\n5 2 2 4 1 2 4 5 3 2\n'* ]]
	[[ $output = *"$example_log"* ]]
	[[ $output =~ 'device backend: '(avx|neon) ]]
}

@test "modprobe loads the kernel's modules, on request and on demand, and keyrand" {
	run -0 --separate-stderr run_user_make run KERNEL="$TEST_GUEST" CMD='
		modprobe loop && losetup --find && mount -t binfmt_misc none /mnt &&
		modprobe -r keyrand && modprobe keyrand backend=scalar &&
		cat /sys/module/keyrand/parameters/backend'
	[ "$output" = $'/dev/loop0\nscalar' ]
}

@test "docs/kernel.md quotes the example and its log" {
	local code log

	# shellcheck disable=SC2016 # a Markdown fence
	code=$(sed -n '/^```c/,/^```/{/^```/!p}' docs/kernel.md)
	log=$(sed -n 's/^ *\(keyrand_example: \)/\1/p' docs/kernel.md)
	[[ -n $code && $(<userspace/examples/module/keyrand_example.c) = *"$code"* ]]
	[ "$log" = "$example_log" ]
}
