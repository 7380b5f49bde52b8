/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The SIMD functions for 64-bit words and bounded integers. */
#ifndef KR_INTEGER_INL_H
#define KR_INTEGER_INL_H

#include "../simd/loop.h"
#include <core/bounded.h>

static __always_inline kr_u64v sample_u64(kr_u64v word, int,
					  const struct no_params *)
{
	return word;
}

DEFINE_TRANSFORM(transform_u64, LANES_64, load_u64, skip_first_stage,
		 sample_u64, struct no_params)

/*
 * Writes offset plus the result of kr_reduce_bounded() for up to n words,
 * without a division for each. It stops before a partial vector, or one with a
 * rejected word, and returns the number of words reduced.
 */
static size_t reduce_bounded(u64 *out, const u64 *words, size_t n,
			     bool swap_halves, u64 bound, u64 offset)
{
	const kr_u64v threshold = splat64(kr_get_rejection_threshold(bound));
	const kr_u64v reciprocal = splat64(~0ULL / bound);
	size_t i = 0;

	for (; i + LANES_64 <= n; i += LANES_64) {
		kr_u64v x = load_u64(words + i, swap_halves), unused;

		if (unlikely(any_less_u64(x, threshold)))
			break;
		/*
		 * The reciprocal is rounded down, so the quotient may be 1 too
		 * low.
		 */
		x -= multiply_wide(x, reciprocal, &unused) * bound;
		x += offset - (bound & (kr_u64v)(kr_s64v)TO_MASK(x >= bound));
		__builtin_memcpy(out + i, &x, sizeof(x));
	}
	return i;
}

#endif /* KR_INTEGER_INL_H */
