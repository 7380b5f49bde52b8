/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The lane types and primitives that the formulas in math.h and transforms.h
 * use.
 *
 * A value of type kr_f32v has one float in each lane, and so on. By default
 * there is one lane and the types are scalars, for C and CUDA. To compile the
 * formulas for SIMD vectors, libkeyrand defines KR_VECTOR_LANES and its own
 * versions of everything in scalar.h before it includes this file.
 *
 * Every operation rounds as IEEE 754 defines, so all lane counts give the same
 * bits. Host code must be compiled with -ffp-contract=off and without fast
 * math.
 */
#ifndef KEYRAND_DETAIL_LANES_H
#define KEYRAND_DETAIL_LANES_H

#include <keyrand/detail/portability.h>

#ifndef KR_VECTOR_LANES
#include "scalar.h"
#endif

/* Bit patterns of floats and doubles. */
#define KR_F32_ONE_BITS 0x3f800000U
#define KR_F32_SIGN_BIT 0x80000000U
#define KR_F64_ONE_BITS 0x3ff0000000000000ULL
#define KR_F64_SIGN_BIT 0x8000000000000000ULL
/* 2^52, whose ulp is 1, so that its fraction bits hold an integer. */
#define KR_F64_2_POW_52_BITS 0x4330000000000000ULL

KR_INLINE kr_f32v kr_f32_from_bits(kr_u32v bits)
{
	kr_f32v x;

	__builtin_memcpy(&x, &bits, sizeof(x));
	return x;
}

KR_INLINE kr_f64v kr_f64_from_bits(kr_u64v bits)
{
	kr_f64v x;

	__builtin_memcpy(&x, &bits, sizeof(x));
	return x;
}

KR_INLINE kr_u32v kr_f32_to_bits(kr_f32v x)
{
	kr_u32v bits;

	__builtin_memcpy(&bits, &x, sizeof(x));
	return bits;
}

KR_INLINE kr_u64v kr_f64_to_bits(kr_f64v x)
{
	kr_u64v bits;

	__builtin_memcpy(&bits, &x, sizeof(x));
	return bits;
}

/*
 * A formula uses these in place of C's operators where a CUDA compiler could
 * change the result: by fusing an inexact product into a sum, by approximating
 * a quotient, or by flushing a subnormal. ptx.h has the device versions.
 */
#ifndef __CUDA_ARCH__
#define kr_add_f32(a, b) ((a) + (b))
#define kr_add_f64(a, b) ((a) + (b))
#define kr_multiply_f32(a, b) ((a) * (b))
#define kr_multiply_f64(a, b) ((a) * (b))
#define kr_divide_f32(a, b) ((a) / (b))
#define kr_divide_f64(a, b) ((a) / (b))
#endif

#endif /* KEYRAND_DETAIL_LANES_H */
