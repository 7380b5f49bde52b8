// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The inverses of the block functions in <keyrand/detail/>. Each undoes the
 * rounds in reverse order, and replaces the output words x by the counter.
 */
#include <keyrand/detail/philox.h>
#include <keyrand/detail/threefry.h>

#include "inverse.h"

/*
 * Philox's multipliers are odd, so the low half of a product determines its
 * factor.
 */
#define PHILOX4X32_M0_INVERSE 0x991A7CDBU
#define PHILOX4X32_M1_INVERSE 0x6D7CAE67U
#define PHILOX4X64_M0_INVERSE 0x6C6D4A4B2DB9919BULL
#define PHILOX4X64_M1_INVERSE 0x17DF77E820BB6A67ULL

static_assert(KR_PHILOX4X32_M0 * PHILOX4X32_M0_INVERSE == 1);
static_assert(KR_PHILOX4X32_M1 * PHILOX4X32_M1_INVERSE == 1);
static_assert(KR_PHILOX4X64_M0 * PHILOX4X64_M0_INVERSE == 1);
static_assert(KR_PHILOX4X64_M1 * PHILOX4X64_M1_INVERSE == 1);

static void invert_philox4x32(const u32 *key, u32 *x)
{
	for (u32 round = KR_PHILOX_ROUNDS; round--;) {
		const u32 x0 = x[3] * PHILOX4X32_M0_INVERSE;
		const u32 x2 = x[1] * PHILOX4X32_M1_INVERSE;
		const u32 high0 = (u64)KR_PHILOX4X32_M0 * x0 >> 32;
		const u32 high1 = (u64)KR_PHILOX4X32_M1 * x2 >> 32;

		x[1] = x[0] ^ high1 ^ (key[0] + round * KR_PHILOX4X32_W0);
		x[3] = x[2] ^ high0 ^ (key[1] + round * KR_PHILOX4X32_W1);
		x[0] = x0;
		x[2] = x2;
	}
}

static void invert_philox4x64(const u64 *key, u64 *x)
{
	for (u64 round = KR_PHILOX_ROUNDS; round--;) {
		u64 low;
		const u64 x0 = x[3] * PHILOX4X64_M0_INVERSE;
		const u64 x2 = x[1] * PHILOX4X64_M1_INVERSE;
		const u64 high0 = kr_multiply_wide(KR_PHILOX4X64_M0, x0, &low);
		const u64 high1 = kr_multiply_wide(KR_PHILOX4X64_M1, x2, &low);

		x[1] = x[0] ^ high1 ^ (key[0] + round * KR_PHILOX4X64_W0);
		x[3] = x[2] ^ high0 ^ (key[1] + round * KR_PHILOX4X64_W1);
		x[0] = x0;
		x[2] = x2;
	}
}

static void invert_threefry2x32(const u32 *key, u32 *x)
{
	const u32 k[3] = { key[0], key[1],
			   KR_THREEFRY32_PARITY ^ key[0] ^ key[1] };

	KR_UNROLL
	for (int round = KR_THREEFRY_ROUNDS - 1; round >= 0; round--) {
		const unsigned int bits = kr_threefry2x32_rotations[round % 8];
		const int subkey = round / 4 + 1;

		if (round % 4 == 3) {
			x[0] -= k[subkey % 3];
			x[1] -= k[(subkey + 1) % 3] + subkey;
		}
		x[1] = kr_rotate_left32(x[1] ^ x[0], 32 - bits);
		x[0] -= x[1];
	}
	x[0] -= k[0];
	x[1] -= k[1];
}

static void invert_threefry4x64(const u64 *key, u64 *x)
{
	const u64 parity = KR_THREEFRY64_PARITY ^ key[0] ^ key[1] ^ key[2] ^
			   key[3];
	const u64 k[5] = { key[0], key[1], key[2], key[3], parity };

	KR_UNROLL
	for (int round = KR_THREEFRY_ROUNDS - 1; round >= 0; round--) {
		const u8 *bits = kr_threefry4x64_rotations[round % 8];
		const int subkey = round / 4 + 1;
		u64 mixed1;

		if (round % 4 == 3) {
			for_each_unrolled(i, 4)
				x[i] -= k[(subkey + i) % 5];
			x[3] -= subkey;
		}
		mixed1 = x[3];
		x[3] = kr_rotate_left64(x[1] ^ x[2], 64 - bits[1]);
		x[1] = kr_rotate_left64(mixed1 ^ x[0], 64 - bits[0]);
		x[0] -= x[1];
		x[2] -= x[3];
	}
	for_each_unrolled(i, 4)
		x[i] -= k[i];
}

/*
 * Indexed by generator id, with the word width of the generator's block
 * function.
 */
static const struct {
	void (*invert32)(const u32 *key, u32 *x);
	void (*invert64)(const u64 *key, u64 *x);
} inverses[] = {
	[KEYRAND_PHILOX4X32] = { .invert32 = invert_philox4x32 },
	[KEYRAND_THREEFRY2X32] = { .invert32 = invert_threefry2x32 },
	[KEYRAND_PHILOX4X64] = { .invert64 = invert_philox4x64 },
	[KEYRAND_THREEFRY4X64] = { .invert64 = invert_threefry4x64 },
};

static_assert(ARRAY_SIZE(inverses) == KR_GENERATOR_ID_LIMIT,
	      "a generator has no inverse");

/*
 * Finds the counter that gives the block's bytes under the key's words, and
 * stores its block index and stream. It ignores the counter words that are 0 in
 * every stream.
 */
void kr_invert_block(const struct keyrand_key *key, const u8 *block,
		     u64 *block_index, u64 *stream)
{
	const struct kr_generator *generator = &kr_generators[key->generator];
	const size_t word_count =
		kr_get_block_size(key->generator) / sizeof(u64);
	u64 words[KR_MAX_BLOCK_WORDS] = {};

	if (generator->block64) {
		for (size_t i = 0; i < word_count; i++)
			words[i] = kr_load_le64(block + 8 * i);
		inverses[key->generator].invert64(key->key, words);
	} else {
		const int low = generator->high_half_first;
		u32 key_halves[2 * KR_MAX_BLOCK_WORDS],
			halves[2 * KR_MAX_BLOCK_WORDS];

		kr_split_words(generator, key_halves, key->key);
		for (size_t i = 0; i < 2 * word_count; i++)
			halves[i] = kr_load_le32(block + 4 * i);
		inverses[key->generator].invert32(key_halves, halves);
		for (size_t i = 0; i < word_count; i++)
			words[i] = halves[2 * i + low] |
				   (u64)halves[2 * i + !low] << 32;
	}
	*block_index = words[0];
	*stream = generator->stream_word_index ?
			  words[generator->stream_word_index] :
			  0;
}
