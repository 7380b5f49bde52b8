// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Words and bounded integers. keyrand_u32() and keyrand_u64() are inline. */
#include "../fill.h"
#include <core/bounded.h>

/*
 * The number of words that scalar code reduces each time that the SIMD loop
 * stops.
 */
#define SCALAR_ATTEMPTS 8

/* The integers from offset to offset + bound - 1. A bound of 0 means 2^64. */
struct range {
	u64 bound;
	u64 offset;
};

int keyrand_fill_u32(struct keyrand_rng *rng, uint32_t *out, size_t n)
{
	int err = kr_check_fill(KR_FILL(rng, out, n, 4));

	if (err)
		return err;
	err = kr_rng_read(rng, out, n * sizeof(*out), __func__);
	if (err)
		return err;
	for (size_t i = 0; KR_BIG_ENDIAN && i < n; i++)
		out[i] = kr_load_le32(&out[i]);
	return 0;
}

int keyrand_fill_u64(struct keyrand_rng *rng, uint64_t *out, size_t n)
{
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 8),
				   kr_get_transforms()->u64, KR_NO_PARAMS);
}

static size_t transform_range(const struct kr_chunk *chunk, const void *params)
{
	const struct range range = *(const struct range *)params;
	const bool swap_halves = chunk->swap_halves;
	const u64 *words = (const u64 *)chunk->words;
	const size_t n = chunk->n;
	u64 *out = chunk->out;
	size_t accepted = 0;

	for (size_t i = 0; i < n;) {
		if (range.bound) {
			size_t count = kr_get_transforms()->reduce_bounded(
				out + accepted, words + i, n - i, swap_halves,
				range.bound, range.offset);

			accepted += count;
			i += count;
		}
		for (size_t end = kr_min(i + SCALAR_ATTEMPTS, n); i < end;
		     i++) {
			u64 value = kr_load_u64(&words[i], swap_halves);

			if (!range.bound ||
			    kr_reduce_bounded(&value, value, range.bound))
				out[accepted++] = range.offset + value;
		}
	}
	return accepted;
}

/* Returns 0 if the draw failed. */
static __always_inline u64 draw_bounded(struct keyrand_rng *rng, u64 bound,
					const char *function_name)
{
	u64 word, value;

	do {
		if (!keyrand_rng_take(rng, &word, 8, function_name))
			return 0;
	} while (!kr_reduce_bounded(&value, word, bound));
	return value;
}

u64 keyrand_below(struct keyrand_rng *rng, u64 n)
{
	if (unlikely(!n)) {
		kr_rng_fail_draw(rng, kr_report_invalid(__func__,
							"n must not be 0"));
		return 0;
	}
	return draw_bounded(rng, n, __func__);
}

int keyrand_fill_below(struct keyrand_rng *rng, uint64_t *out, size_t n,
		       uint64_t bound)
{
	const struct range range = { .bound = bound };

	if (!bound)
		return kr_report_invalid(__func__, "bound must not be 0");
	return kr_fill_rejection(KR_FILL(rng, out, n, 8), transform_range,
				 &range);
}

static int check_range(s64 lo, s64 hi, const char *function_name)
{
	if (unlikely(lo > hi))
		return kr_report_invalid(function_name,
					 "lo (%lld) must not exceed hi (%lld)",
					 lo, hi);
	return 0;
}

int64_t keyrand_range(struct keyrand_rng *rng, int64_t lo, int64_t hi)
{
	const u64 bound = (u64)hi - (u64)lo + 1;
	const int err = check_range(lo, hi, __func__);
	u64 value = 0;

	if (err || !bound)
		kr_rng_draw_word(rng, err, &value, 8, __func__);
	else
		value = draw_bounded(rng, bound, __func__);
	return (int64_t)(lo + value);
}

int keyrand_fill_range(struct keyrand_rng *rng, int64_t *out, size_t n,
		       int64_t lo, int64_t hi)
{
	const struct range range = { .bound = (u64)hi - (u64)lo + 1,
				     .offset = lo };

	if (check_range(lo, hi, __func__))
		return -EINVAL;
	return kr_fill_rejection(KR_FILL(rng, out, n, 8), transform_range,
				 &range);
}
