/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The loop that applies a formula to a chunk of words, one vector at a time. */
#ifndef KR_SIMD_LOOP_H
#define KR_SIMD_LOOP_H

#include "load.h"
#include "transforms.h"

#include <keyrand/detail/transforms.h>

/* The number of vectors that pass through the first stage before the second. */
#define STAGE_VECTORS 16

#define for_each_unrolled_twice(i, count) \
	_Pragma("GCC unroll 2") for (size_t i = 0; i < (count); i++)

/*
 * The first stage of a formula that needs only one. Its result is an unused
 * int.
 */
#define skip_first_stage(words) 0

/* The parameters of a transform that has none. */
struct no_params {};

/*
 * Defines name, a kr_transform that computes "lanes" samples at a time as
 *
 *	words = load(address, swap_halves);
 *	samples = last_stage(words, first_stage(words), params);
 *
 * where params points to a const params_type. The CPU can overlap only a few
 * long dependency chains, so a long formula is faster as two loops than as one.
 *
 * The local copy of the parameters cannot alias the output, so it stays in
 * registers. The last vectors have their own function, because GCC would spill
 * every constant of the main loops around its memcpy() call.
 */
#define DEFINE_TRANSFORM(name, lanes, load, first_stage, last_stage,           \
			 params_type)                                          \
	static noinline void name##_tail(u8 *out, const u8 *words, size_t n,   \
					 bool swap_halves,                     \
					 const params_type *params)            \
	{                                                                      \
		for (; n; n -= (lanes)) {                                      \
			auto x = load(words, swap_halves);                     \
			auto samples = last_stage(x, first_stage(x), params);  \
                                                                               \
			if (n < (lanes)) {                                     \
				auto partial = samples;                        \
                                                                               \
				memcpy(out, &partial,                          \
				       sizeof(samples) / (lanes) * n);         \
				break;                                         \
			}                                                      \
			out = __builtin_mempcpy(out, &samples,                 \
						sizeof(samples));              \
			words += sizeof(x);                                    \
		}                                                              \
	}                                                                      \
                                                                               \
	static void name(const struct kr_chunk *chunk, const void *params)     \
	{                                                                      \
		const params_type local_params = *(const params_type *)params; \
		const bool swap_halves = chunk->swap_halves;                   \
		const u8 *words = chunk->words;                                \
		const size_t step = sizeof(load(words, swap_halves));          \
		typeof(first_stage(                                            \
			load(words, swap_halves))) staged[STAGE_VECTORS];      \
		u8 *out = chunk->out;                                          \
		size_t n = chunk->n;                                           \
                                                                               \
		while (n >= 2 * (lanes)) {                                     \
			const size_t count =                                   \
				kr_min(n / (lanes), STAGE_VECTORS) / 2 * 2;    \
                                                                               \
			for (size_t i = 0; i < count; i++)                     \
				staged[i] = first_stage(                       \
					load(words + i * step, swap_halves));  \
			for_each_unrolled_twice(i, count) {                    \
				auto samples =                                 \
					last_stage(load(words, swap_halves),   \
						   staged[i], &local_params);  \
                                                                               \
				out = __builtin_mempcpy(out, &samples,         \
							sizeof(samples));      \
				words += step;                                 \
			}                                                      \
			n -= count * (lanes);                                  \
		}                                                              \
		if (n)                                                         \
			name##_tail(out, words, n, swap_halves, params);       \
	}

#endif /* KR_SIMD_LOOP_H */
