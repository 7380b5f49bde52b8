/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The primitives of vector_float.h for NEON. Only that file includes this one.
 */
#ifndef KR_SIMD_NEON_H
#define KR_SIMD_NEON_H

#include <arm_neon.h>

#define kr_fma_f32(a, b, c) vfmaq_f32(c, a, b)
#define kr_fma_f64(a, b, c) vfmaq_f64(c, a, b)
#define kr_sqrt_f64 vsqrtq_f64
/* NEON's own minimum and maximum differ for NaN and for zeros. */
#define kr_min_f32(a, b) kr_select_less_f32(a, b, a, b)
#define kr_min_f64(a, b) kr_select_less_f64(a, b, a, b)
#define kr_max_f32(a, b) kr_select_less_f32(b, a, a, b)
#define kr_max_f64(a, b) kr_select_less_f64(b, a, a, b)
#define kr_convert_u53_to_f64(x) CONVERT((kr_s64v)(x), kr_f64v)

#define any_less_f32(a, b) vmaxvq_u32((uint32x4_t)((a) < (b)))
#define any_less_u64(a, b) vmaxvq_u32((uint32x4_t)((a) < (b)))
#define pack_bools32(comparison) CONVERT((comparison) & 1, kr_bool32v)
#define pack_bools64(comparison) CONVERT((comparison) & 1, kr_bool64v)
#define widen_to_f64(x) CONVERT(x, kr_f64v)

static __always_inline void kr_gather_coefficients(kr_f32v *coefficients,
						   const float (*table)[8],
						   kr_u32v row)
{
	row %= 64;
	for_each_unrolled(i, 6)
		coefficients[i] = (kr_f32v){ table[row[0]][i], table[row[1]][i],
					     table[row[2]][i],
					     table[row[3]][i] };
}

#endif /* KR_SIMD_NEON_H */
