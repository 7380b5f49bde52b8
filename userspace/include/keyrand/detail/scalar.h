/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The lane types and primitives with one lane, for C and CUDA. See lanes.h. */
#ifndef KEYRAND_DETAIL_SCALAR_H
#define KEYRAND_DETAIL_SCALAR_H

#include <keyrand/detail/portability.h>

typedef __u32 kr_u32v;
typedef __s32 kr_s32v;
typedef float kr_f32v;
typedef __u64 kr_u64v;
typedef __s64 kr_s64v;
typedef double kr_f64v;

#ifdef __CUDA_ARCH__

#include "ptx.h"

#else

/* On a CPU without the instruction, the C library's fma is slow but exact. */
#define kr_fma_f32 __builtin_fmaf
#define kr_fma_f64 __builtin_fma
#define kr_sqrt_f64 __builtin_sqrt

KR_INLINE float kr_select_less_f32(float a, float b, float if_less,
				   float otherwise)
{
	return a < b ? if_less : otherwise;
}

#endif

KR_INLINE double kr_select_less_f64(double a, double b, double if_less,
				    double otherwise)
{
	return a < b ? if_less : otherwise;
}

/* The minimum and the maximum are b if the operands are equal or unordered. */
KR_INLINE float kr_min_f32(float a, float b)
{
	return kr_select_less_f32(a, b, a, b);
}

KR_INLINE float kr_max_f32(float a, float b)
{
	return kr_select_less_f32(b, a, a, b);
}

KR_INLINE double kr_min_f64(double a, double b)
{
	return kr_select_less_f64(a, b, a, b);
}

KR_INLINE double kr_max_f64(double a, double b)
{
	return kr_select_less_f64(b, a, a, b);
}

/* A splat has x in every lane. */
KR_INLINE float kr_splat_f32(float x)
{
	return x;
}

KR_INLINE double kr_splat_f64(double x)
{
	return x;
}

KR_INLINE float kr_convert_s32_to_f32(__s32 x)
{
	return (float)x;
}

/* x is below 2^53, so the conversion is exact. */
KR_INLINE double kr_convert_u53_to_f64(__u64 x)
{
	return (double)(__s64)x;
}

/* Loads the first six coefficients of table[row % 64]. */
KR_INLINE void kr_gather_coefficients(float *coefficients,
				      const float (*table)[8], __u32 row)
{
	KR_UNROLL
	for (int i = 0; i < 6; i++)
		coefficients[i] = table[row % 64][i];
}

#endif /* KEYRAND_DETAIL_SCALAR_H */
