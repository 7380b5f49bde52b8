// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The loops of fixed-width fills and of rejection sampling. */
#include <sys/types.h>

#include "fill.h"

/*
 * Checks the output array, and that the stream has n * stream_bytes more bytes.
 */
int kr_check_fill(const struct kr_fill *fill)
{
	if (kr_check_array(fill->out, fill->n, fill->sample_size, "out",
			   fill->function_name))
		return -EINVAL;
	return kr_rng_prepare_read(fill->rng, fill->n, fill->stream_bytes,
				   fill->function_name);
}

/* Returns the number of samples or attempts that len stream bytes provide. */
static size_t count_samples(const struct kr_fill *fill, size_t len)
{
	return len >> __builtin_ctzl(fill->stream_bytes);
}

static struct kr_chunk make_chunk(const struct kr_fill *fill,
				  size_t first_index, const u8 *words, size_t n)
{
	return (struct kr_chunk){
		.out = (u8 *)fill->out + first_index * fill->sample_size,
		.words = words,
		.n = n,
		.first_index = first_index,
		.swap_halves = kr_rng_swaps_halves(fill->rng),
	};
}

/* Computes the samples from first_index on, through a buffer on the stack. */
static noinline int fill_via_stack(const struct kr_fill *fill,
				   size_t first_index, kr_transform *transform,
				   const void *params)
{
	u8 words[KR_STACK_CHUNK_BYTES + KR_WORD_PADDING_BYTES] __aligned(
		KR_CACHE_LINE_BYTES);

	while (first_index < fill->n) {
		size_t n = kr_min(fill->n - first_index,
				  count_samples(fill, KR_STACK_CHUNK_BYTES));
		struct kr_chunk chunk = make_chunk(fill, first_index, words, n);
		int err = kr_rng_read_padded(fill->rng, words,
					     n * fill->stream_bytes,
					     fill->function_name);

		if (err)
			return err;
		/* The unused lanes of the last vector must be initialised. */
		memset(words + n * fill->stream_bytes, 0,
		       KR_WORD_PADDING_BYTES);
		transform(&chunk, params);
		first_index += n;
	}
	return 0;
}

/* Computes all the samples, and writes nothing else to the output. */
int kr_fill_via_cache_or_stack(const struct kr_fill *fill,
			       kr_transform *transform, const void *params)
{
	struct keyrand_rng *rng = fill->rng;
	const u64 len = (u64)fill->n * fill->stream_bytes;
	struct kr_chunk chunk;

	if (len + KR_WORD_PADDING_BYTES > rng->cached_bytes)
		return fill_via_stack(fill, 0, transform, params);

	/* The rng's cache already has the words. */
	chunk = make_chunk(fill, 0, kr_cache_peek(rng), fill->n);
	kr_cache_consume(rng, len);
	transform(&chunk, params);
	return 0;
}

/*
 * Reads len bytes into the unwritten part of the output, from sample
 * first_index on, and stores their address in *words. If there is enough space,
 * they start at a cache line, so that no vector spans two lines.
 */
static inline int read_into_output(const struct kr_fill *fill,
				   size_t first_index, size_t len, u8 **words)
{
	const size_t unwritten = (fill->n - first_index) * fill->sample_size;

	*words = (u8 *)fill->out + first_index * fill->sample_size;
	if (unwritten < len + KR_CACHE_LINE_BYTES + KR_MAX_BLOCK_BYTES)
		return kr_rng_read(fill->rng, *words, len, fill->function_name);
	*words += -(uintptr_t)*words & (KR_CACHE_LINE_BYTES - 1);
	return kr_rng_read_padded(fill->rng, *words, len, fill->function_name);
}

/*
 * Transforms len bytes of words that have no padding. The last len %
 * KR_WORD_PADDING_BYTES bytes are copied to a padded buffer, so that the
 * transform never reads past words + len.
 */
static void transform_unpadded(const struct kr_fill *fill, size_t first_index,
			       const u8 *words, size_t len,
			       kr_transform *transform, const void *params)
{
	const size_t tail_len = len % KR_WORD_PADDING_BYTES;
	u8 tail[KR_WORD_PADDING_BYTES] __aligned(KR_CACHE_LINE_BYTES) = {};
	struct kr_chunk chunk = make_chunk(fill, first_index, words,
					   count_samples(fill, len - tail_len));

	if (tail_len)
		memcpy(tail, words + len - tail_len, tail_len);
	transform(&chunk, params);
	if (tail_len) {
		chunk = make_chunk(fill, first_index + chunk.n, tail,
				   count_samples(fill, tail_len));
		transform(&chunk, params);
	}
}

/*
 * Generates the words in the output and transforms them there. That needs no
 * stack, and overlaps the output's cache misses with the generator's
 * arithmetic. It stops when at most KR_STACK_CHUNK_BYTES of output are left,
 * and returns the number of samples written, or a negative errno.
 */
static noinline ssize_t fill_via_output(const struct kr_fill *fill,
					kr_transform *transform,
					const void *params)
{
	size_t done = 0, unwritten;

	while ((unwritten = (fill->n - done) * fill->sample_size) >
	       KR_STACK_CHUNK_BYTES) {
		size_t len = kr_min(unwritten, KR_CHUNK_BYTES);
		u8 *words;
		int err;

		/* More chunks will follow, so avoid a slower partial batch. */
		if (fill->sample_size < fill->stream_bytes)
			len -= len % KR_BATCH_BYTES;
		err = read_into_output(fill, done, len, &words);
		if (err)
			return err;
		transform_unpadded(fill, done, words, len, transform, params);
		done += count_samples(fill, len);
	}
	return (ssize_t)done;
}

/*
 * Computes all the samples, and may use the output as scratch space meanwhile.
 */
int kr_fill_unchecked(const struct kr_fill *fill, kr_transform *transform,
		      const void *params)
{
	ssize_t done;

	if (fill->n * fill->sample_size <= KR_STACK_CHUNK_BYTES)
		return kr_fill_via_cache_or_stack(fill, transform, params);
	done = fill_via_output(fill, transform, params);
	if (done < 0)
		return (int)done;
	return fill_via_stack(fill, done, transform, params);
}

/* For a distribution whose every sample consumes exactly stream_bytes. */
int kr_fill_fixed_width(const struct kr_fill *fill, kr_transform *transform,
			const void *params)
{
	int err = kr_check_fill(fill);

	if (err)
		return err;
	return kr_fill_unchecked(fill, transform, params);
}

/*
 * For a distribution whose every attempt consumes exactly stream_bytes. A
 * sample takes at least one attempt, and no chunk has more attempts than there
 * are samples left. So a fill consumes the same bytes as n single draws.
 */
int kr_fill_rejection(const struct kr_fill *fill,
		      kr_rejection_transform *transform, const void *params)
{
	u8 last_attempt[KR_WORD_PADDING_BYTES] __aligned(8);
	int err = kr_check_fill(fill);

	for (size_t done = 0; done < fill->n && !err;) {
		size_t unwritten = (fill->n - done) * fill->sample_size;
		size_t n =
			count_samples(fill, kr_min(unwritten, KR_CHUNK_BYTES));
		u8 *words = last_attempt;

		if (n) {
			err = read_into_output(fill, done,
					       n * fill->stream_bytes, &words);
		} else {
			/*
			 * The rest of the output is smaller than one attempt.
			 */
			n = 1;
			err = kr_rng_read(fill->rng, words, fill->stream_bytes,
					  fill->function_name);
		}
		if (!err) {
			struct kr_chunk chunk =
				make_chunk(fill, done, words, n);

			done += transform(&chunk, params);
		}
	}
	return err;
}
