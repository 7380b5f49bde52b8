/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD functions for shuffles and permutations. */
#ifndef KR_SHUFFLE_INL_H
#define KR_SHUFFLE_INL_H

#include "../simd/load.h"

/*
 * Subtracts q * bound from x, where q is x / bound rounded to a multiple of the
 * ulp of rounding_constant.
 */
static __always_inline kr_f64v subtract_nearest_multiple(
	kr_f64v x, kr_f64v bound, kr_f64v reciprocal, double rounding_constant)
{
	kr_f64v quotient =
		kr_fma_f64(x, reciprocal, kr_splat_f64(rounding_constant)) -
		rounding_constant;

	return kr_fma_f64(-quotient, bound, x);
}

/*
 * As kr_reduce_shuffle_indices(), but it stops before a partial vector, or one
 * with a word that may be rejected. Each lane has its own bound, so it divides
 * in doubles. Every intermediate remainder is an integer below 2^47, which fma
 * gives exactly.
 */
static size_t reduce_shuffle_indices(u64 *words, size_t count, bool swap_halves,
				     u64 n)
{
	kr_f64v bound;
	size_t i = 0;

	if (!VECTOR_BYTES || n >> 32)
		return 0;

	bound = (double)n - (kr_f64v){ LIST_LANES_64(LANE_INDEX_PLUS, 0) };
	for (; i + LANES_64 <= count; i += LANES_64, bound -= LANES_64) {
		kr_u64v x = load_u64(words + i, swap_halves);
		kr_f64v reciprocal = 1 / bound, zero = kr_splat_f64(0),
			remainder;

		if (unlikely(any_less_u64(x, splat64(n))))
			break;
		remainder = subtract_nearest_multiple(
			convert_high_half(x), bound, reciprocal, 0x1.8p66);
		remainder = subtract_nearest_multiple(
			remainder + convert_low_half(x), bound, reciprocal,
			0x1.8p52);
		remainder += kr_select_less_f64(remainder, zero, bound, zero);
		x = kr_f64_to_bits(remainder + 0x1p52) ^ KR_F64_2_POW_52_BITS;
		__builtin_memcpy(words + i, &x, sizeof(x));
	}
	return i;
}

/* Writes 0 to n - 1. */
static void fill_iota(int64_t *out, size_t n)
{
	kr_u64v x = { LIST_LANES_64(LANE_INDEX_PLUS, 0) };
	size_t i = 0;

	for (; i + LANES_64 <= n; i += LANES_64, x += LANES_64)
		__builtin_memcpy(out + i, &x, sizeof(x));
	for (; i < n; i++)
		out[i] = (int64_t)i;
}

#endif /* KR_SHUFFLE_INL_H */
