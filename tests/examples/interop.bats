#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Compares the code in docs/interop.md with the other libraries' output.

load common

# Usage: extract_code HEADING LANGUAGE
# Prints the code block of that section.
extract_code() {
	sed -n "/^## $1/,/^## /p" "$STAGE/share/doc/keyrand/docs/interop.md" |
		sed -n "/^\`\`\`$2\$/,/^\`\`\`/{/^\`/!p}"
}

# Usage: build_program HEADING WORD_BITS
# Builds ./words SEED STREAM OFFSET N, all in hexadecimal.
build_program() {
	cc -Wall -Werror -Wno-unused -I"$STAGE/include" -o words -xc - \
		-xnone "$STAGE/lib/libkeyrand.a" -lm <<-END
			#include <keyrand.h>
			#include <stdio.h>
			#include <stdlib.h>
			#define ARGUMENT(i) strtoull(argv[i], NULL, 16)
			int main(int argc, char **argv)
			{
				uint64_t seed = ARGUMENT(1), stream = ARGUMENT(2);
				uint64_t offset = ARGUMENT(3), i = offset, n = ARGUMENT(4);
				uint$2_t out[64] = { 0 };
				struct keyrand_key key;
				struct keyrand_rng rng;
				$(extract_code "$1" c)
				for (size_t i = 0; i < n; i++)
					printf("%s%0*jx", i ? " " : "", $2 / 4, (uintmax_t)out[i]);
			}
		END
}

# Usage: assert_words_match MIN_CASE_COUNT
# Compares ./words with each input line, "SEED STREAM OFFSET N WORD...".
assert_words_match() {
	local seed stream offset n expected case_count=0

	while read -r seed stream offset n expected; do
		# A case with no words checks nothing.
		[ "$n" != 0 ] || continue
		assert_equal "$(./words "$seed" "$stream" "$offset" "$n")" "$expected"
		case_count=$((case_count + 1))
	done
	[ "$case_count" -ge "$1" ]
}

# Usage: select_vectors PATTERN REPLACEMENT
# Prints the matching vectors as such lines, except those that have only a CRC.
select_vectors() {
	sed -nE "/crc=/d; s/^$1 ->/$2/p" "$BATS_TEST_DIRNAME"/../vectors/*.txt
}

@test "interop: cuRAND, PyTorch and C++26" {
	build_program cuRAND 32
	# Positions of up to 14 digits are far from the stream's end.
	select_vectors 'stream.words seed=(\w+) stream=(\w+) pos=(\w{1,14}) n=(\w+)' '\1 \2 \3 \4' |
		assert_words_match 30
}

@test "interop: std::philox4x32 itself" {
	build_program cuRAND 32
	c++ -std=c++26 -o std_philox -xc++ - <<-END
		#include <algorithm>
		#include <print>
		#include <random>
		int main()
		{
			for (uint64_t seed : { 0u, 42u, ~0u })
			for (uint64_t stream : { 0ull, 5ull << 32 | 7 })
			for (uint64_t offset : { 0ull, 3ull, (1ull << 34) - 2 }) {
				uint32_t out[9], n = std::size(out);
				$(extract_code cuRAND cpp | sed -n '/^uint64_t block/,$p')
				std::print("{:x} {:x} {:x} {:x}", seed, stream, offset, n);
				for (uint32_t word : out)
					std::print(" {:08x}", word);
				std::println();
			}
		}
	END
	./std_philox | assert_words_match 18
}

@test "interop: the 10000th words that C++26 requires" {
	build_program cuRAND 32
	printf '%x 0 %x 1 %08x\n' 20111115 9999 1955073260 | assert_words_match 1
	assert_equal "$(keyrand sample u64 --generator philox4x64 --seed 20111115 \
		--offset $((8 * 9999)) -n 1)" 3409172418970261260
}

@test "interop: NumPy's vectors, and NumPy itself" {
	build_program NumPy 64
	select_vectors 'numpy.raw key=(\w+),0+ ctr=0+,0+,(\w+),0+ n=(\w+)' '\1 \2 0 \3' | assert_words_match 3
	/usr/bin/python3 - <<-END | assert_words_match 4
		import numpy as np
		n = 9
		for seed, stream in (0, 0), (42, 1), (2**64 - 1, 2**32), (2**40, 2**64 - 1):
		    $(extract_code NumPy python)
		    print(f"{seed:x} {stream:x} 0 {n:x}", *(f"{word:016x}" for word in out))
	END
}

@test "interop: JAX" {
	build_program JAX 64
	select_vectors 'jax.bits impl=threefry2x32 key=(\w+),(\w+) width=8 n=(\w+)' '\1\2 0 0 \3' |
		assert_words_match 4
}

@test "interop: JAX's child keys" {
	build_program 'Splitting a JAX key' 64
	grep -v '^#' "$BATS_TEST_DIRNAME/jax_children.txt" | assert_words_match 5
}

@test "interop: MLX" {
	build_program MLX 32
	select_vectors 'mlx.bits key=(\w+),(\w+) width=4 n=(\w+)' '\1\2 0 0 \3' | assert_words_match 10
}
