/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The floating-point arithmetic of scalar.h in CUDA device code. The user's
 * flags compile that code, so each operation is a PTX instruction, which the
 * compiler cannot fuse, approximate or flush to zero.
 */
#ifndef KEYRAND_DETAIL_PTX_H
#define KEYRAND_DETAIL_PTX_H

#include <keyrand/detail/portability.h>

KR_INLINE float kr_add_f32(float a, float b)
{
	asm("add.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
	return a;
}

KR_INLINE double kr_add_f64(double a, double b)
{
	asm("add.rn.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
	return a;
}

KR_INLINE float kr_multiply_f32(float a, float b)
{
	asm("mul.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
	return a;
}

KR_INLINE double kr_multiply_f64(double a, double b)
{
	asm("mul.rn.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
	return a;
}

KR_INLINE float kr_divide_f32(float a, float b)
{
	asm("div.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
	return a;
}

KR_INLINE double kr_divide_f64(double a, double b)
{
	asm("div.rn.f64 %0, %0, %1;" : "+d"(a) : "d"(b));
	return a;
}

KR_INLINE float kr_fma_f32(float a, float b, float c)
{
	asm("fma.rn.f32 %0, %0, %1, %2;" : "+f"(a) : "f"(b), "f"(c));
	return a;
}

KR_INLINE double kr_fma_f64(double a, double b, double c)
{
	asm("fma.rn.f64 %0, %0, %1, %2;" : "+d"(a) : "d"(b), "d"(c));
	return a;
}

KR_INLINE double kr_sqrt_f64(double x)
{
	asm("sqrt.rn.f64 %0, %0;" : "+d"(x));
	return x;
}

KR_INLINE float kr_select_less_f32(float a, float b, float if_less,
				   float otherwise)
{
	asm("{ .reg .pred less; setp.lt.f32 less, %0, %1; selp.f32 %0, %2, %3, less; }"
	    : "+f"(a)
	    : "f"(b), "f"(if_less), "f"(otherwise));
	return a;
}

#endif /* KEYRAND_DETAIL_PTX_H */
