/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The layout of random bits in an array of the MLX framework.
 *
 * In an array of m 32-bit words, with h = ceil(m / 2), words j and j + h are
 * pair j: the threefry2x32 block at the counter (j, j + h). If m is odd, the
 * last pair has no second word, and its counter is (j, 0). Each function takes
 * the key as word 0 of a threefry2x32 struct keyrand_key.
 */
#ifndef KR_MLX_LAYOUT_H
#define KR_MLX_LAYOUT_H

#include "generator.h"

/**
 * struct kr_mlx_iterator - generates an array in chunks, out of order
 * @key: the key word
 * @len: the size of the array in bytes
 * @scratch: the buffer that holds the chunks
 * @scratch_len: the size of @scratch, a multiple of 8
 * @chunk_fn: receives each chunk and its offset in the array; a nonzero result
 *            ends the iteration
 * @context: passed to @chunk_fn
 */
struct kr_mlx_iterator {
	u64 key;
	u64 len;
	u8 *scratch;
	size_t scratch_len;
	int (*chunk_fn)(void *context, u64 offset, u8 *chunk, size_t len);
	void *context;
};

void kr_mlx_generate_pairs(u64 key, u32 word_count, u32 first_pair,
			   u32 pair_count, u8 *low, u8 *high);
int kr_mlx_iterate_chunks(const struct kr_mlx_iterator *iterator,
			  u32 first_pair);
void kr_mlx_generate_bits(u64 key, u8 *out, size_t len);
void kr_mlx_derive_children(u64 key, struct keyrand_key *children, size_t n);

/* Whether n elements of width bytes each are within MLX's size limit. */
static inline bool kr_mlx_size_is_valid(u64 n, size_t width)
{
	u64 len;

	return !__builtin_mul_overflow(n, (u64)width, &len) &&
	       len <= KEYRAND_MLX_BYTES_MAX;
}

#endif /* KR_MLX_LAYOUT_H */
