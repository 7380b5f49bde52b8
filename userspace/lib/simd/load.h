/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Loading vectors of stream words, and of the caller's floats and doubles. */
#ifndef KR_SIMD_LOAD_H
#define KR_SIMD_LOAD_H

#include "vector_float.h"

/* The three loads of stream words share a signature, for DEFINE_TRANSFORM(). */
static __always_inline kr_u32v load_u32(const void *words, bool)
{
	kr_u32v x;

	__builtin_memcpy(&x, words, sizeof(x));
	return TO_LE32(x);
}

static __always_inline kr_u64v load_u64(const void *words, bool swap_halves)
{
	kr_u64v x;

	__builtin_memcpy(&x, words, sizeof(x));
	return swap_halves ? swap_lane_halves(TO_LE64(x)) : TO_LE64(x);
}

/* For a sample that takes two consecutive 64-bit words. */
struct u64_pair {
	kr_u64v first, second;
};

#define LANE_OF_PAIR(i, member) (2 * (i) + (member))

static __always_inline struct u64_pair load_u64_pair(const void *words,
						     bool swap_halves)
{
	struct u64_pair pair;

	__builtin_memcpy(&pair.first, words, sizeof(pair.first));
	__builtin_memcpy(&pair.second, (const u8 *)words + sizeof(pair.first),
			 sizeof(pair.second));
#if VECTOR_BYTES
	pair = (struct u64_pair){
		SHUFFLE(pair.first, pair.second,
			LIST_LANES_64(LANE_OF_PAIR, 0)),
		SHUFFLE(pair.first, pair.second,
			LIST_LANES_64(LANE_OF_PAIR, 1)),
	};
#endif
	return (struct u64_pair){ load_u64(&pair.first, swap_halves),
				  load_u64(&pair.second, swap_halves) };
}

/* Lane i of a partial load. Only AVX-512 has an instruction for such loads. */
#define LANE_OR_PADDING(i, values) ((size_t)(i) < n ? (values)[i] : padding)

/* These load min(n, lanes) values, and set the remaining lanes to padding. */
static __always_inline kr_f32v load_f32(const float *values, size_t n,
					float padding)
{
	kr_f32v x;

	if (unlikely(n < LANES_32))
#if VECTOR_BYTES == 64
		return _mm512_mask_loadu_ps(kr_splat_f32(padding),
					    (1U << n) - 1, values);
#else
		return (kr_f32v){ LIST_LANES_32(LANE_OR_PADDING, values) };
#endif
	__builtin_memcpy(&x, values, sizeof(x));
	return x;
}

static __always_inline kr_f32_half load_f32_half(const float *values, size_t n,
						 float padding)
{
	kr_f32_half x;

	if (unlikely(n < LANES_64))
#if VECTOR_BYTES == 64
		return _mm256_mask_loadu_ps(_mm256_set1_ps(padding),
					    (1U << n) - 1, values);
#else
		return (kr_f32_half){ LIST_LANES_64(LANE_OR_PADDING, values) };
#endif
	__builtin_memcpy(&x, values, sizeof(x));
	return x;
}

static __always_inline kr_f64v load_f64(const double *values, size_t n,
					double padding)
{
	kr_f64v x;

	if (unlikely(n < LANES_64))
#if VECTOR_BYTES == 64
		return _mm512_mask_loadu_pd(kr_splat_f64(padding),
					    (1U << n) - 1, values);
#else
		return (kr_f64v){ LIST_LANES_64(LANE_OR_PADDING, values) };
#endif
	__builtin_memcpy(&x, values, sizeof(x));
	return x;
}

/* Loads doubles from index first of an array of n floats or doubles. */
static __always_inline kr_f64v load_as_f64(const void *values, bool is_f64,
					   size_t first, size_t n,
					   float padding)
{
	if (is_f64)
		return load_f64((const double *)values + first, n - first,
				padding);
	return widen_to_f64(load_f32_half((const float *)values + first,
					  n - first, padding));
}

#endif /* KR_SIMD_LOAD_H */
