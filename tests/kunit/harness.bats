#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Tests of parse_results.py and run-kunit, and of backend selection with
# simulated CPU features.

load ../vm/common

setup() {
	require_guest uml
}

# parse_suite PLAN LINE...
parse_suite() {
	{
		printf '%s\n' '@run scalar' 'KTAP version 1' 1..1
		printf '    %s\n' 'KTAP version 1' '# Subtest: suite' "$@"
		echo 'ok 1 suite'
	} | /usr/bin/python3 -B tests/kunit/parse_results.py
}

@test "a complete run prints one line for each case" {
	run -0 parse_suite 1..2 'ok 1 first' 'ok 2 second'
	[ "$output" = $'ok - scalar suite: first\nok - scalar suite: second' ]
}

@test "a failed case fails the run" {
	run -1 parse_suite 1..2 'ok 1 first' 'not ok 2 second'
	[[ $output = *'not ok - scalar suite: second'* ]]
}

@test "a case that is missing from its plan fails the run" {
	run -1 parse_suite 1..2 'ok 1 first'
	[[ $output = *'not ok - scalar: kunit.py reports a failure'* ]]
}

@test "a guest that the host cannot run is reported as one skipped case" {
	run -0 setarch i686 tests/kunit/run-kunit uml scalar
	[ "$output" = 'ok - uml # SKIP User Mode Linux needs an x86-64 host' ]
}

@test "a CPU with X86_FEATURE_PREFER_YMM uses AVX-512 only on request" {
	# shellcheck disable=SC2016 # for the guest to expand
	run -0 run_in_guest --no-module uml 'for prefer_ymm in 0 1; do
		insmod "$BUILD/guest/uml/kunit/cpu_features.ko" prefer_ymm=$prefer_ymm
		for parameter in "" backend=avx512; do
			insmod "$KEYRAND_KO" $parameter
			cat /sys/module/keyrand/parameters/backend
			rmmod keyrand
		done
		rmmod cpu_features
	done | xargs'
	[ "$output" = 'avx512 avx512 avx2 avx512' ]
}
