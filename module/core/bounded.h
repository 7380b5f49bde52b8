/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reducing a 64-bit word to an unbiased integer below a bound, by rejection. */
#ifndef KR_BOUNDED_H
#define KR_BOUNDED_H

#include "platform.h"

/*
 * Returns 2^64 mod bound. Rejecting smaller words leaves a multiple of bound.
 */
static inline u64 kr_get_rejection_threshold(u64 bound)
{
	u64 threshold;

	div64_u64_rem(-bound, bound, &threshold);
	return threshold;
}

/* Stores word mod bound in *value, or returns false if word is rejected. */
static inline bool kr_reduce_bounded(u64 *value, u64 word, u64 bound)
{
	/* The threshold is below bound, so its division is rarely needed. */
	if (unlikely(word < bound) && word < kr_get_rejection_threshold(bound))
		return false;
	div64_u64_rem(word, bound, value);
	return true;
}

#endif /* KR_BOUNDED_H */
