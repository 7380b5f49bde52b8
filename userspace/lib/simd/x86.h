/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The primitives of vector_float.h for AVX2 and AVX-512. Only that file
 * includes this one.
 */
#ifndef KR_SIMD_X86_H
#define KR_SIMD_X86_H

#include <immintrin.h>

#if VECTOR_BYTES == 64
#define INTRINSIC(name) _mm512_##name
#else
#define INTRINSIC(name) _mm256_##name
#endif

#define kr_fma_f32 INTRINSIC(fmadd_ps)
#define kr_fma_f64 INTRINSIC(fmadd_pd)
#define kr_sqrt_f64 INTRINSIC(sqrt_pd)
#define kr_min_f32 INTRINSIC(min_ps)
#define kr_max_f32 INTRINSIC(max_ps)
#define kr_min_f64 INTRINSIC(min_pd)
#define kr_max_f64 INTRINSIC(max_pd)
#define widen_to_f64 INTRINSIC(cvtps_pd)

#if VECTOR_BYTES == 64

#define any_less_f32(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define any_less_u64(a, b) _mm512_cmplt_epu64_mask((__m512i)(a), (__m512i)(b))

static __always_inline kr_f64v kr_convert_u53_to_f64(kr_u64v x)
{
	return CONVERT((kr_s64v)x, kr_f64v);
}

static __always_inline kr_bool32v pack_bools32(kr_s32v comparison)
{
	return (kr_bool32v)_mm512_cvtepi32_epi8((__m512i)(comparison & 1));
}

static __always_inline kr_bool64v pack_bools64(kr_s64v comparison)
{
	return (kr_bool64v)_mm512_cvtepi64_epi8((__m512i)(comparison & 1))[0];
}

#define LANE_OF_COLUMN(i, first_row) table[(first_row) + (i)][column]

/* Loads one column of 16 rows. With constant arguments, this is a constant. */
static __always_inline kr_f32v load_column(const float (*table)[8],
					   const int first_row,
					   const int column)
{
	return (kr_f32v){ LIST_LANES_32(LANE_OF_COLUMN, first_row) };
}

/*
 * One permute instruction selects among rows 32 to 63. Only 1 word in 65,536
 * needs a lower row of the normal's table, which takes a slower gather
 * instruction.
 */
static __always_inline void kr_gather_coefficients(kr_f32v *coefficients,
						   const float (*table)[8],
						   kr_u32v row)
{
	__mmask16 is_lower_row =
		_mm512_testn_epi32_mask((__m512i)row, _mm512_set1_epi32(32));

	for_each_unrolled(i, 6)
		coefficients[i] = _mm512_permutex2var_ps(
			load_column(table, 32, i), (__m512i)row,
			load_column(table, 48, i));
	if (likely(!is_lower_row))
		return;
	for_each_unrolled(i, 6)
		coefficients[i] = _mm512_mask_i32gather_ps(
			coefficients[i], is_lower_row, (__m512i)(row % 64 * 8),
			&table[0][i], sizeof(float));
}

#else

#define any_less_f32(a, b) _mm256_movemask_ps((__m256)((a) < (b)))
#define any_less_u64(a, b) _mm256_movemask_pd((__m256d)((a) < (b)))

static __always_inline kr_f64v kr_convert_u53_to_f64(kr_u64v x)
{
	return convert_high_half(x) + convert_low_half(x);
}

static __always_inline kr_bool32v pack_bools32(kr_s32v comparison)
{
	__m128i words = _mm_packs_epi32(
		_mm256_castsi256_si128((__m256i)comparison),
		_mm256_extracti128_si256((__m256i)comparison, 1));

	return (kr_bool32v)_mm_abs_epi8(_mm_packs_epi16(words, words))[0];
}

/* The multiplication moves bit i of the mask to byte i. */
static __always_inline kr_bool64v pack_bools64(kr_s64v comparison)
{
	return (kr_bool64v)(_mm256_movemask_pd((__m256d)comparison) *
				    0x204081U &
			    0x1010101U);
}

/*
 * Loading each lane's row and transposing is faster than six gather
 * instructions.
 */
static __always_inline void kr_gather_coefficients(kr_f32v *coefficients,
						   const float (*table)[8],
						   kr_u32v row)
{
	kr_u32v offsets = row % 64 * (u32)sizeof(*table);

	/* Reloading the lanes from memory is faster than extracting them. */
	asm("" : "+m"(offsets));
	/* Half 0 of a row has coefficients 0 to 3, and half 1 has 4 and 5. */
	for_each_unrolled(half, 2) {
		const u8 *base = (const u8 *)&table[0][4 * half];
		__m256 x[4];

		for_each_unrolled(i, 4)
			x[i] = _mm256_loadu2_m128(
				(const float *)(base + offsets[i + 4]),
				(const float *)(base + offsets[i]));
		for_each_unrolled(pair, 2 - half) {
			__m256 a = pair ? _mm256_unpackhi_ps(x[0], x[1]) :
					  _mm256_unpacklo_ps(x[0], x[1]);
			__m256 b = pair ? _mm256_unpackhi_ps(x[2], x[3]) :
					  _mm256_unpacklo_ps(x[2], x[3]);

			coefficients[4 * half + 2 * pair] =
				_mm256_shuffle_ps(a, b, 0x44);
			coefficients[4 * half + 2 * pair + 1] =
				_mm256_shuffle_ps(a, b, 0xee);
		}
	}
}

#endif

#endif /* KR_SIMD_X86_H */
