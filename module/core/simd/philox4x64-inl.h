/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The SIMD form of kr_philox4x64(). A vector builds each 128-bit product from
 * four 64-bit ones, which is faster than scalar code only with eight lanes.
 */
#ifndef KR_SIMD_PHILOX4X64_INL_H
#define KR_SIMD_PHILOX4X64_INL_H

#include <keyrand/detail/philox.h>

#include "batch.h"

#if LANES_64 == 2 || LANES_64 == 4

#define PHILOX4X64_FILL NULL

#else

#define PHILOX4X64_FILL philox4x64_fill

enum {
	PHILOX4X64_INTERLEAVE = !VECTOR_BYTES ? 1 : KR_SMALL_STACK ? 3 : 4,
};

struct philox4x64_round_keys {
	u64 round[KR_PHILOX_ROUNDS][2];
	u64 stream;
};

static __always_inline void
philox4x64_generate_batch(void *round_keys, u64 block_index,
			  const struct output_buffer *output,
			  const int interleave)
{
	struct philox4x64_round_keys *keys = round_keys;
	const kr_u64v m0 = splat64(KR_PHILOX4X64_M0);
	const kr_u64v m1 = splat64(KR_PHILOX4X64_M1);
	kr_u64v x[PHILOX4X64_INTERLEAVE][4] = { 0 };

	prevent_hoisting(keys);

	for_each_unrolled(i, interleave) {
		x[i][0] = splat64(block_index) + get_block_offsets64(i);
		x[i][2] = splat64(keys->stream);
	}

	for_each_unrolled(r, KR_PHILOX_ROUNDS) {
		for_each_unrolled(i, interleave) {
			kr_u64v low0, low1;
			kr_u64v high0 = multiply_wide(x[i][0], m0, &low0);
			kr_u64v high1 = multiply_wide(x[i][2], m1, &low1);

			x[i][0] = high1 ^ (x[i][1] ^ keys->round[r][0]);
			x[i][2] = high0 ^ (x[i][3] ^ keys->round[r][1]);
			x[i][1] = low1;
			x[i][3] = low0;
		}
	}

	for_each_unrolled(i, interleave)
		store_4x64(output, i, x[i]);
}

static void philox4x64_fill(const struct keyrand_key *key, u64 block_index,
			    u8 *out, size_t len)
{
	struct philox4x64_round_keys keys;

	for_each_unrolled(r, KR_PHILOX_ROUNDS) {
		keys.round[r][0] = key->key[0] + r * KR_PHILOX4X64_W0;
		keys.round[r][1] = key->key[1] + r * KR_PHILOX4X64_W1;
	}
	keys.stream = key->stream;
	fill_batches(&keys, block_index, out, len, philox4x64_generate_batch,
		     4 * sizeof(u64), LANES_64, PHILOX4X64_INTERLEAVE);
}

#endif

#endif /* KR_SIMD_PHILOX4X64_INL_H */
