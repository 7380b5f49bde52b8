/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Compiles the SIMD functions for one instruction set. The including file
 * defines VECTOR_BYTES, TRANSFORMS as the name of the table to define, and
 * SINGLE_VALUE_FUNCTIONS as the table of single-value functions to use with it.
 */
#ifndef KR_SIMD_TRANSFORMS_INL_H
#define KR_SIMD_TRANSFORMS_INL_H

#include "../distributions/bernoulli-inl.h"
#include "../distributions/categorical-inl.h"
#include "../distributions/exponential-inl.h"
#include "../distributions/gumbel-inl.h"
#include "../distributions/integer-inl.h"
#include "../distributions/normal-inl.h"
#include "../distributions/shuffle-inl.h"
#include "../distributions/uniform-inl.h"
#include "../frameworks/mlx/gumbel_argmax-inl.h"
#include "../frameworks/mlx/transforms-inl.h"

const struct kr_transforms TRANSFORMS = {
#define KR_TRANSFORM(name) .name = transform_##name,
#include "transforms.def"
	.reduce_bounded = reduce_bounded,
	.reduce_shuffle_indices = reduce_shuffle_indices,
	.fill_iota = fill_iota,
	.find_max = find_max,
	.compute_block_weights = compute_block_weights,
	.mlx_compute_scores = mlx_compute_scores,
	.mlx_find_max_score = mlx_find_max_score,
	.mlx_update_columns = mlx_update_columns,
	.single_value = &SINGLE_VALUE_FUNCTIONS,
};

#endif /* KR_SIMD_TRANSFORMS_INL_H */
