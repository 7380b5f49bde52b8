/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD form of kr_threefry4x64(). */
#ifndef KR_SIMD_THREEFRY4X64_INL_H
#define KR_SIMD_THREEFRY4X64_INL_H

#include <keyrand/detail/threefry.h>

#include "batch.h"

enum {
	THREEFRY4X64_INTERLEAVE = KR_SMALL_STACK ? SELECT_BY_ISA(2, 4, 2, 4) :
						   SELECT_BY_ISA(2, 4, 4, 7),
};

struct threefry4x64_round_keys {
	/* The key words and their parity word. */
	u64 k[5];
	/* Word 3 of subkeys 1 to 5, which includes the subkey's index. */
	u64 subkey_word3[KR_THREEFRY_ROUNDS / 4];
	/* Counter word 2, the stream, plus its key word. */
	u64 initial_word2;
};

static __always_inline void
threefry4x64_generate_batch(void *round_keys, u64 block_index,
			    const struct output_buffer *output,
			    const int interleave)
{
	struct threefry4x64_round_keys *keys = round_keys;
	kr_u64v x[THREEFRY4X64_INTERLEAVE][4];

	prevent_hoisting(keys);

	for_each_unrolled(i, interleave) {
		x[i][0] = splat64(block_index + keys->k[0]) +
			  get_block_offsets64(i);
		x[i][1] = splat64(keys->k[1]);
		x[i][2] = splat64(keys->initial_word2);
		x[i][3] = splat64(keys->k[3]);
	}

	for_each_unrolled(r, KR_THREEFRY_ROUNDS) {
		const u8 *bits = kr_threefry4x64_rotations[r % 8];
		/*
		 * Alternating these indices replaces the swap of words 1 and 3.
		 */
		const int a = r % 2 ? 3 : 1, b = 4 - a;

		for_each_unrolled(i, interleave) {
			x[i][0] += x[i][a];
			x[i][2] += x[i][b];
			x[i][a] = rotate_lanes64(x[i][a], bits[0]) ^ x[i][0];
			x[i][b] = rotate_lanes64(x[i][b], bits[1]) ^ x[i][2];
			scheduling_barrier(x[i][a]);
			scheduling_barrier(x[i][b]);
			if (r % 4 != 3)
				continue;
			for_each_unrolled(w, 3)
				x[i][w] += keys->k[(r / 4 + 1 + w) % 5];
			x[i][3] += keys->subkey_word3[r / 4];
		}
	}

	for_each_unrolled(i, interleave)
		store_4x64(output, i, x[i]);
}

static void threefry4x64_fill(const struct keyrand_key *key, u64 block_index,
			      u8 *out, size_t len)
{
	struct threefry4x64_round_keys keys;

	keys.k[4] = KR_THREEFRY64_PARITY;
	for_each_unrolled(w, 4) {
		keys.k[w] = key->key[w];
		keys.k[4] ^= key->key[w];
	}
	for_each_unrolled(s, KR_THREEFRY_ROUNDS / 4)
		keys.subkey_word3[s] = keys.k[(s + 4) % 5] + s + 1;
	keys.initial_word2 = key->key[2] + key->stream;
	fill_batches(&keys, block_index, out, len, threefry4x64_generate_batch,
		     4 * sizeof(u64), LANES_64, THREEFRY4X64_INTERLEAVE);
}

#endif /* KR_SIMD_THREEFRY4X64_INL_H */
