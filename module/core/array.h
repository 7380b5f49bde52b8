/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The size limit of an array argument. */
#ifndef KR_ARRAY_H
#define KR_ARRAY_H

#include "platform.h"

/* Whether n elements of the given size could be one object in memory. */
static inline bool kr_array_size_is_valid(u64 n, size_t size)
{
	size_t bytes;

	return !__builtin_mul_overflow(n, size, &bytes) &&
	       bytes <= SIZE_MAX / 2;
}

#endif /* KR_ARRAY_H */
