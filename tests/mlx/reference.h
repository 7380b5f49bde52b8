/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A reference implementation of MLX's word layout over keyrand_block(), which
 * the known-answer tests verify.
 */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "../library/support.h"

/* One of the first two words of this key is 0. */
#define ZERO_WORD_KEY 0x46881fd494e65caa

static inline struct keyrand_key make_mlx_key(uint64_t seed)
{
	return (struct keyrand_key){ KEYRAND_THREEFRY2X32, .key[0] = seed };
}

/* Returns word i of an array of word_count words. */
static inline uint32_t reference_word(struct keyrand_key key, size_t word_count,
				      size_t i)
{
	size_t half = (word_count + 1) / 2, j = i % half;
	uint32_t words[] = { key.key[0] >> 32, key.key[0] }, out[2];
	uint32_t counter[] = { j, j + half < word_count ? j + half : 0 };

	keyrand_block(KEYRAND_THREEFRY2X32, words, counter, out);
	return out[i >= half];
}

static inline struct keyrand_key reference_split(struct keyrand_key key,
						 size_t n, size_t i)
{
	return make_mlx_key((uint64_t)reference_word(key, 2 * n, 2 * i) << 32 |
			    reference_word(key, 2 * n, 2 * i + 1));
}

/* Returns the key that follows the first steps keys of the sequence. */
static inline struct keyrand_key get_key_after(struct keyrand_key state,
					       size_t steps)
{
	while (steps--)
		state = reference_split(state, 2, 0);
	return reference_split(state, 2, 1);
}

static inline struct keyrand_key draw_next_key(void)
{
	struct keyrand_key key = {};

	keyrand_mlx_next_key(&key);
	return key;
}

#endif /* REFERENCE_H */
