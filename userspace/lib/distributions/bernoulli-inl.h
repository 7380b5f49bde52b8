/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD transforms of the Bernoulli distribution. */
#ifndef KR_BERNOULLI_INL_H
#define KR_BERNOULLI_INL_H

#include "../simd/loop.h"

static __always_inline kr_bool32v sample_bernoulli_f32(kr_u32v word, int,
						       const float *p)
{
	return pack_bools32(kr_to_bernoulli_f32(word, *p));
}

static __always_inline kr_bool64v sample_bernoulli_f64(kr_u64v word, int,
						       const double *p)
{
	return pack_bools64(kr_to_bernoulli_f64(word, *p));
}

DEFINE_TRANSFORM(transform_bernoulli_f32, LANES_32, load_u32, skip_first_stage,
		 sample_bernoulli_f32, float)
DEFINE_TRANSFORM(transform_bernoulli_f64, LANES_64, load_u64, skip_first_stage,
		 sample_bernoulli_f64, double)

/* p is the caller's array of floats or doubles, with one for each sample. */
static __always_inline void sample_each(struct kr_chunk chunk, const void *p,
					const bool is_f64)
{
	bool *out = chunk.out;

	for (size_t i = 0; i < chunk.n; i += LANES_64) {
		kr_f64v lane_p = load_as_f64(p, is_f64, chunk.first_index + i,
					     chunk.first_index + chunk.n, 0);
		kr_bool64v samples;

		if (is_f64) {
			kr_u64v word = load_u64(chunk.words + 8 * i,
						chunk.swap_halves);

			samples = pack_bools64(
				kr_to_bernoulli_each_f64(word, lane_p));
		} else {
			kr_u32_half word;

			__builtin_memcpy(&word, chunk.words + 4 * i,
					 sizeof(word));
			samples = pack_bools64(kr_to_bernoulli_each_f32(
				CONVERT(TO_LE32(word), kr_u64v), lane_p));
		}
		if (chunk.n - i >= LANES_64)
			__builtin_memcpy(out + i, &samples, sizeof(samples));
		else
			memcpy(out + i, &samples, chunk.n - i);
	}
}

static void transform_bernoulli_each_f32(const struct kr_chunk *chunk,
					 const void *p)
{
	sample_each(*chunk, p, false);
}

static void transform_bernoulli_each_f64(const struct kr_chunk *chunk,
					 const void *p)
{
	sample_each(*chunk, p, true);
}

#endif /* KR_BERNOULLI_INL_H */
