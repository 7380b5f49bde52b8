#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Every exported keyrand_fill_NAME() has a row in the tests' table and in the
# benchmark's. test_text.c checks the table of generators.

setup() {
	cd "$BATS_TEST_DIRNAME/.." || return
}

list_exported_fills() {
	nm -Dj --defined-only --without-symbol-versions "$BUILD/lib/libkeyrand.so" |
		sed -n 's/^keyrand_fill_//p' | sort
}

# Usage: list_row_names TABLE
list_row_names() {
	sed -nE 's/^[A-Z]+\((\w+),.*/\1/p' "$1" | sort -u
}

@test "every fill function has a row in library/transforms.def" {
	list_exported_fills | grep -x normal_f32
	diff <(list_exported_fills) <(list_row_names library/transforms.def)
}

@test "every fill function has a row in bench/distributions.def" {
	# These have no row, because their parameters or values are arrays.
	local exempt='bernoulli_each_f(32|64)|categorical|categorical_rows|permutation'

	list_exported_fills | grep -x normal_f32
	diff <(list_exported_fills | grep -vxE "$exempt") <(list_row_names bench/distributions.def)
}
