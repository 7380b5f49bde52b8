/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD passes over a row of weights or logits. */
#ifndef KR_CATEGORICAL_INL_H
#define KR_CATEGORICAL_INL_H

#include <math.h>

#include "../simd/loop.h"

/*
 * Every backend sums a block in this many partial sums, whatever its lane
 * count.
 */
#define PARTIAL_SUM_COUNT 8

/* Lane i of the result is lane i ^ distance of x. */
#if VECTOR_BYTES
#define EXCHANGE_LANES_32(x, distance) \
	__builtin_shufflevector(       \
		x, x, LIST_LANES_32(LANE_INDEX_XOR, (distance) % LANES_32))
#define EXCHANGE_LANES_64(x, distance) \
	__builtin_shufflevector(       \
		x, x, LIST_LANES_64(LANE_INDEX_XOR, (distance) % LANES_64))
#else
#define EXCHANGE_LANES_32(x, distance) (x)
#define EXCHANGE_LANES_64(x, distance) (x)
#endif

/*
 * A loop over the lanes would compile to branches, which random values
 * mispredict.
 */
static __always_inline float get_max_lane_f32(kr_f32v x)
{
	if (LANES_32 > 8)
		x = kr_max_f32(x, EXCHANGE_LANES_32(x, 8));
	if (LANES_32 > 4)
		x = kr_max_f32(x, EXCHANGE_LANES_32(x, 4));
	if (LANES_32 > 2)
		x = kr_max_f32(x, EXCHANGE_LANES_32(x, 2));
	return GET_LANE(kr_max_f32(x, EXCHANGE_LANES_32(x, 1)), 0);
}

static __always_inline double get_max_lane_f64(kr_f64v x)
{
	if (LANES_64 > 4)
		x = kr_max_f64(x, EXCHANGE_LANES_64(x, 4));
	if (LANES_64 > 2)
		x = kr_max_f64(x, EXCHANGE_LANES_64(x, 2));
	return GET_LANE(kr_max_f64(x, EXCHANGE_LANES_64(x, 1)), 0);
}

static __always_inline bool are_all_bits_set(kr_s64v mask)
{
	return !any_less_u64((kr_u64v)mask, splat64(~0ULL));
}

static double find_max_f32(const float *values, size_t n, float min_valid)
{
	kr_f32v max = kr_splat_f32(min_valid);
	kr_s32v is_valid = (kr_s32v)splat32(~0U);

	for (size_t i = 0; i < n; i += LANES_32) {
		kr_f32v x = load_f32(values + i, n - i, min_valid);

		is_valid &= TO_MASK(x >= min_valid);
		max = kr_max_f32(x, max);
	}
	return are_all_bits_set((kr_s64v)is_valid) ? get_max_lane_f32(max) :
						     NAN;
}

static double find_max_f64(const double *values, size_t n, double min_valid)
{
	kr_f64v max = kr_splat_f64(min_valid);
	kr_s64v is_valid = (kr_s64v)splat64(~0ULL);

	for (size_t i = 0; i < n; i += LANES_64) {
		kr_f64v x = load_f64(values + i, n - i, min_valid);

		is_valid &= TO_MASK(x >= min_valid);
		max = kr_max_f64(x, max);
	}
	return are_all_bits_set(is_valid) ? get_max_lane_f64(max) : NAN;
}

/* Returns the largest of n values, or NaN if any is NaN or below min_valid. */
static double find_max(const void *values, size_t n, bool is_f64,
		       double min_valid)
{
	return is_f64 ? find_max_f64(values, n, min_valid) :
			find_max_f32(values, n, (float)min_valid);
}

static __always_inline double compute_weights(double *weights,
					      const struct keyrand_row *row,
					      size_t first, size_t count,
					      double max_value, bool is_logits)
{
	kr_f64v vector_sums[PARTIAL_SUM_COUNT / LANES_64] = {};
	const void *values = row->values;
	const bool is_f64 = row->is_f64;
	/* The logits are halved, because the difference of two can overflow. */
	const kr_f64v half = kr_splat_f64(0.5),
		      offset = kr_splat_f64(-max_value / 2);
	const double scale = 2 / row->temperature;
	double sums[PARTIAL_SUM_COUNT];

	for (size_t i = 0; i < count; i += PARTIAL_SUM_COUNT) {
		for_each_unrolled(v, PARTIAL_SUM_COUNT / LANES_64) {
			size_t index = i + (size_t)v * LANES_64;
			kr_f64v x = load_as_f64(values, is_f64,
						first + kr_min(index, count),
						first + count,
						is_logits ? -INFINITY : 0);

			if (is_logits)
				x = kr_exp_f64(kr_fma_f64(x, half, offset) *
					       scale);
			vector_sums[v] += x;
			__builtin_memcpy(weights + index, &x, sizeof(x));
		}
	}

	__builtin_memcpy(sums, vector_sums, sizeof(sums));
	return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
	       ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/*
 * Writes the weights of the block of outcomes that starts at index first, and
 * returns their sum. A logit's weight is exp((logit - max_value) /
 * temperature).
 */
static double compute_block_weights(double *weights,
				    const struct keyrand_row *row, size_t first,
				    double max_value)
{
	size_t count = kr_min(row->count - first, KR_ROW_BLOCK_COUNT);

	if (row->is_logits)
		return compute_weights(weights, row, first, count, max_value,
				       true);
	return compute_weights(weights, row, first, count, max_value, false);
}

#endif /* KR_CATEGORICAL_INL_H */
