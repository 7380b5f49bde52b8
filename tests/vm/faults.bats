#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Negative controls: the guest runner must detect each kind of failure.

load common

# run_with_fault KERNEL FAULT [OPTION...]: insmod itself always succeeds.
run_with_fault() {
	run_in_guest "${@:3}" "$1" "insmod $BUILD/guest/$1/kunit/fault_injection_kunit.ko fault=$2"
}

setup() {
	require_guest uml
}

@test "with no fault injected, the run passes" {
	run_with_fault uml none
}

@test "a buffer overrun fails the run" {
	run -125 run_with_fault debug overrun
	[[ $output = *'logged an error: BUG: KASAN: slab-out-of-bounds in inject_fault'* ]]
}

@test "a memory leak fails the run" {
	run -125 run_with_fault debug leak
	[[ $output = *'unreferenced object'*'(size 128)'* ]]
}

@test "a failed KUnit case fails the run" {
	run -125 run_with_fault uml failure
	[[ $output = *'logged an error:'*'not ok 1 inject_fault'* ]]
}

@test "a warning fails the run, unless --expect matches it" {
	run -125 run_with_fault uml warning
	run -125 run_with_fault uml warning --expect 'WARNING: .*api/rng.c'
	run_with_fault uml warning --expect 'WARNING: .*fault_injection_kunit.c'
	run -125 run_with_fault uml none --expect 'WARNING: .*fault_injection_kunit.c'
}

@test "a hang fails the run, and leaves no process or temporary file" {
	local kernel

	for kernel in uml latest; do
		TMPDIR=$BATS_TEST_TMPDIR run -124 run_in_guest --timeout 5 "$kernel" 'sleep 1000'
		run -1 pgrep -f "$BATS_TEST_TMPDIR/keyrand-guest"
		run -1 compgen -G "$BATS_TEST_TMPDIR/keyrand-guest*"
	done
}

@test "a guest that stops before the command ends fails the run" {
	run -125 run_in_guest uml 'busybox poweroff -f'
	[[ $output = *'stopped early'* ]]
}

@test "a failing command fails the run under QEMU" {
	run -7 run_in_guest latest 'exit 7'
}
