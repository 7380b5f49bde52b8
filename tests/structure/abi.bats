#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Checks that programs compiled against release 0.1.0 still run. The baseline is
# abidw's description of that release's library on x86-64.

load common

BASELINE=tests/structure/libkeyrand-0.1.0.abi

# Usage: compare_with_library BASELINE
compare_with_library() {
	[ "$(uname -m)" = x86_64 ] || skip "the ABI baseline describes x86-64"
	readelf -S "$BUILD/lib/libkeyrand.so" | grep -q debug_info ||
		skip "abidiff needs the library to be built with -g"
	run abidiff --no-added-syms --no-default-suppression \
		"$1" "$BUILD/lib/libkeyrand.so"
}

@test "abidiff finds no change from 0.1.0 other than added functions" {
	compare_with_library "$BASELINE"
	echo "$output"
	[ "$status" = 0 ]
}

@test "abidiff detects a moved field" {
	sed "/<class-decl name='keyrand_rng'/,/<\/class-decl>/s/offset-in-bits='4992'/offset-in-bits='4984'/" \
		"$BASELINE" >"$BATS_TEST_TMPDIR/altered.abi"
	compare_with_library "$BATS_TEST_TMPDIR/altered.abi"
	[[ $status != 0 && $output = *'offset changed from 4984 to 4992'* ]]
}

@test "the version node KEYRAND_0.1 has exactly the symbols of 0.1.0" {
	sed -n "s/.*<elf-symbol name='\(\w*\)' version='KEYRAND_0.1'.*/\1/p" "$BASELINE" |
		sort >"$BATS_TEST_TMPDIR/released"
	grep -qx keyrand_mlx_seed "$BATS_TEST_TMPDIR/released"
	nm -Dj --defined-only "$BUILD/lib/libkeyrand.so" | sed -n 's/@@KEYRAND_0\.1$//p' |
		sort | diff "$BATS_TEST_TMPDIR/released" -
}

# Programs allocate these structures, and their inline draws read these fields.
@test "struct keyrand_rng and struct keyrand_row have the layout of 0.1.0" {
	gcc -std=gnu23 "${PUBLIC_INCLUDES[@]}" -fsyntax-only -xc - <<-'END'
		#include <keyrand.h>
		#define ASSERT_FIELD(type, field, offset, size) \
			static_assert(offsetof(struct type, field) == (offset) && \
				      sizeof((struct type){}.field) == (size))
		#define WORD sizeof(void *)

		static_assert(sizeof(struct keyrand_rng) == 2416);
		static_assert(alignof(struct keyrand_rng) == alignof(unsigned long long));
		ASSERT_FIELD(keyrand_rng, cached_bytes, 0, 8);
		ASSERT_FIELD(keyrand_rng, u64_rotate_bits, 68, 4);
		ASSERT_FIELD(keyrand_rng, cache, 624, 1792);

		static_assert(sizeof(struct keyrand_row) == 2 * WORD + 8 + alignof(double));
		ASSERT_FIELD(keyrand_row, values, 0, WORD);
		ASSERT_FIELD(keyrand_row, count, WORD, WORD);
		ASSERT_FIELD(keyrand_row, temperature, 2 * WORD, 8);
		ASSERT_FIELD(keyrand_row, is_f64, 2 * WORD + 8, 1);
		ASSERT_FIELD(keyrand_row, is_logits, 2 * WORD + 9, 1);
	END
}
