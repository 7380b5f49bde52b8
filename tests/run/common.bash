# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# Shared by the tests of keyrand run.

# shellcheck source=tests/cli/common.bash
source "$BATS_TEST_DIRNAME/../../cli/common.bash"
PATH=$BUILD/tests/run:$PATH

run_seeded() {
	keyrand run --seed 42 -- "$@"
}

# assert_bytes PATH BYTES COMMAND...: under the seed 42, COMMAND writes the first
# BYTES bytes of the key at PATH.
assert_bytes() {
	run_seeded "${@:3}" | cmp - <(keyrand cat --seed 42 --path "$1" --bytes "$2")
}

# assert_cases_pass PROGRAM: runs one build of the cases in cases/.
assert_cases_pass() {
	assert_output 0 '1..*ok 1 - ' run_seeded "$1"
}

assert_shell_redirections_work() {
	assert_bytes 1/0 3M dd if=/dev/urandom bs=1M count=3 status=none
	assert_bytes 1/0 100 sh -c 'exec head -c 100 </dev/random'
	assert_bytes 1/1 30 sh -c 'exec 5</dev/urandom 6</dev/keyrand; head -c 10 <&6; head -c 20 <&6'
	assert_bytes 0/0/1/0 1M sh -c 'cat /dev/urandom | head -c 1M'
	assert_bytes 1/1 8 sh -c 'exec head -c 8 /dev/stdin </dev/urandom'
}
