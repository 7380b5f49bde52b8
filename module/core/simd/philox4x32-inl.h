/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The SIMD form of kr_philox4x32().
 *
 * Each word is in the low half of a 64-bit lane, and the high half is ignored.
 * A product then serves as its own low word, so a round takes two
 * multiplications, two shuffles and two three-way XORs.
 */
#ifndef KR_SIMD_PHILOX4X32_INL_H
#define KR_SIMD_PHILOX4X32_INL_H

#include <keyrand/detail/philox.h>

#include "batch.h"

enum {
	PHILOX4X32_INTERLEAVE = KR_SMALL_STACK ? SELECT_BY_ISA(2, 4, 3, 6) :
						 SELECT_BY_ISA(2, 4, 7, 7),
};

struct philox4x32_round_keys {
	u64 round[KR_PHILOX_ROUNDS][2];
};

/*
 * Only counter word 0 varies within a fill, so product1 of round 0 and product0
 * of round 1 are the same in every block. Counter word 2 determines the former,
 * and word 1 enters the latter. Both products and counter word 3 are XORed into
 * the round keys here, and the rounds treat them as 0.
 */
static __always_inline void
philox4x32_expand_key(struct philox4x32_round_keys *keys,
		      const struct keyrand_key *key, u64 block_index)
{
	u64 product1 = (u64)KR_PHILOX4X32_M1 * (u32)key->stream;
	u64 product0 = (u64)KR_PHILOX4X32_M0 *
		       (u32)((product1 ^ block_index) >> 32 ^ key->key[0]);

	for_each_unrolled(r, KR_PHILOX_ROUNDS) {
		keys->round[r][0] = key->key[0] + (u64)r * KR_PHILOX4X32_W0;
		keys->round[r][1] =
			(key->key[0] >> 32) + (u64)r * KR_PHILOX4X32_W1;
	}
	keys->round[0][1] ^= key->stream >> 32;
	keys->round[1][0] ^= product1;
	keys->round[1][1] ^= product0 >> 32;
	keys->round[2][1] ^= product0;
}

static __always_inline void
philox4x32_generate_batch(void *round_keys, u64 block_index,
			  const struct output_buffer *output,
			  const int interleave)
{
	struct philox4x32_round_keys *keys = round_keys;
	const kr_u64v m0 = splat64(KR_PHILOX4X32_M0);
	const kr_u64v m1 = splat64(KR_PHILOX4X32_M1);
	kr_u64v x[PHILOX4X32_INTERLEAVE][4];

	prevent_hoisting(keys);

	/* Round 0: product0 of consecutive counters differs by constants. */
	for_each_unrolled(i, interleave) {
		x[i][3] = splat64((u64)KR_PHILOX4X32_M0 * (u32)block_index) +
			  get_block_offsets64(i) * m0;
		x[i][2] = swap_lane_halves(x[i][3]) ^ keys->round[0][1];
		x[i][1] = splat64(0);
	}

	for_each_unrolled(previous_round, KR_PHILOX_ROUNDS - 1) {
		const int r = previous_round + 1;
		/*
		 * The last round keeps words 1 and 3 in the lanes' high halves.
		 */
		const bool is_last = r == KR_PHILOX_ROUNDS - 1;
		kr_u64v k0 = splat64(keys->round[r][0]);
		kr_u64v k1 = splat64(keys->round[r][1]);

		for_each_unrolled(i, interleave) {
			kr_u64v product0 = splat64(0), product1;

			if (r > 1)
				product0 = multiply_low_halves(x[i][0], m0);
			product1 = multiply_low_halves(x[i][2], m1);
			x[i][0] = xor3(swap_lane_halves(product1), x[i][1], k0,
				       is_last);
			x[i][2] = xor3(swap_lane_halves(product0), x[i][3], k1,
				       is_last);
			x[i][1] = product1;
			x[i][3] = product0;
		}
	}

	for_each_unrolled(i, interleave) {
		kr_u64v blocks[2];

		zip64(blocks, x[i][0], x[i][2]);
		store64(output, 2UL * i, blocks[0]);
		store64(output, 2UL * i + 1, blocks[1]);
	}
}

static void philox4x32_fill(const struct keyrand_key *key, u64 block_index,
			    u8 *out, size_t len)
{
	struct philox4x32_round_keys keys;

	philox4x32_expand_key(&keys, key, block_index);
	fill_batches(&keys, block_index, out, len, philox4x32_generate_batch,
		     4 * sizeof(u32), LANES_64, PHILOX4X32_INTERLEAVE);
}

#endif /* KR_SIMD_PHILOX4X32_INL_H */
