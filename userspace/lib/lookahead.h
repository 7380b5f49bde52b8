/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Single draws of the distributions that evaluate a polynomial.
 *
 * An isolated draw is computed by scalar code. After several consecutive draws
 * of one distribution, the SIMD transform precomputes the following standard
 * variates from the rng's cache into rng->lookahead. A variate depends only on
 * the key and its position, so the buffer is valid while the rng is at
 * lookahead.position and the variate is lookahead.variate_id.
 */
#ifndef KR_LOOKAHEAD_H
#define KR_LOOKAHEAD_H

#include "rng.h"

/* The number of consecutive draws after which variates are precomputed. */
#define KR_LOOKAHEAD_MIN_DRAWS 8

/*
 * gsl_rng_fwrite() saves these ids with the rng's bytes, so only append to
 * them.
 */
enum kr_variate_id {
	KR_NORMAL_F32,
	KR_NORMAL_F64,
	KR_EXPONENTIAL_F32,
	KR_EXPONENTIAL_F64,
	KR_GUMBEL_F32,
	KR_GUMBEL_F64,
};

/**
 * struct kr_variate - a standard variate, such as a normal with mean 0 and
 * stddev 1
 * @id: identifies it in the lookahead buffer
 * @stream_bytes: the bytes that it consumes: 4 for a float, 8 or 16 for a
 *                double
 * @params: the parameters for which its SIMD transform gives the standard
 *          variate
 */
struct kr_variate {
	enum kr_variate_id id;
	size_t stream_bytes;
	const void *params;
};

void kr_lookahead_refill(struct keyrand_rng *rng,
			 const struct kr_variate *variate,
			 kr_transform *transform);

/*
 * Whether the rng is where its last draw of this variate left it, with cached
 * words.
 */
static __always_inline bool
kr_lookahead_is_valid(const struct keyrand_rng *rng,
		      const struct kr_variate *variate)
{
	return rng->lookahead.position == kr_cache_get_position(rng) &&
	       rng->lookahead.variate_id == variate->id &&
	       rng->cached_bytes >= variate->stream_bytes;
}

static __always_inline bool
kr_lookahead_has_value(const struct keyrand_rng *rng,
		       const struct kr_variate *variate)
{
	return kr_lookahead_is_valid(rng, variate) && rng->lookahead.remaining;
}

/*
 * Consumes a precomputed variate. The remaining ones are at the end of the
 * array.
 */
static __always_inline double kr_lookahead_pop(struct keyrand_rng *rng,
					       const struct kr_variate *variate)
{
	struct keyrand_lookahead *lookahead = &rng->lookahead;
	const size_t remaining = lookahead->remaining--;

	kr_cache_consume(rng, variate->stream_bytes);
	lookahead->position += variate->stream_bytes;
	if (variate->stream_bytes == sizeof(float))
		return lookahead->values
			.f32[ARRAY_SIZE(lookahead->values.f32) - remaining];
	return lookahead->values
		.f64[ARRAY_SIZE(lookahead->values.f64) - remaining];
}

/*
 * Draws a variate when none is precomputed, by its SIMD transform or its
 * single-value function. Returns NaN if the draw failed.
 */
static __always_inline double
kr_draw_variate_slow(struct keyrand_rng *rng, const struct kr_variate *variate,
		     kr_transform *transform,
		     double (*single_value_function)(u64, u64),
		     const char *function_name)
{
	struct keyrand_lookahead *lookahead = &rng->lookahead;
	const size_t stream_bytes = variate->stream_bytes;
	u64 first_word, second_word = 0;

	/*
	 * One read() gets both words, so no other reader of the file separates
	 * them.
	 */
	if (rng->cached_bytes < stream_bytes &&
	    !keyrand_rng_refill(rng, stream_bytes, function_name))
		return NAN;

	if (!kr_lookahead_is_valid(rng, variate)) {
		lookahead->variate_id = variate->id;
		lookahead->consecutive_draws = 0;
	} else if (lookahead->consecutive_draws >= KR_LOOKAHEAD_MIN_DRAWS &&
		   rng->cached_bytes >= KR_WORD_PADDING_BYTES) {
		kr_lookahead_refill(rng, variate, transform);
		return kr_lookahead_pop(rng, variate);
	}

	keyrand_rng_take(rng, &first_word, kr_min(stream_bytes, 8),
			 function_name);
	if (stream_bytes == 16)
		keyrand_rng_take(rng, &second_word, 8, function_name);
	lookahead->position = kr_cache_get_position(rng);
	lookahead->consecutive_draws += lookahead->consecutive_draws <
					KR_LOOKAHEAD_MIN_DRAWS;
	lookahead->remaining = 0;
	return single_value_function(first_word, second_word);
}

#endif /* KR_LOOKAHEAD_H */
