/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * MLX's formulas from words to samples. Their operations and order fix the
 * bits.
 */
#ifndef KR_MLX_FORMULAS_INL_H
#define KR_MLX_FORMULAS_INL_H

#include "../../simd/loop.h"
#include "dtype.h"

/* word / 2^32, limited to the type's largest value below 1. */
static __always_inline kr_f32v mlx_to_unit(enum keyrand_mlx_type type,
					   kr_u32v word)
{
	float max_unit = type == KEYRAND_MLX_F32 ? 1 - 0x1p-24f :
			 type == KEYRAND_MLX_F16 ? 1 - 0x1p-11f :
						   1 - 0x1p-8f;

	return round_to_dtype(type,
			      kr_min_f32(CONVERT(word, kr_f32v) * 0x1p-32f,
					 kr_splat_f32(max_unit)));
}

static __always_inline kr_f32v
mlx_apply_affine(enum keyrand_mlx_type type, kr_f32v x,
		 const struct kr_mlx_affine_params *params)
{
	return round_to_dtype(type, round_to_dtype(type, params->scale * x) +
					    params->offset);
}

static __always_inline kr_f32v
mlx_to_uniform(enum keyrand_mlx_type type, kr_u32v word,
	       const struct kr_mlx_affine_params *params)
{
	return mlx_apply_affine(type, mlx_to_unit(type, word), params);
}

/* A value a in (-1, 1). A standard normal is sqrt(2) * erfinv(a). */
static __always_inline kr_f32v mlx_to_signed_unit(kr_u32v word)
{
	return kr_fma_f32(mlx_to_unit(KEYRAND_MLX_F32, word), kr_splat_f32(2),
			  kr_splat_f32(0x1p-24f - 1));
}

/* The first stage of erfinv(a): t = log(1 - a^2). */
static __always_inline kr_f32v mlx_compute_erfinv_log(kr_u32v word)
{
	kr_f32v a = mlx_to_signed_unit(word);

	return kr_log_f32(kr_fma_f32(a, -a, kr_splat_f32(1)));
}

/*
 * The second stage: MLX's two polynomials in t. 1 value in 900 is in the tails.
 */
static __always_inline kr_f32v mlx_compute_erfinv(kr_u32v word, kr_f32v t)
{
	static const float centre[] = {
		0x1.75c000p-28f, 0x1.33b402p-23f,  0x1.499232p-20f,
		0x1.e52cd2p-24f, -0x1.d70bd0p-15f, -0x1.35be90p-13f,
		0x1.2f6400p-9f,	 0x1.7a1e50p-7f,   -0x1.db2aeep-3f,
		0x1.c5bf88p-1f,
	};
	static const float tails[] = {
		0x1.4deb44p-32f, 0x1.f7c9aep-26f, 0x1.47e512p-20f,
		0x1.dca7dep-16f, 0x1.9cab92p-12f, 0x1.8cc0dep-9f,
		0x1.3ca920p-8f,	 -0x1.0eff66p-2f, 0x1.ae16a4p-1f,
	};
	const kr_f32v tail_threshold = kr_splat_f32(-6.125f);
	kr_f32v p = kr_horner_f32(t, centre, ARRAY_SIZE(centre), 1);

	if (unlikely(any_less_f32(t, tail_threshold)))
		p = kr_select_less_f32(
			t, tail_threshold,
			kr_horner_f32(t, tails, ARRAY_SIZE(tails), 1), p);
	return mlx_to_signed_unit(word) * p;
}

/* params->scale includes the factor sqrt(2). */
static __always_inline kr_f32v
mlx_to_normal(enum keyrand_mlx_type type, kr_u32v word, kr_f32v erfinv_log,
	      const struct kr_mlx_affine_params *params)
{
	return mlx_apply_affine(
		type,
		round_to_dtype(type, mlx_compute_erfinv(word, erfinv_log)),
		params);
}

/* MLX gives infinity for a unit of 0. 2^-33 is below every other unit value. */
static __always_inline kr_f32v mlx_to_exponential(enum keyrand_mlx_type type,
						  kr_u32v word)
{
	kr_f32v unit =
		kr_max_f32(mlx_to_unit(type, word), kr_splat_f32(0x1p-33f));

	return round_to_dtype(type, -kr_log_f32(unit));
}

#endif /* KR_MLX_FORMULAS_INL_H */
