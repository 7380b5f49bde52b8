/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * MLX's floating-point types. An operation in f16 or bf16 is one in f32, then
 * rounded.
 */
#ifndef KR_MLX_DTYPE_H
#define KR_MLX_DTYPE_H

#include <keyrand/mlx.h>

#include "../half.h"

/*
 * The params of the uniform and normal transforms, already rounded to the type.
 */
struct kr_mlx_affine_params {
	float offset, scale;
};

KR_INLINE kr_f32v round_to_dtype(enum keyrand_mlx_type type, kr_f32v x)
{
	if (type == KEYRAND_MLX_F32)
		return x;
	return type == KEYRAND_MLX_BF16 ? round_to_bf16(x) : round_to_f16(x);
}

#endif /* KR_MLX_DTYPE_H */
