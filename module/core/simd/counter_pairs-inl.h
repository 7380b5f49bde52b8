/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * threefry2x32 on counters whose two words both increase, with each output word
 * stored in its own array. See &kr_backend.fill_counter_pairs.
 */
#ifndef KR_SIMD_COUNTER_PAIRS_INL_H
#define KR_SIMD_COUNTER_PAIRS_INL_H

#include "threefry2x32-inl.h"

static __always_inline void
generate_pair_batch(struct threefry2x32_round_keys *keys, u32 counter0,
		    u32 counter1, const struct output_buffer outputs[2],
		    const int interleave)
{
	kr_u32v x[THREEFRY2X32_INTERLEAVE][2];

	prevent_hoisting(keys);

	for_each_unrolled(i, interleave) {
		kr_u32v offsets = { LIST_LANES_32(LANE_INDEX_PLUS,
						  i * LANES_32) };

		x[i][0] = splat32(counter0 + keys->subkey[0][0]) + offsets;
		x[i][1] = splat32(counter1 + keys->subkey[0][1]) + offsets;
	}
	threefry2x32_apply_rounds(keys, x, interleave);
	for_each_unrolled(i, interleave) {
		store32(&outputs[0], i, x[i][0]);
		store32(&outputs[1], i, x[i][1]);
	}
}

static void fill_counter_pairs(u64 key, u32 counter0, u32 counter1, u8 *out0,
			       u8 *out1, size_t count)
{
	const size_t batch_count = (size_t)THREEFRY2X32_INTERLEAVE * LANES_32;
	const int tail_interleave =
		get_tail_interleave(THREEFRY2X32_INTERLEAVE);
	struct threefry2x32_round_keys keys;
	struct partial_vector partials[2] = { 0 };
	size_t i = 0;

	threefry2x32_expand_key(&keys, key);
	for (; i + batch_count <= count; i += batch_count) {
		const struct output_buffer outputs[2] = {
			{ out0 + 4 * i, SIZE_MAX, NULL },
			{ out1 + 4 * i, SIZE_MAX, NULL },
		};

		generate_pair_batch(&keys, counter0 + i, counter1 + i, outputs,
				    THREEFRY2X32_INTERLEAVE);
	}
	for (; i < count; i += (size_t)tail_interleave * LANES_32) {
		const struct output_buffer outputs[2] = {
			{ out0 + 4 * i, 4 * (count - i), &partials[0] },
			{ out1 + 4 * i, 4 * (count - i), &partials[1] },
		};

		generate_pair_batch(&keys, counter0 + i, counter1 + i, outputs,
				    tail_interleave);
	}
	flush_partial_vector(&partials[0]);
	flush_partial_vector(&partials[1]);
}

#endif /* KR_SIMD_COUNTER_PAIRS_INL_H */
