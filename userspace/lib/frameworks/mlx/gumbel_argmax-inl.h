/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The SIMD functions of MLX's categorical, which is an argmax over scores. A
 * score is a logit plus Gumbel noise.
 */
#ifndef KR_MLX_GUMBEL_ARGMAX_INL_H
#define KR_MLX_GUMBEL_ARGMAX_INL_H

#include "../../distributions/categorical-inl.h"
#include "formulas-inl.h"

/* Writes n scores, padded to a whole vector, and returns the largest. */
static float mlx_compute_scores(float *scores, const float *noise,
				const float *logits, size_t n)
{
	kr_f32v max = kr_splat_f32(-INFINITY);

	for (size_t i = 0; i < n; i += LANES_32) {
		kr_f32v x = load_f32(logits + i, n - i, -INFINITY) +
			    load_f32(noise + i, n - i, 0);

		max = kr_max_f32(x, max);
		__builtin_memcpy(scores + i, &x, sizeof(x));
	}
	return get_max_lane_f32(max);
}

/*
 * Updates the maximum of each of n columns, and the index of the first row that
 * has it, with scores[row_count][n], whose rows are numbered from first_row.
 */
static void mlx_update_columns(u32 *argmax, float *max, const float *scores,
			       size_t n, u32 first_row, size_t row_count)
{
	size_t i = 0;

	for (; i + LANES_32 <= n; i += LANES_32) {
		kr_f32v column_max, x;
		kr_u32v index;

		__builtin_memcpy(&column_max, max + i, sizeof(column_max));
		__builtin_memcpy(&index, argmax + i, sizeof(index));
		for (size_t row = 0; row < row_count; row++) {
			kr_u32v is_higher;

			__builtin_memcpy(&x, scores + row * n + i, sizeof(x));
			is_higher = (kr_u32v)(kr_s32v)TO_MASK(column_max < x);
			index = (is_higher & splat32(first_row + row)) |
				(~is_higher & index);
			column_max = kr_max_f32(x, column_max);
		}
		__builtin_memcpy(max + i, &column_max, sizeof(column_max));
		__builtin_memcpy(argmax + i, &index, sizeof(index));
	}
	for (; i < n; i++) {
		float column_max = max[i];
		u32 index = argmax[i];

		for (size_t row = 0; row < row_count; row++) {
			float x = scores[row * n + i];

			index = column_max < x ? first_row + row : index;
			column_max = column_max < x ? x : column_max;
		}
		max[i] = column_max;
		argmax[i] = index;
	}
}

/*
 * An upper bound on a word's Gumbel noise, which is at most -log(1 - unit).
 * Even after the rounding of unit, 1 - unit exceeds ~word / 2^33. A float's
 * bits, read as a fixed-point number, are at most its log2 plus 127.
 */
static __always_inline kr_f32v get_noise_upper_bound(kr_u32v word)
{
	kr_f32v half_complement =
		CONVERT(INT32_MAX - (kr_s32v)(word >> 1), kr_f32v);

	return kr_fma_f32(CONVERT((kr_s32v)kr_f32_to_bits(half_complement),
				  kr_f32v),
			  kr_splat_f32((float)(-M_LN2 * 0x1p-23)),
			  kr_splat_f32((float)(M_LN2 * (127 + 32))));
}

/*
 * If the largest of n scores exceeds *current_max, stores it there and returns
 * its first index. Otherwise returns n. In a long row, few vectors can contain
 * a new maximum, and only those need their logarithms computed.
 */
static size_t mlx_find_max_score(float *current_max, const u8 *words,
				 const float *logits, size_t n)
{
	kr_f32v threshold = kr_splat_f32(*current_max);
	size_t max_index = n;

	for (size_t i = 0; i < n; i += LANES_32) {
		kr_f32v x = load_f32(logits + i, n - i, -INFINITY);
		kr_u32v word = load_u32(words + 4 * i, false);

		if (likely(!any_less_f32(threshold,
					 x + get_noise_upper_bound(word))))
			continue;
		x += kr_exponential_to_gumbel_f32(
			mlx_to_exponential(KEYRAND_MLX_F32, word));
		for (size_t lane = 0; lane < LANES_32; lane++) {
			if (GET_LANE(x, lane) > *current_max) {
				*current_max = GET_LANE(x, lane);
				max_index = i + lane;
			}
		}
		threshold = kr_splat_f32(*current_max);
	}
	return max_index;
}

#endif /* KR_MLX_GUMBEL_ARGMAX_INL_H */
