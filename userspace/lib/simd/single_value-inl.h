/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The functions of one value, compiled with and without an fma instruction. The
 * including file names their table by defining SINGLE_VALUE_FUNCTIONS.
 * A double holds a float result exactly.
 */
#ifndef KR_SIMD_SINGLE_VALUE_INL_H
#define KR_SIMD_SINGLE_VALUE_INL_H

#include <keyrand/detail/transforms.h>

#include "transforms.h"

static double compute_normal_f32(u64 word, u64)
{
	return kr_to_normal_f32(word);
}

static double compute_normal_f64(u64 first_word, u64 second_word)
{
	return kr_to_normal_f64(first_word, second_word);
}

static double compute_exponential_f32(u64 word, u64)
{
	return kr_to_exponential_f32(word);
}

static double compute_exponential_f64(u64 word, u64)
{
	return kr_to_exponential_f64(word);
}

static double compute_gumbel_f32(u64 word, u64)
{
	return kr_exponential_to_gumbel_f32(kr_to_exponential_f32(word));
}

static double compute_gumbel_f64(u64 word, u64)
{
	return kr_exponential_to_gumbel_f64(kr_to_exponential_f64(word));
}

static double compute_exp(double x)
{
	return kr_exp_f64(x);
}

const struct kr_single_value_functions SINGLE_VALUE_FUNCTIONS = {
	.normal_f32 = compute_normal_f32,
	.normal_f64 = compute_normal_f64,
	.exponential_f32 = compute_exponential_f32,
	.exponential_f64 = compute_exponential_f64,
	.gumbel_f32 = compute_gumbel_f32,
	.gumbel_f64 = compute_gumbel_f64,
	.exp = compute_exp,
};

#endif /* KR_SIMD_SINGLE_VALUE_INL_H */
