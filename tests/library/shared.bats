#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The built library from outside: digests, symbols, the environment and NumPy.

bats_require_minimum_version 1.5.0

load assertions

setup() {
	library=$BUILD/lib/libkeyrand.so
	cd "$BATS_TEST_DIRNAME/../.." || return
}

compile() {
	gcc -std=gnu23 -D_GNU_SOURCE -Iuserspace/include -Imodule/core/include -Iuapi "$@"
}

@test "regression digests of every transform, on every backend" {
	assert_digests_match "$BUILD"
}

@test "the vector check fails every altered answer, and skips an unknown operation" {
	altered=$BATS_TEST_TMPDIR/altered.txt
	# Changes a high digit of the last element, or of the CRC.
	awk '!/^#|->$/ && !/ ordinal=..../ {
		digit = $NF ~ /^crc/ ? 5 : 1
		other = substr($NF, digit, 1) == "4" ? "3" : "4"
		$NF = substr($NF, 1, digit - 1) other substr($NF, digit + 1)
		print
	}' tests/vectors/*.txt >"$altered"
	wrong=$(wc -l <"$altered")
	printf 'squares.words seed=x -> 1\r\nmlx.key seed=1 -> 0 1\r\n' >>"$altered"

	run "$BUILD/tests/library/known_answers" "$BATS_TEST_TMPDIR"
	[ "$status" = 1 ]
	[ "$(grep -c '^not ok' <<<"$output")" = "$wrong" ]
	[[ $output = *$'squares.words # SKIP'*$'\nok '*mlx.key* ]]
}

@test "the library exports exactly the functions of its headers" {
	compile -E -P userspace/include/keyrand.h |
		grep -oP '\bkeyrand_\w+(?=\()' | sort -u >"$BATS_TEST_TMPDIR/declared"
	grep -qx keyrand_mlx_seed "$BATS_TEST_TMPDIR/declared"
	nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, ""); print $3 }' |
		sort | diff "$BATS_TEST_TMPDIR/declared" -
}

@test "the stack test calls every exported function" {
	# Without optimisation, the inline draws are calls too.
	compile -O0 -r -o "$BATS_TEST_TMPDIR/calls.o" tests/library/{test_stack,transforms}.c
	nm -uj "$BATS_TEST_TMPDIR/calls.o" >"$BATS_TEST_TMPDIR/called"
	nm -Dj --defined-only --without-symbol-versions "$library" | grep '^keyrand_' >"$BATS_TEST_TMPDIR/exported"
	run -1 grep -vxFf "$BATS_TEST_TMPDIR/called" "$BATS_TEST_TMPDIR/exported"
}

@test "every call into the shared library fits a small stack" {
	# The mock device interposes on the library's read() and ioctl().
	compile -O2 -pthread -o "$BATS_TEST_TMPDIR/test_stack" \
		tests/library/{test_stack,support,mock,transforms,vector}.c \
		-Wl,--defsym=read=__wrap_read,--defsym=ioctl=__wrap_ioctl \
		"$library" -Wl,-rpath,"$BUILD/lib" -lcmocka -lm
	"$BATS_TEST_TMPDIR/test_stack"
}

# Lazy binding saves the vector registers on the stack, in the deepest frame.
@test "the library binds no function lazily, linked dynamically or statically" {
	readelf -d "$library" | grep BIND_NOW
	[ "$(uname -m)" = x86_64 ] || skip "only x86-64 is known to need no PLT entry"
	run -1 grep JUMP_SLOT <(readelf -r "$library")
}

@test "the library is built with stack probes, whatever the user's CFLAGS" {
	local object=$BATS_TEST_TMPDIR/build/obj/userspace/lib/fill.o

	make -s BUILD="$BATS_TEST_TMPDIR/build" CC=gcc CFLAGS='-O2 -frecord-gcc-switches' "$object"
	readelf -p .GCC.command.line "$object" | grep -e -fstack-clash-protection
}

@test "the library links only the C library, so neither GSL nor libstdc++" {
	needed=$(objdump -p "$library" | awk '$1 == "NEEDED" { print $2 }')
	[[ $needed = *libc.so* ]]
	[ "$(grep -cvE '^(libc|libm|libpthread)\.so|^ld' <<<"$needed")" = 0 ]
}

@test "only a prepared table allocates" {
	allocators=$(nm -uA "$BUILD/lib/libkeyrand.a" |
		grep -E ' ((m|c|re|aligned_)alloc|posix_memalign|mmap|strn?dup)' | cut -d: -f2 | sort -u)
	[ "$allocators" = categorical_table.o ]
}

@test "KEYRAND_BACKEND selects each backend" {
	names=$(/usr/bin/python3 tests/library/report_backend.py "$library" | sed -n 's/^available //p')
	[[ $names = *scalar ]]
	for name in $names; do
		KEYRAND_BACKEND=$name /usr/bin/python3 tests/library/report_backend.py "$library" |
			grep -x "using $name, accepted 8 of 8"
	done
}

@test "a wrong KEYRAND_BACKEND fails every call with a key, by name" {
	KEYRAND_BACKEND=avx9 run /usr/bin/python3 tests/library/report_backend.py "$library"
	[[ $output = *"using None, accepted 0 of 8"*KEYRAND_BACKEND*avx9* ]]
}

@test "keyrand sample f64 on philox4x64 equals NumPy" {
	/usr/bin/python3 tests/library/compare_with_numpy.py f64
}

@test "keyrand sample f32 on philox4x64 equals NumPy" {
	/usr/bin/python3 tests/library/compare_with_numpy.py f32
}
