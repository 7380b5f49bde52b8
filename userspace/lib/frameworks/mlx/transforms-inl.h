/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD transforms of MLX's arrays, with one for each element type. */
#ifndef KR_MLX_TRANSFORMS_INL_H
#define KR_MLX_TRANSFORMS_INL_H

#include "formulas-inl.h"

static __always_inline kr_u16v pack_f16(kr_f32v x)
{
	return CONVERT(encode_f16(x), kr_u16v);
}

static __always_inline kr_u16v pack_bf16(kr_f32v x)
{
	return CONVERT(encode_bf16(x), kr_u16v);
}

static __always_inline kr_f32v sample_mlx_uniform_f32(
	kr_u32v word, int, const struct kr_mlx_affine_params *params)
{
	return mlx_to_uniform(KEYRAND_MLX_F32, word, params);
}

static __always_inline kr_u16v sample_mlx_uniform_f16(
	kr_u32v word, int, const struct kr_mlx_affine_params *params)
{
	return pack_f16(mlx_to_uniform(KEYRAND_MLX_F16, word, params));
}

static __always_inline kr_u16v sample_mlx_uniform_bf16(
	kr_u32v word, int, const struct kr_mlx_affine_params *params)
{
	return pack_bf16(mlx_to_uniform(KEYRAND_MLX_BF16, word, params));
}

DEFINE_TRANSFORM(transform_mlx_uniform_f32, LANES_32, load_u32,
		 skip_first_stage, sample_mlx_uniform_f32,
		 struct kr_mlx_affine_params)
DEFINE_TRANSFORM(transform_mlx_uniform_f16, LANES_32, load_u32,
		 skip_first_stage, sample_mlx_uniform_f16,
		 struct kr_mlx_affine_params)
DEFINE_TRANSFORM(transform_mlx_uniform_bf16, LANES_32, load_u32,
		 skip_first_stage, sample_mlx_uniform_bf16,
		 struct kr_mlx_affine_params)

static __always_inline kr_f32v
sample_mlx_normal_f32(kr_u32v word, kr_f32v erfinv_log,
		      const struct kr_mlx_affine_params *params)
{
	return mlx_to_normal(KEYRAND_MLX_F32, word, erfinv_log, params);
}

static __always_inline kr_u16v
sample_mlx_normal_f16(kr_u32v word, kr_f32v erfinv_log,
		      const struct kr_mlx_affine_params *params)
{
	return pack_f16(
		mlx_to_normal(KEYRAND_MLX_F16, word, erfinv_log, params));
}

static __always_inline kr_u16v
sample_mlx_normal_bf16(kr_u32v word, kr_f32v erfinv_log,
		       const struct kr_mlx_affine_params *params)
{
	return pack_bf16(
		mlx_to_normal(KEYRAND_MLX_BF16, word, erfinv_log, params));
}

DEFINE_TRANSFORM(transform_mlx_normal_f32, LANES_32, load_u32,
		 mlx_compute_erfinv_log, sample_mlx_normal_f32,
		 struct kr_mlx_affine_params)
DEFINE_TRANSFORM(transform_mlx_normal_f16, LANES_32, load_u32,
		 mlx_compute_erfinv_log, sample_mlx_normal_f16,
		 struct kr_mlx_affine_params)
DEFINE_TRANSFORM(transform_mlx_normal_bf16, LANES_32, load_u32,
		 mlx_compute_erfinv_log, sample_mlx_normal_bf16,
		 struct kr_mlx_affine_params)

static __always_inline kr_f32v mlx_to_exponential_f32(kr_u32v word)
{
	return mlx_to_exponential(KEYRAND_MLX_F32, word);
}

static __always_inline kr_f32v sample_mlx_gumbel_f32(kr_u32v,
						     kr_f32v exponential,
						     const struct no_params *)
{
	return kr_exponential_to_gumbel_f32(exponential);
}

static __always_inline kr_f32v mlx_to_exponential_f16(kr_u32v word)
{
	return mlx_to_exponential(KEYRAND_MLX_F16, word);
}

static __always_inline kr_u16v sample_mlx_gumbel_f16(kr_u32v,
						     kr_f32v exponential,
						     const struct no_params *)
{
	return pack_f16(
		round_to_f16(kr_exponential_to_gumbel_f32(exponential)));
}

static __always_inline kr_f32v mlx_to_exponential_bf16(kr_u32v word)
{
	return mlx_to_exponential(KEYRAND_MLX_BF16, word);
}

static __always_inline kr_u16v sample_mlx_gumbel_bf16(kr_u32v,
						      kr_f32v exponential,
						      const struct no_params *)
{
	return pack_bf16(
		round_to_bf16(kr_exponential_to_gumbel_f32(exponential)));
}

DEFINE_TRANSFORM(transform_mlx_gumbel_f32, LANES_32, load_u32,
		 mlx_to_exponential_f32, sample_mlx_gumbel_f32,
		 struct no_params)
DEFINE_TRANSFORM(transform_mlx_gumbel_f16, LANES_32, load_u32,
		 mlx_to_exponential_f16, sample_mlx_gumbel_f16,
		 struct no_params)
DEFINE_TRANSFORM(transform_mlx_gumbel_bf16, LANES_32, load_u32,
		 mlx_to_exponential_bf16, sample_mlx_gumbel_bf16,
		 struct no_params)

/* The factor is the float after 2^32, so that p = 1 is true for every word. */
static __always_inline kr_bool32v sample_mlx_bernoulli(kr_u32v word, int,
						       const float *p)
{
	return pack_bools32(CONVERT(word, kr_f32v) < *p * (0x1p32f + 512));
}

DEFINE_TRANSFORM(transform_mlx_bernoulli, LANES_32, load_u32, skip_first_stage,
		 sample_mlx_bernoulli, float)

#endif /* KR_MLX_TRANSFORMS_INL_H */
