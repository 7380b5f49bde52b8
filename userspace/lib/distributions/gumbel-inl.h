/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The SIMD transforms of the Gumbel distribution, with one logarithm in each
 * stage.
 */
#ifndef KR_GUMBEL_INL_H
#define KR_GUMBEL_INL_H

#include "../simd/loop.h"

static __always_inline kr_f32v sample_gumbel_f32(kr_u32v, kr_f32v exponential,
						 const struct no_params *)
{
	return kr_exponential_to_gumbel_f32(exponential);
}

static __always_inline kr_f64v sample_gumbel_f64(kr_u64v, kr_f64v exponential,
						 const struct no_params *)
{
	return kr_exponential_to_gumbel_f64(exponential);
}

DEFINE_TRANSFORM(transform_gumbel_f32, LANES_32, load_u32,
		 kr_to_exponential_f32, sample_gumbel_f32, struct no_params)
DEFINE_TRANSFORM(transform_gumbel_f64, LANES_64, load_u64,
		 kr_to_exponential_f64, sample_gumbel_f64, struct no_params)

#endif /* KR_GUMBEL_INL_H */
