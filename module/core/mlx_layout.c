// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Generating random bits in the array layout of the MLX framework. */
#include "mlx_layout.h"
#include "stream.h"

static u32 count_words(u64 len)
{
	return (len + 3) / 4;
}

static u32 count_pairs(u32 word_count)
{
	return word_count - word_count / 2;
}

/*
 * Writes the first words of pair_count pairs to low and their second words to
 * high, for an array of word_count words. high receives pair_count words even
 * if the array omits the last one.
 */
void kr_mlx_generate_pairs(u64 key, u32 word_count, u32 first_pair,
			   u32 pair_count, u8 *low, u8 *high)
{
	size_t complete = kr_min(pair_count, word_count / 2 - first_pair);

	kr_generate_counter_pairs(key, first_pair,
				  first_pair + count_pairs(word_count), low,
				  high, complete);
	if (complete < pair_count)
		kr_generate_counter_pairs(key, first_pair + complete, 0,
					  low + 4 * complete,
					  high + 4 * complete, 1);
}

/* Passes the part of a chunk that lies within the array to the callback. */
static int emit_chunk(const struct kr_mlx_iterator *iterator, u64 offset,
		      u8 *chunk, size_t len)
{
	if (offset >= iterator->len)
		return 0;
	return iterator->chunk_fn(iterator->context, offset, chunk,
				  kr_min(len, iterator->len - offset));
}

/* Starts at first_pair, and returns 0 or the error of the callback. */
int kr_mlx_iterate_chunks(const struct kr_mlx_iterator *iterator,
			  u32 first_pair)
{
	u8 *low = iterator->scratch, *high = low + iterator->scratch_len / 2;
	const u32 word_count = count_words(iterator->len);
	const u32 pair_count = count_pairs(word_count);

	while (first_pair < pair_count) {
		size_t n = kr_min(pair_count - first_pair,
				  iterator->scratch_len / 8);
		u64 offset = 4ULL * first_pair;
		int err;

		kr_mlx_generate_pairs(iterator->key, word_count, first_pair, n,
				      low, high);
		err = emit_chunk(iterator, offset, low, 4 * n);
		if (err)
			return err;
		err = emit_chunk(iterator, offset + 4ULL * pair_count, high,
				 4 * n);
		if (err)
			return err;
		first_pair += n;
	}
	return 0;
}

static int copy_chunk(void *out, u64 offset, u8 *chunk, size_t len)
{
	memcpy((u8 *)out + offset, chunk, len);
	return 0;
}

/* Writes a whole array of len bytes. */
void kr_mlx_generate_bits(u64 key, u8 *out, size_t len)
{
	const u32 word_count = count_words(len);
	const u32 pair_count = count_pairs(word_count);
	/* Only the last two pairs can have a partial or omitted word. */
	const u32 direct_pairs =
		pair_count - (len % 8 ? kr_min(pair_count, 2) : 0);
	u8 scratch[16];
	struct kr_mlx_iterator iterator = {
		.key = key,
		.len = len,
		.scratch = scratch,
		.scratch_len = sizeof(scratch),
		.chunk_fn = copy_chunk,
		.context = out,
	};

	if (direct_pairs)
		kr_mlx_generate_pairs(key, word_count, 0, direct_pairs, out,
				      out + 4UL * pair_count);
	kr_mlx_iterate_chunks(&iterator, direct_pairs);
}

/* MLX's split: child i is words 2i and 2i + 1 of an array of 2n words. */
void kr_mlx_derive_children(u64 key, struct keyrand_key *children, size_t n)
{
	if (!n)
		return;
	kr_mlx_generate_bits(
		key, kr_get_key_blocks(KEYRAND_THREEFRY2X32, children, n),
		8 * n);
	kr_convert_blocks_to_keys(KEYRAND_THREEFRY2X32, children, n);
}
