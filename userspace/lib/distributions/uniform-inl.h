/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD transforms of uniform floating-point values. */
#ifndef KR_UNIFORM_INL_H
#define KR_UNIFORM_INL_H

#include "../simd/loop.h"

static __always_inline kr_f32v sample_unit_f32(kr_u32v word, int,
					       const struct no_params *)
{
	return kr_to_unit_f32(word);
}

static __always_inline kr_f64v sample_unit_f64(kr_u64v word, int,
					       const struct no_params *)
{
	return kr_to_unit_f64(word);
}

static __always_inline kr_f32v sample_uniform_f32(
	kr_u32v word, int, const struct kr_uniform_f32_params *params)
{
	return kr_to_uniform_f32(word, params);
}

static __always_inline kr_f64v sample_uniform_f64(
	kr_u64v word, int, const struct kr_uniform_f64_params *params)
{
	return kr_to_uniform_f64(word, params);
}

DEFINE_TRANSFORM(transform_unit_f32, LANES_32, load_u32, skip_first_stage,
		 sample_unit_f32, struct no_params)
DEFINE_TRANSFORM(transform_unit_f64, LANES_64, load_u64, skip_first_stage,
		 sample_unit_f64, struct no_params)
DEFINE_TRANSFORM(transform_uniform_f32, LANES_32, load_u32, skip_first_stage,
		 sample_uniform_f32, struct kr_uniform_f32_params)
DEFINE_TRANSFORM(transform_uniform_f64, LANES_64, load_u64, skip_first_stage,
		 sample_uniform_f64, struct kr_uniform_f64_params)

#endif /* KR_UNIFORM_INL_H */
