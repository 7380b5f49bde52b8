/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The formulas from stream words to samples, for single draws, SIMD fills and
 * CUDA device code. A word is the value that keyrand_u32() or keyrand_u64()
 * would return. Users store the resulting bits: never change an operation or
 * the order of operations.
 */
#ifndef KEYRAND_DETAIL_TRANSFORMS_H
#define KEYRAND_DETAIL_TRANSFORMS_H

#include "math.h"

/* Multiples of 2^-24 and 2^-53 in [0, 1). */
KR_INLINE kr_f32v kr_to_unit_f32(kr_u32v word)
{
	return kr_convert_s32_to_f32((kr_s32v)(word >> 8)) * 0x1p-24f;
}

KR_INLINE kr_f64v kr_to_unit_f64(kr_u64v word)
{
	return kr_convert_u53_to_f64(word >> 11) * 0x1p-53;
}

/* Odd multiples of 2^-24 and 2^-53 in (0, 1). The subtraction is exact. */
KR_INLINE kr_f32v kr_to_open_unit_f32(kr_u32v word)
{
	return kr_f32_from_bits(word >> 9 | KR_F32_ONE_BITS) - (1 - 0x1p-24f);
}

KR_INLINE kr_f64v kr_to_open_unit_f64(kr_u64v word)
{
	return kr_f64_from_bits(word >> 12 | KR_F64_ONE_BITS) - (1 - 0x1p-53);
}

/* offset + scale * x, with the product rounded before the sum. */
KR_INLINE kr_f32v kr_apply_affine_f32(kr_f32v x, float offset, float scale)
{
	return kr_add_f32(offset, kr_multiply_f32(scale, x));
}

KR_INLINE kr_f64v kr_apply_affine_f64(kr_f64v x, double offset, double scale)
{
	return kr_add_f64(offset, kr_multiply_f64(scale, x));
}

/*
 * A uniform sample is min((offset + scale * unit) * post_scale, upper_bound).
 * offset and scale are lo and hi - lo, divided by post_scale, which is 2 if hi
 * - lo overflows and otherwise 1. upper_bound is the neighbour of hi toward lo.
 */
struct kr_uniform_f32_params {
	float offset, scale, post_scale, upper_bound;
};

struct kr_uniform_f64_params {
	double offset, scale, post_scale, upper_bound;
};

KR_INLINE kr_f32v kr_to_uniform_f32(kr_u32v word,
				    const struct kr_uniform_f32_params *params)
{
	kr_f32v x = kr_apply_affine_f32(kr_to_unit_f32(word), params->offset,
					params->scale);

	return kr_min_f32(kr_multiply_f32(x, params->post_scale),
			  kr_splat_f32(params->upper_bound));
}

KR_INLINE kr_f64v kr_to_uniform_f64(kr_u64v word,
				    const struct kr_uniform_f64_params *params)
{
	kr_f64v x = kr_apply_affine_f64(kr_to_unit_f64(word), params->offset,
					params->scale);

	return kr_min_f64(kr_multiply_f64(x, params->post_scale),
			  kr_splat_f64(params->upper_bound));
}

/* A normal sample is kr_apply_affine() of a standard normal, with these. */
struct kr_normal_f32_params {
	float mean, stddev;
};

struct kr_normal_f64_params {
	double mean, stddev;
};

/* A standard normal, by the inverse CDF. */
KR_INLINE kr_f32v kr_to_normal_f32(kr_u32v word)
{
	return kr_compute_normal_quantile(
		word, kr_compute_tail_probability_bits(word));
}

/* Box-Muller's first stage: the first word gives the square of the radius. */
KR_INLINE kr_f64v kr_to_radius_squared(kr_u64v first_word)
{
	return -2 * kr_log_f64(1 - kr_to_unit_f64(first_word));
}

/* Box-Muller's second stage: the second word gives the angle. */
KR_INLINE kr_f64v kr_apply_angle(kr_f64v radius_squared, kr_u64v second_word)
{
	return kr_sqrt_f64(radius_squared) *
	       kr_cos_2pi_f64(kr_to_unit_f64(second_word));
}

/* A standard normal, by the Box-Muller transform. */
KR_INLINE kr_f64v kr_to_normal_f64(kr_u64v first_word, kr_u64v second_word)
{
	return kr_apply_angle(kr_to_radius_squared(first_word), second_word);
}

/* A standard exponential. Dividing it by a rate gives a sample at that rate. */
KR_INLINE kr_f32v kr_to_exponential_f32(kr_u32v word)
{
	return -kr_log_f32(kr_to_open_unit_f32(word));
}

KR_INLINE kr_f64v kr_to_exponential_f64(kr_u64v word)
{
	return -kr_log_f64(kr_to_open_unit_f64(word));
}

/* A standard Gumbel, from a standard exponential. */
KR_INLINE kr_f32v kr_exponential_to_gumbel_f32(kr_f32v exponential)
{
	return -kr_log_f32(exponential);
}

KR_INLINE kr_f64v kr_exponential_to_gumbel_f64(kr_f64v exponential)
{
	return -kr_log_f64(exponential);
}

/*
 * A Bernoulli sample is the result of a comparison: 0 in the false lanes, and 1
 * for a scalar or -1 for a vector in the true ones.
 *
 * A 32-bit word gives true if word < round(p * 2^32), with halves rounded up.
 */
KR_INLINE kr_s32v kr_to_bernoulli_f32(kr_u32v word, double p)
{
	__u64 limit = (__s64)(p * 0x1p33 + 1) / 2;

	/* A limit of 2^32 does not fit a lane, so compare with limit - 1. */
	return (word <= (__u32)(limit - 1)) & -(limit != 0);
}

/* The same, with a p for each lane, and each 32-bit word in a 64-bit lane. */
KR_INLINE kr_s64v kr_to_bernoulli_each_f32(kr_u64v word, kr_f64v p)
{
	/* (word + 1/2) / 2^32 */
	kr_f64v midpoint =
		kr_f64_from_bits(word << 20 | KR_F64_ONE_BITS) - (1 - 0x1p-33);

	return (kr_s64v)(midpoint <= p);
}

/* A 64-bit word gives true if its unit value is below p. */
KR_INLINE kr_s64v kr_to_bernoulli_each_f64(kr_u64v word, kr_f64v p)
{
	return (kr_s64v)(kr_to_unit_f64(word) < p);
}

/* The same for one p, by comparing integers with ceil(p * 2^53). */
KR_INLINE kr_s64v kr_to_bernoulli_f64(kr_u64v word, double p)
{
	__s64 limit = (__s64)(p * 0x1p53);

	limit += (double)limit < p * 0x1p53;
	return (kr_s64v)((kr_s64v)(word >> 11) < limit);
}

#endif /* KEYRAND_DETAIL_TRANSFORMS_H */
