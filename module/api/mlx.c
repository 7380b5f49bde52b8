// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The exported functions for MLX's layout. <keyrand/core.h> documents them. */
#include <linux/errno.h>
#include <linux/export.h>

#include "../core/mlx_layout.h"
#include "validate.h"

int keyrand_mlx_bits(const struct keyrand_key *key, void *buf, size_t len)
{
	if (!kr_mlx_key_is_valid(key) || !kr_array_is_valid(buf, len, 1) ||
	    !kr_mlx_size_is_valid(len, 1))
		return -EINVAL;
	kr_mlx_generate_bits(key->key[0], buf, len);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_mlx_bits);

int keyrand_mlx_split(const struct keyrand_key *key,
		      struct keyrand_key *children, size_t n)
{
	if (!kr_mlx_key_is_valid(key) ||
	    !kr_array_is_valid(children, n, sizeof(*children)) ||
	    !kr_mlx_size_is_valid(n, sizeof(u64)))
		return -EINVAL;
	kr_mlx_derive_children(key->key[0], children, n);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_mlx_split);
