/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The floating-point vector types, and the primitives that the formulas in
 * <keyrand/detail/> and the SIMD loops use. With VECTOR_BYTES 0, the formulas'
 * primitives come from <keyrand/detail/scalar.h>, which documents them.
 *
 * x86.h, neon.h and the scalar branch below also define:
 *
 *	any_less_f32, any_less_u64	whether a < b in any lane
 *	pack_bools32, pack_bools64	convert a comparison's lanes to bools
 */
#ifndef KR_SIMD_VECTOR_FLOAT_H
#define KR_SIMD_VECTOR_FLOAT_H

#include <core/simd/vector.h>

#if VECTOR_BYTES
#define VECTOR_OF(lanes, type) \
	type __attribute__((vector_size((lanes) * sizeof(type))))
#define CONVERT(x, type) __builtin_convertvector(x, type)
#define GET_LANE(x, i) ((x)[i])
/* A true comparison is all ones for vectors, but 1 for scalars. */
#define TO_MASK(comparison) (comparison)
#else
#define VECTOR_OF(lanes, type) type
#define CONVERT(x, type) ((type)(x))
#define GET_LANE(x, i) (x)
#define TO_MASK(comparison) (-(comparison))
#endif

typedef VECTOR_OF(LANES_32, float) kr_f32v;
typedef VECTOR_OF(LANES_32, s32) kr_s32v;
typedef VECTOR_OF(LANES_32, u16) kr_u16v;
typedef VECTOR_OF(LANES_32, u8) kr_bool32v;
typedef VECTOR_OF(LANES_64, double) kr_f64v;
typedef VECTOR_OF(LANES_64, s64) kr_s64v;
typedef VECTOR_OF(LANES_64, u8) kr_bool64v;
/* Half-width vectors: 32-bit values, with as many lanes as kr_f64v. */
typedef VECTOR_OF(LANES_64, float) kr_f32_half;
typedef VECTOR_OF(LANES_64, u32) kr_u32_half;

#if VECTOR_BYTES
#define KR_VECTOR_LANES
#endif
#include <keyrand/detail/lanes.h>

/* x = convert_high_half(x) + convert_low_half(x), and both are exact. */
static __always_inline kr_f64v convert_high_half(kr_u64v x)
{
	/* The bits of 2^84, whose ulp is 2^32. */
	return kr_f64_from_bits(x >> 32 | 0x4530000000000000) - 0x1p84;
}

static __always_inline kr_f64v convert_low_half(kr_u64v x)
{
	return kr_f64_from_bits((x & 0xffffffff) | KR_F64_2_POW_52_BITS) -
	       0x1p52;
}

#if VECTOR_BYTES

static __always_inline kr_f32v kr_splat_f32(float x)
{
	return (kr_f32v){ LIST_LANES_32(LANE_CONSTANT, x) };
}

static __always_inline kr_f64v kr_splat_f64(double x)
{
	return (kr_f64v){ LIST_LANES_64(LANE_CONSTANT, x) };
}

static __always_inline kr_f32v kr_convert_s32_to_f32(kr_s32v x)
{
	return CONVERT(x, kr_f32v);
}

static __always_inline kr_f32v kr_select_less_f32(kr_f32v a, kr_f32v b,
						  kr_f32v if_less,
						  kr_f32v otherwise)
{
	kr_u32v mask = (kr_u32v)(a < b);

	return (kr_f32v)((mask & (kr_u32v)if_less) |
			 (~mask & (kr_u32v)otherwise));
}

static __always_inline kr_f64v kr_select_less_f64(kr_f64v a, kr_f64v b,
						  kr_f64v if_less,
						  kr_f64v otherwise)
{
	kr_u64v mask = (kr_u64v)(a < b);

	return (kr_f64v)((mask & (kr_u64v)if_less) |
			 (~mask & (kr_u64v)otherwise));
}

#endif

#if VECTOR_BYTES >= 32
#include "x86.h"
#elif VECTOR_BYTES
#include "neon.h"
#else
#define any_less_f32(a, b) ((a) < (b))
#define any_less_u64(a, b) ((a) < (b))
#define pack_bools32(comparison) ((kr_bool32v)(comparison))
#define pack_bools64(comparison) ((kr_bool64v)(comparison))
#define widen_to_f64(x) ((double)(x))
#endif

#endif /* KR_SIMD_VECTOR_FLOAT_H */
