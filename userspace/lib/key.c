// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The public functions on keys. <keyrand/core.h> documents them. */
#include <core/key.h>
#include "seed.h"
#include "validate.h"

int keyrand_key_init(struct keyrand_key *key, u32 generator, u64 seed,
		     u64 stream)
{
	const struct keyrand_key result = {
		.generator = generator,
		.stream = stream,
		.key = { seed },
	};

	if (kr_check_pointer(key, __func__) || kr_check_key(&result, __func__))
		return -EINVAL;
	*key = result;
	return 0;
}

int keyrand_key_random(struct keyrand_key *key)
{
	u64 seed = 0;
	int err;

	if (kr_check_pointer(key, __func__) ||
	    kr_check_generator(KEYRAND_PHILOX4X32, __func__))
		return -EINVAL;
	err = kr_get_random_seed(&seed, __func__);
	if (err)
		return err;
	return keyrand_key_init(key, KEYRAND_PHILOX4X32, seed, 0);
}

int keyrand_key_read(const struct keyrand_key *key, u64 position, void *buf,
		     size_t len)
{
	int err;

	if (kr_check_key(key, __func__))
		return -EINVAL;
	err = kr_check_stream_range(position, len, 1, __func__);
	if (err)
		return err;
	if (kr_check_array(buf, len, 1, "buf", __func__))
		return -EINVAL;
	kr_stream_read(key, position, buf, len);
	return 0;
}

int keyrand_key_child(const struct keyrand_key *key, u64 index,
		      struct keyrand_key *child)
{
	if (kr_check_key(key, __func__) || kr_check_pointer(child, __func__))
		return -EINVAL;
	kr_derive_children(key, index, child, 1);
	return 0;
}

int keyrand_key_split(const struct keyrand_key *key,
		      struct keyrand_key *children, size_t n)
{
	if (kr_check_key(key, __func__) ||
	    kr_check_array(children, n, sizeof(*children), "children",
			   __func__))
		return -EINVAL;
	kr_derive_children(key, 0, children, n);
	return 0;
}

int keyrand_key_next(struct keyrand_key *key, struct keyrand_key *subkey)
{
	if (kr_check_key(key, __func__) || kr_check_pointer(subkey, __func__))
		return -EINVAL;
	if (subkey == key)
		return kr_report_invalid(
			__func__, "subkey must not be the same object as key");
	kr_advance_key(key, subkey);
	return 0;
}

int keyrand_block(u32 generator, const void *key_words,
		  const void *counter_words, void *out)
{
	if (kr_check_generator(generator, __func__) ||
	    kr_check_pointer(key_words, __func__) ||
	    kr_check_pointer(counter_words, __func__) ||
	    kr_check_pointer(out, __func__))
		return -EINVAL;
	kr_compute_block(generator, key_words, counter_words, out);
	return 0;
}
