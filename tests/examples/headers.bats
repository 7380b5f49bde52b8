#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Each installed header compiles by itself, in standard C and C++.

load common

# assert_compiles 'COMPILER OPTION...' HEADER...
assert_compiles() {
	local header

	for header in "${@:2}"; do
		printf '#include <%s>\n' "$header" "$header" |
			$1 -pedantic -Wall -Wextra -Wshadow -Wconversion -Werror \
				-I"$STAGE/include" -fsyntax-only -
	done
}

setup_file() {
	export HEADERS='keyrand.h keyrand/core.h keyrand/mlx.h keyrand/gsl.h linux/keyrand.h'
}

# shellcheck disable=SC2086 # a list of headers
@test "headers: C11, with gcc and clang" {
	assert_compiles 'gcc -std=c11 -xc' $HEADERS
	assert_compiles 'clang-22 -std=c11 -xc' $HEADERS
}

# shellcheck disable=SC2086 # a list of headers
@test "headers: C++17, with gcc and clang" {
	assert_compiles 'g++ -std=c++17 -xc++' $HEADERS keyrand/urbg.hpp
	assert_compiles 'clang++-22 -std=c++17 -xc++' $HEADERS keyrand/urbg.hpp
}

@test "headers: urbg satisfies C++20's concept, also without exceptions" {
	g++ -std=c++20 -fno-exceptions -I"$STAGE/include" -fsyntax-only -xc++ - <<-'END'
		#include <random>
		#include <keyrand/urbg.hpp>
		static_assert(std::uniform_random_bit_generator<keyrand::urbg>);
		static_assert(std::uniform_random_bit_generator<keyrand::urbg32>);
		template class keyrand::basic_urbg<uint64_t, keyrand_u64>;
	END
}

@test "headers: libkeyrand links nothing but the C library" {
	objdump -p "$STAGE/lib/libkeyrand.so" | awk '$1 == "NEEDED" { print $2 }' >needed
	grep '^libc\.so' needed
	run -1 grep -Ev '^(libc\.so|libm\.so|libpthread\.so|ld)' needed
}
