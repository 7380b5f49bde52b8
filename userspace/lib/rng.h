/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Reading from an rng. A local rng computes its bytes through the core's cache.
 * An attached rng reads them from a device file, and keeps no bytes cached
 * between draws, so that each inline draw calls keyrand_rng_refill().
 */
#ifndef KR_RNG_H
#define KR_RNG_H

#include <core/cache.h>
#include "validate.h"

/*
 * The value of rng->attached and rng->keep_going when they are set. An
 * uninitialised rng passed to keyrand_rng_restore() is unlikely to contain it.
 */
#define KR_FLAG_SET_MAGIC 0x6b72d35aU

int kr_rng_prepare_read(struct keyrand_rng *rng, u64 n, size_t width,
			const char *function_name);
int kr_rng_read(struct keyrand_rng *rng, void *buf, size_t len,
		const char *function_name);
void kr_rng_fail_draw(struct keyrand_rng *rng, int err);

static inline bool kr_rng_is_attached(const struct keyrand_rng *rng)
{
	return rng->attached == KR_FLAG_SET_MAGIC;
}

/* The value of &kr_chunk.swap_halves for the rng's generator. */
static inline bool kr_rng_swaps_halves(const struct keyrand_rng *rng)
{
	return rng->u64_rotate_bits;
}

/*
 * As kr_rng_read(), for a buf that has KR_MAX_BLOCK_BYTES of padding after len.
 * A long read continues to the end of its last block and caches the extra
 * bytes, so that the next read starts at a block boundary.
 */
static inline int kr_rng_read_padded(struct keyrand_rng *rng, u8 *buf,
				     size_t len, const char *function_name)
{
	const size_t block_remainder = kr_cache_get_block_remainder(rng, len);
	int err;

	if (!block_remainder || len <= sizeof(rng->cache) ||
	    kr_rng_is_attached(rng))
		return kr_rng_read(rng, buf, len, function_name);

	err = kr_rng_read(rng, buf, len + block_remainder, function_name);
	if (err)
		return err;
	kr_cache_push_back(rng, buf + len + block_remainder, block_remainder);
	return 0;
}

/*
 * Consumes the word of a single draw, 4 or 8 bytes wide. parameter_error is the
 * result of the draw's parameter check. Returns false if the draw failed.
 */
static __always_inline bool kr_rng_draw_word(struct keyrand_rng *rng,
					     int parameter_error, u64 *word,
					     size_t width,
					     const char *function_name)
{
	if (likely(!parameter_error))
		return keyrand_rng_take(rng, word, width, function_name);
	kr_rng_fail_draw(rng, parameter_error);
	return false;
}

#endif /* KR_RNG_H */
