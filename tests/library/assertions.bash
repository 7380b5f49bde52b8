# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# Each function takes a build directory, then any emulator to run its programs.

assert_digests_match() {
	"${@:2}" "$1/tests/library/digests" >"$BATS_TEST_TMPDIR/digests"
	grep -v '^#' "$BATS_TEST_DIRNAME/digests.txt" | diff - "$BATS_TEST_TMPDIR/digests"
}

# Checks the known answers and the digests. Sets $backends to the backends tested.
assert_output_bits() {
	local log=$BATS_TEST_TMPDIR/known_answers.tap
	local vectors=$BATS_TEST_DIRNAME/../vectors

	# Omit the cases that start thousands of threads, which take minutes under emulation.
	if [ $# -gt 1 ]; then
		grep -hvE ' ordinal=[0-9a-f]{3}' "$vectors"/*.txt >"$BATS_TEST_TMPDIR/vectors.txt"
		vectors=$BATS_TEST_TMPDIR
	fi
	"${@:2}" "$1/tests/library/known_answers" "$vectors" >"$log" ||
		{ grep -v '^ok' "$log" && false; }
	[ "$(grep -c '# SKIP' "$log")" = 0 ]
	# shellcheck disable=SC2034 # for the caller
	backends=$(sed -n 's/^# backend //p' "$log" | xargs)
	assert_digests_match "$@"
}
