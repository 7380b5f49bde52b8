# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash

bats_require_minimum_version 1.5.0

# Computed by an independent program, from the algorithms in docs/streams.md.
seed_42_bytes=' 53 f0 ea 9c 3b 49 f5 77 ad 50 bf 12 d7 b3 42 57'
# shellcheck disable=SC2034 # the tests use it
example_log="keyrand_example: bytes$seed_42_bytes
keyrand_example: job 0 rolls 5321561636
keyrand_example: job 1 rolls 6335235643
keyrand_example: job 2 rolls 4363364411"

# require_guest KERNEL: skips the test if this host cannot run that guest.
require_guest() {
	local reason

	reason=$(tests/vm/kernel "$1" 2>&1) || case $? in
	77) skip "$reason" ;;
	*) echo "$reason" && false ;;
	esac
}

# Closes descriptor 3, which bats uses for its TAP output.
run_in_guest() {
	tests/vm/run "$@" 3>&-
}

# Runs make without the flags and variables of the make that runs the tests.
run_user_make() {
	env -u MAKEFLAGS -u MAKELEVEL -u KERNEL make BUILD="$BUILD" "$@" 3>&-
}

# assert_builds_without_warnings KERNEL [VARIABLE=VALUE...]: builds keyrand.ko
# in an empty directory. An undefined symbol, such as a helper for 64-bit
# division, is an error.
assert_builds_without_warnings() {
	require_guest "$1"
	run -0 run_user_make -s -j"$(nproc)" module W=1 KDIR="$(tests/vm/kernel "$1")/kdir" \
		MODULE_BUILD="$BATS_TEST_TMPDIR" PAHOLE= "${@:2}"
	# shellcheck disable=SC2154 # run sets it
	echo "$output"
	[ -z "$output" ]
	[ -s "$BATS_TEST_TMPDIR/keyrand.ko" ]
}
