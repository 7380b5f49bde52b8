/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The two loops that drive the fill functions.
 *
 * Each reads a chunk of stream words from the rng, and passes it to the
 * distribution's transform while it is in the L1 cache. A transform is
 * therefore independent of the generators and the device.
 */
#ifndef KR_FILL_H
#define KR_FILL_H

#include "rng.h"

/* A multiple of philox4x32's and threefry2x32's SIMD batch sizes on x86. */
#define KR_BATCH_BYTES 1792UL
/* The largest chunk, which fits the L1 cache. It is generated in the output. */
#define KR_CHUNK_BYTES (8 * KR_BATCH_BYTES)
/* The size of a chunk on the stack. A generator needs about 4 KiB more. */
#define KR_STACK_CHUNK_BYTES (2 * KR_BATCH_BYTES)
#define KR_CACHE_LINE_BYTES 64

/**
 * struct kr_fill - the arguments of a fill
 * @rng: provides the words
 * @out: the caller's array
 * @n: the number of samples
 * @sample_size: the size of a sample in bytes
 * @stream_bytes: the number of bytes that a sample, or an attempt at one,
 *                consumes. It is a power of two, from @sample_size to
 *                KR_WORD_PADDING_BYTES.
 * @function_name: the public function, for error messages
 */
struct kr_fill {
	struct keyrand_rng *rng;
	void *out;
	size_t n;
	size_t sample_size;
	size_t stream_bytes;
	const char *function_name;
};

/*
 * The arguments of the enclosing public function, whose out has a sample's
 * type.
 */
#define KR_FILL(rng, out, n, stream_bytes)                                   \
	(&(const struct kr_fill){ rng, out, n, sizeof(*(out)), stream_bytes, \
				  __func__ })

/*
 * Makes chunk->n attempts, writes the accepted samples consecutively to
 * chunk->out, and returns their number. The words have no padding.
 */
typedef size_t kr_rejection_transform(const struct kr_chunk *chunk,
				      const void *params);

/* Each first calls kr_check_fill(), and returns 0 or a negative errno. */
int kr_fill_fixed_width(const struct kr_fill *fill, kr_transform *transform,
			const void *params);
int kr_fill_rejection(const struct kr_fill *fill,
		      kr_rejection_transform *transform, const void *params);

/* For a caller with slow checks of its own, which follow kr_check_fill(). */
int kr_check_fill(const struct kr_fill *fill);
int kr_fill_unchecked(const struct kr_fill *fill, kr_transform *transform,
		      const void *params);
int kr_fill_via_cache_or_stack(const struct kr_fill *fill,
			       kr_transform *transform, const void *params);

#endif /* KR_FILL_H */
