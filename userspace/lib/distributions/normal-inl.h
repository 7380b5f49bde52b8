/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD transforms of the normal distribution. */
#ifndef KR_NORMAL_INL_H
#define KR_NORMAL_INL_H

#include "../simd/loop.h"

static __always_inline kr_f32v
sample_normal_f32(kr_u32v word, kr_u32v probability_bits,
		  const struct kr_normal_f32_params *params)
{
	return kr_apply_affine_f32(kr_compute_normal_quantile(word,
							      probability_bits),
				   params->mean, params->stddev);
}

static __always_inline kr_f64v compute_radius_squared(struct u64_pair words)
{
	return kr_to_radius_squared(words.first);
}

static __always_inline kr_f64v
sample_normal_f64(struct u64_pair words, kr_f64v radius_squared,
		  const struct kr_normal_f64_params *params)
{
	return kr_apply_affine_f64(kr_apply_angle(radius_squared, words.second),
				   params->mean, params->stddev);
}

static __always_inline kr_f32_half
sample_boxmuller_f32(struct u64_pair words, kr_f64v radius_squared,
		     const struct kr_normal_f32_params *params)
{
	kr_f64v z = kr_apply_angle(radius_squared, words.second);

	/* kr_apply_affine_f32(), on a half-width vector. */
	return params->mean + params->stddev * CONVERT(z, kr_f32_half);
}

DEFINE_TRANSFORM(transform_normal_f32, LANES_32, load_u32,
		 kr_compute_tail_probability_bits, sample_normal_f32,
		 struct kr_normal_f32_params)
DEFINE_TRANSFORM(transform_normal_f64, LANES_64, load_u64_pair,
		 compute_radius_squared, sample_normal_f64,
		 struct kr_normal_f64_params)
DEFINE_TRANSFORM(transform_boxmuller_f32, LANES_64, load_u64_pair,
		 compute_radius_squared, sample_boxmuller_f32,
		 struct kr_normal_f32_params)

#endif /* KR_NORMAL_INL_H */
