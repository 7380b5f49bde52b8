/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Argument checks for the exported functions and the ioctls. */
#ifndef KR_API_VALIDATE_H
#define KR_API_VALIDATE_H

#include <keyrand/core.h>

#include "../core/array.h"
#include "../core/key.h"

static inline bool kr_key_is_valid(const struct keyrand_key *key)
{
	return key && kr_validate_key(key) == KR_KEY_VALID;
}

static inline bool kr_mlx_key_is_valid(const struct keyrand_key *key)
{
	return kr_key_is_valid(key) && key->generator == KEYRAND_THREEFRY2X32;
}

/* An empty array may be NULL. */
static inline bool kr_array_is_valid(const void *array, size_t n, size_t size)
{
	return (array || !n) && kr_array_size_is_valid(n, size);
}

#endif /* KR_API_VALIDATE_H */
