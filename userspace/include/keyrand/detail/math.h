/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * log, exp, cos and the inverse normal CDF, so that no sample depends on a C
 * library. Users store the resulting bits: never change an operation or the
 * order of operations.
 */
#ifndef KEYRAND_DETAIL_MATH_H
#define KEYRAND_DETAIL_MATH_H

#include "coefficients.h"
#include "lanes.h"

#define KR_ARRAY_SIZE(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* log(2) is the sum of these. */
#define KR_LN2_HIGH 0x1.62e42fefa39efp-1
#define KR_LN2_LOW 0x1.abc9e3b39803fp-56

/* Horner's rule on every step-th of count coefficients, highest power first. */
KR_INLINE kr_f32v kr_horner_f32(kr_f32v x, const float *coefficients,
				const int count, const int step)
{
	kr_f32v sum = kr_splat_f32(coefficients[0]);

	KR_UNROLL
	for (int i = step; i < count; i += step)
		sum = kr_fma_f32(sum, x, kr_splat_f32(coefficients[i]));
	return sum;
}

KR_INLINE kr_f64v kr_horner_f64(kr_f64v x, const double *coefficients,
				const int count, const int step)
{
	kr_f64v sum = kr_splat_f64(coefficients[0]);

	KR_UNROLL
	for (int i = step; i < count; i += step)
		sum = kr_fma_f64(sum, x, kr_splat_f64(coefficients[i]));
	return sum;
}

/*
 * Evaluates the odd and the even powers separately, which halves the length of
 * the dependency chain. odd and even are the indices of their first
 * coefficients.
 */
KR_INLINE kr_f32v kr_polynomial_f32(kr_f32v x, const float *coefficients,
				    const int count)
{
	const int odd = count % 2, even = 1 - odd;

	return kr_fma_f32(
		kr_horner_f32(x * x, coefficients + odd, count - odd, 2), x,
		kr_horner_f32(x * x, coefficients + even, count - even, 2));
}

KR_INLINE kr_f64v kr_polynomial_f64(kr_f64v x, const double *coefficients,
				    const int count)
{
	const int odd = count % 2, even = 1 - odd;

	return kr_fma_f64(
		kr_horner_f64(x * x, coefficients + odd, count - odd, 2), x,
		kr_horner_f64(x * x, coefficients + even, count - even, 2));
}

/*
 * Both logarithms take a positive normal number, and write it as 2^e * (1 + f)
 * with 1 + f in [sqrt(1/2), sqrt(2)).
 */
KR_INLINE kr_f32v kr_log_f32(kr_f32v x)
{
	const __u32 sqrt_half_bits = 0x3f3504f3;
	kr_u32v bits = kr_f32_to_bits(x) - sqrt_half_bits;
	kr_f32v e = kr_convert_s32_to_f32((kr_s32v)bits >> 23);
	kr_f32v f = kr_f32_from_bits((bits & 0x7fffff) + sqrt_half_bits) - 1;
	kr_f32v p = kr_polynomial_f32(f, kr_log_f32_coefficients,
				      KR_ARRAY_SIZE(kr_log_f32_coefficients));
	kr_f32v log1p_f = kr_fma_f32(f * f, p, f);

	return kr_fma_f32(e, kr_splat_f32((float)KR_LN2_HIGH), log1p_f);
}

KR_INLINE kr_f64v kr_log_f64(kr_f64v x)
{
	const __u64 sqrt_half_bits = 0x3fe6a09e667f3bcd;
	kr_u64v bits = kr_f64_to_bits(x) + (KR_F64_ONE_BITS - sqrt_half_bits);
	kr_f64v e = kr_f64_from_bits(bits >> 52 | KR_F64_2_POW_52_BITS) -
		    (0x1p52 + 1023);
	kr_f64v f =
		kr_f64_from_bits((bits & 0xfffffffffffff) + sqrt_half_bits) - 1;
	/* log(1 + f) = 2 atanh(s), and 2s = f - sf. */
	kr_f64v s = kr_divide_f64(f, f + 2), z = s * s;
	kr_f64v p = kr_polynomial_f64(z, kr_log_f64_coefficients,
				      KR_ARRAY_SIZE(kr_log_f64_coefficients));
	kr_f64v log1p_f = kr_fma_f64(s, kr_fma_f64(z, p, -f), f);

	return kr_fma_f64(e, kr_splat_f64(KR_LN2_HIGH),
			  kr_fma_f64(e, kr_splat_f64(KR_LN2_LOW), log1p_f));
}

/* For x <= 0. The result is 0 for x < -708, so it is never subnormal. */
KR_INLINE kr_f64v kr_exp_f64(kr_f64v x)
{
	const kr_f64v min_x = kr_splat_f64(-708), one = kr_splat_f64(1);
	const kr_f64v inverse_ln2 = kr_splat_f64(0x1.71547652b82fep0);
	kr_f64v r = kr_max_f64(x, min_x);
	/*
	 * Adding 1.5 * 2^52 rounds r / log(2) to an integer k in the low bits.
	 */
	kr_f64v sum = kr_fma_f64(r, inverse_ln2, kr_splat_f64(0x1.8p52));
	kr_f64v k = sum - 0x1.8p52, y;

	/* exp(x) = 2^k * exp(r), with r = x - k log(2). */
	r = kr_fma_f64(k, kr_splat_f64(-KR_LN2_HIGH), r);
	r = kr_fma_f64(k, kr_splat_f64(-KR_LN2_LOW), r);
	y = kr_polynomial_f64(r, kr_exp_coefficients,
			      KR_ARRAY_SIZE(kr_exp_coefficients));
	y = kr_fma_f64(kr_fma_f64(y, r, one), r, one);
	y = kr_f64_from_bits(kr_f64_to_bits(y) + (kr_f64_to_bits(sum) << 52));
	return kr_select_less_f64(x, min_x, kr_splat_f64(0), y);
}

/*
 * cos(2 pi u) = sin(2 pi r), with r = |u - 1/2| - 1/4. u is a multiple of 2^-53
 * in [0, 1), so r is exact.
 */
KR_INLINE kr_f64v kr_cos_2pi_f64(kr_f64v u)
{
	kr_f64v r =
		kr_f64_from_bits(kr_f64_to_bits(u - 0.5) & ~KR_F64_SIGN_BIT) -
		0.25;

	return r * kr_polynomial_f64(r * r, kr_sin_coefficients,
				     KR_ARRAY_SIZE(kr_sin_coefficients));
}

/*
 * The inverse normal CDF of a 32-bit word, in two stages. Bit 31 is the sign,
 * and the low 31 bits m give the tail probability (m + 1/2) / 2^32.
 *
 * The first stage returns the bits of a float: about 4 times the tail
 * probability, in [2^-31, 2). m is also multiplied by 1 - 2^-24, which keeps
 * the result below 2 when the conversion rounds m up to 2^31.
 */
KR_INLINE kr_u32v kr_compute_tail_probability_bits(kr_u32v word)
{
	kr_f32v m = kr_convert_s32_to_f32((kr_s32v)(word & ~KR_F32_SIGN_BIT));

	return kr_f32_to_bits(kr_fma_f32(m, kr_splat_f32(0x1.fffffep-31f),
					 kr_splat_f32(0x1p-31f)));
}

/*
 * The second stage needs no logarithm. The float's exponent and first fraction
 * bit select one of 64 intervals, each with a polynomial of degree 5 in the
 * other 22 fraction bits, which are mapped to x in [-1/4, 1/4).
 */
KR_INLINE kr_f32v kr_compute_normal_quantile(kr_u32v word,
					     kr_u32v probability_bits)
{
	kr_f32v coefficients[6], x, z;
	kr_u32v z_bits;

	kr_gather_coefficients(coefficients, kr_normal_coefficients,
			       probability_bits >> 22);
	x = kr_f32_from_bits((probability_bits & 0x3fffff) | KR_F32_ONE_BITS) -
	    1.25f;
	z = coefficients[0];
	KR_UNROLL
	for (int i = 1; i < 6; i++)
		z = kr_fma_f32(z, x, coefficients[i]);

	/* Replace the sign of z by that of the word. */
	z_bits = kr_f32_to_bits(z);
	return kr_f32_from_bits(z_bits ^ ((z_bits ^ word) & KR_F32_SIGN_BIT));
}

#endif /* KEYRAND_DETAIL_MATH_H */
