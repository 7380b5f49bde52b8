#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Follows "Adding a distribution" of docs/architecture.md in a copy of the tree.

load common

# Usage: insert_line FILE LINE
# Inserts LINE after the last line of FILE that starts its list.
insert_line() {
	local anchor

	anchor=$(grep -nE '^(extern "C" \{|global:|const struct distribution distributions)' "$1" | tail -n 1)
	anchor=${anchor%%:*}
	# In the header, the next line ends the condition on C++.
	[[ $1 != *.h ]] || anchor=$((anchor + 1))
	sed -i "${anchor}r /dev/stdin" "$1" <<<"$2"
}

setup_file() {
	local document=$PWD/docs/architecture.md file line

	cp -R Makefile module uapi userspace "$BATS_FILE_TMPDIR"
	cd "$BATS_FILE_TMPDIR" || return
	# shellcheck disable=SC2016
	sed -n '/^```c$/,/^```$/{//!p}' "$document" >userspace/lib/distributions/semicircle.c
	# shellcheck disable=SC2016
	sed -n 's/^| `\(userspace[^`]*\)` | `\(.*\)` |$/\1 \2/p' "$document" >registrations
	while read -r file line; do
		insert_line "$file" "$line"
	done <registrations
	MAKEFLAGS='' make -s -j2 BUILD=build CFLAGS='-O1 -Werror' userspace
}

setup() {
	cd "$BATS_FILE_TMPDIR" || return
}

@test "the recipe has at most four registration lines" {
	[ "$(wc -l <registrations)" = 4 ]
}

@test "the new distribution is available in the command, with its own option" {
	build/bin/keyrand sample f64 --seed 7 -n 40000 >units
	awk 'NR % 2 { x = 2 * $1 - 1; next } x * x + $1 * $1 < 1 { printf "%.17g\n", 3 * x }' units |
		sed -n 1,10000p >expected
	build/bin/keyrand sample semicircle_f64 --seed 7 -n 10000 --radius 3 | diff expected -
	build/bin/keyrand sample --help | grep -e '--radius'
}

@test "a fill by the rejection driver equals single draws, in values and in position" {
	cc "${PUBLIC_INCLUDES[@]}" -o compare -xc - -Lbuild/lib -lkeyrand <<-'END'
		#include <assert.h>
		#include <keyrand.h>

		int main(void)
		{
			static double values[5000];
			struct keyrand_rng filled, drawn;

			for (size_t n = 0; n <= 5000; n += n < 40 ? 1 : 310) {
				keyrand_rng_seed(&filled, n);
				keyrand_rng_seed(&drawn, n);
				assert(!keyrand_fill_semicircle_f64(&filled, values, n, 2));
				for (size_t i = 0; i < n; i++)
					assert(values[i] == keyrand_semicircle_f64(&drawn, 2));
				assert(keyrand_u64(&filled) == keyrand_u64(&drawn));
			}
		}
	END
	LD_LIBRARY_PATH=build/lib ./compare
}
