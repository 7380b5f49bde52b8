# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash

bats_require_minimum_version 1.5.0

# Builds each named example with the command line in its header comment.
build_examples() {
	local source

	cd "$BATS_FILE_TMPDIR" || return
	cp "$STAGE"/share/doc/keyrand/examples/*.{c,h,cpp} .
	for source; do
		sh -ec "$(sed -n 's/^ \*\t\(.*pkg-config.*\)/\1/p' "$source")"
	done
	PATH=$BATS_FILE_TMPDIR:$PATH
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# Usage: assert_equal ACTUAL EXPECTED
# An empty string fails, because two commands that both crash print nothing.
assert_equal() {
	[ -n "$1" ] || { echo 'assert_equal: ACTUAL is empty' && return 1; }
	diff <(echo "$1") <(echo "$2")
}
