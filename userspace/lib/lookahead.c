// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Precomputing variates for consecutive single draws. */
#include "lookahead.h"

/*
 * Precomputes about as many variates as have been drawn consecutively, so that
 * few are wasted when the caller stops. It transforms a multiple of
 * KR_WORD_PADDING_BYTES, so the transform does not read past the cache.
 */
void kr_lookahead_refill(struct keyrand_rng *rng,
			 const struct kr_variate *variate,
			 kr_transform *transform)
{
	struct keyrand_lookahead *lookahead = &rng->lookahead;
	const size_t size = kr_min(variate->stream_bytes, sizeof(double));
	const size_t capacity = size == sizeof(float) ?
					ARRAY_SIZE(lookahead->values.f32) :
					ARRAY_SIZE(lookahead->values.f64);
	const size_t target_len =
		kr_min(lookahead->consecutive_draws, capacity) *
		variate->stream_bytes;
	const size_t len = kr_min(target_len + KR_WORD_PADDING_BYTES - 1,
				  rng->cached_bytes) &
			   -KR_WORD_PADDING_BYTES;
	const size_t n = len >> __builtin_ctzl(variate->stream_bytes);
	const struct kr_chunk chunk = {
		.out = (u8 *)&lookahead->values + sizeof(lookahead->values) -
		       n * size,
		.words = kr_cache_peek(rng),
		.n = n,
		.swap_halves = kr_rng_swaps_halves(rng),
	};

	transform(&chunk, variate->params);
	lookahead->remaining = n;
	lookahead->consecutive_draws =
		kr_min(lookahead->consecutive_draws + n,
		       ARRAY_SIZE(lookahead->values.f32));
}
