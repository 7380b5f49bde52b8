/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The SIMD transforms of the exponential distribution. params points to the
 * rate.
 */
#ifndef KR_EXPONENTIAL_INL_H
#define KR_EXPONENTIAL_INL_H

#include "../simd/loop.h"

/*
 * A rate of 1 skips the division, which on Intel CPUs is slower than the
 * logarithm.
 */
static __always_inline kr_f32v sample_exponential_f32(kr_u32v word, int,
						      const float *rate)
{
	kr_f32v x = kr_to_exponential_f32(word);

	return *rate == 1 ? x : kr_divide_f32(x, *rate);
}

static __always_inline kr_f64v sample_exponential_f64(kr_u64v word, int,
						      const double *rate)
{
	kr_f64v x = kr_to_exponential_f64(word);

	return *rate == 1 ? x : kr_divide_f64(x, *rate);
}

DEFINE_TRANSFORM(transform_exponential_f32, LANES_32, load_u32,
		 skip_first_stage, sample_exponential_f32, float)
DEFINE_TRANSFORM(transform_exponential_f64, LANES_64, load_u64,
		 skip_first_stage, sample_exponential_f64, double)

#endif /* KR_EXPONENTIAL_INL_H */
