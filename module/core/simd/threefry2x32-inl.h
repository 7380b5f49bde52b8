/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD form of kr_threefry2x32(). */
#ifndef KR_SIMD_THREEFRY2X32_INL_H
#define KR_SIMD_THREEFRY2X32_INL_H

#include <keyrand/detail/threefry.h>

#include "batch.h"

enum {
	THREEFRY2X32_INTERLEAVE = KR_SMALL_STACK ? SELECT_BY_ISA(4, 8, 6, 8) :
						   SELECT_BY_ISA(4, 8, 7, 14),
};

/* Subkey 0 is added to the counter, and the others after every fourth round. */
struct threefry2x32_round_keys {
	u32 subkey[KR_THREEFRY_ROUNDS / 4 + 1][2];
};

static __always_inline void
threefry2x32_expand_key(struct threefry2x32_round_keys *keys, u64 key)
{
	u32 k[3] = { key >> 32, key };

	k[2] = KR_THREEFRY32_PARITY ^ k[0] ^ k[1];
	for_each_unrolled(s, KR_THREEFRY_ROUNDS / 4 + 1) {
		keys->subkey[s][0] = k[s % 3];
		keys->subkey[s][1] = k[(s + 1) % 3] + s;
	}
}

/* On entry, x holds the counters plus subkey 0. */
static __always_inline void
threefry2x32_apply_rounds(const struct threefry2x32_round_keys *keys,
			  kr_u32v (*x)[2], const int interleave)
{
	for_each_unrolled(r, KR_THREEFRY_ROUNDS) {
		const int bits = kr_threefry2x32_rotations[r % 8];

		for_each_unrolled(i, interleave) {
			x[i][0] += x[i][1];
			x[i][1] = rotate_lanes32(x[i][1], bits) ^ x[i][0];
			scheduling_barrier(x[i][1]);
			if (r % 4 == 3) {
				x[i][0] += keys->subkey[r / 4 + 1][0];
				x[i][1] += keys->subkey[r / 4 + 1][1];
			}
		}
	}
}

static __always_inline void
threefry2x32_generate_batch(void *round_keys, u64 block_index,
			    const struct output_buffer *output,
			    const int interleave)
{
	struct threefry2x32_round_keys *keys = round_keys;
	kr_u32v x[THREEFRY2X32_INTERLEAVE][2], blocks[2];

	prevent_hoisting(keys);

	for_each_unrolled(i, interleave) {
		x[i][0] =
			splat32((u32)(block_index >> 32) + keys->subkey[0][0]);
		x[i][1] = splat32((u32)block_index + keys->subkey[0][1]) +
			  get_block_offsets32(i);
	}
	threefry2x32_apply_rounds(keys, x, interleave);
	for_each_unrolled(i, interleave) {
		zip32(blocks, x[i][0], x[i][1]);
		store32(output, 2UL * i, blocks[0]);
		store32(output, 2UL * i + 1, blocks[1]);
	}
}

static void threefry2x32_fill(const struct keyrand_key *key, u64 block_index,
			      u8 *out, size_t len)
{
	struct threefry2x32_round_keys keys;

	threefry2x32_expand_key(&keys, key->key[0]);
	fill_batches(&keys, block_index, out, len, threefry2x32_generate_batch,
		     2 * sizeof(u32), LANES_32, THREEFRY2X32_INTERLEAVE);
}

#endif /* KR_SIMD_THREEFRY2X32_INL_H */
