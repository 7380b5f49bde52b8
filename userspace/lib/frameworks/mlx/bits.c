// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* MLX's keys, and its arrays of raw bits. */
#include "../../validate.h"
#include <core/mlx_layout.h>
#include "thread_state.h"

int keyrand_mlx_key(struct keyrand_key *key, uint64_t seed)
{
	if (kr_check_pointer(key, __func__) ||
	    kr_check_generator(KEYRAND_THREEFRY2X32, __func__))
		return -EINVAL;
	return keyrand_key_init(key, KEYRAND_THREEFRY2X32, seed, 0);
}

int keyrand_mlx_split(const struct keyrand_key *key,
		      struct keyrand_key *children, size_t n)
{
	u64 key_word;
	int err;

	if (kr_check_array(children, n, sizeof(*children), "children",
			   __func__))
		return -EINVAL;
	err = kr_mlx_resolve_key(&key_word, key, n, sizeof(u64), __func__);
	if (err)
		return err;
	kr_mlx_derive_children(key_word, children, n);
	return 0;
}

static int generate_bits(const struct keyrand_key *key, void *array, size_t n,
			 size_t width, const char *array_name,
			 const char *function_name)
{
	u64 key_word;
	int err;

	if (kr_check_array(array, n, width, array_name, function_name))
		return -EINVAL;
	err = kr_mlx_resolve_key(&key_word, key, n, width, function_name);
	if (err)
		return err;
	kr_mlx_generate_bits(key_word, array, n * width);
	return 0;
}

int keyrand_mlx_bits(const struct keyrand_key *key, void *buf, size_t len)
{
	return generate_bits(key, buf, len, 1, "buf", __func__);
}

int keyrand_mlx_bits_array(const struct keyrand_key *key, void *out, size_t n,
			   size_t width)
{
	int err;

	if (width != 1 && width != 2 && width != 4)
		return kr_report_invalid(
			__func__, "width must be 1, 2 or 4, got %zu", width);
	err = generate_bits(key, out, n, width, "out", __func__);
	if (err)
		return err;

	for (size_t i = 0; KR_BIG_ENDIAN && i < n; i++) {
		if (width == 2)
			__le16_to_cpus((u16 *)out + i);
		else if (width == 4)
			__le32_to_cpus((u32 *)out + i);
	}
	return 0;
}
