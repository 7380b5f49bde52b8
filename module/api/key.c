// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The exported functions on keys. <keyrand/core.h> documents them. */
#include <linux/errno.h>
#include <linux/export.h>
#include <linux/random.h>

#include "../core/key.h"
#include "../core/stream.h"
#include "validate.h"

int keyrand_key_init(struct keyrand_key *key, u32 generator, u64 seed,
		     u64 stream)
{
	const struct keyrand_key result = {
		.generator = generator,
		.stream = stream,
		.key = { seed },
	};

	if (!key || !kr_key_is_valid(&result))
		return -EINVAL;
	*key = result;
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_key_init);

int keyrand_key_random(struct keyrand_key *key)
{
	return keyrand_key_init(key, KEYRAND_PHILOX4X32, get_random_u64(), 0);
}
EXPORT_SYMBOL_GPL(keyrand_key_random);

int keyrand_key_read(const struct keyrand_key *key, u64 position, void *buf,
		     size_t len)
{
	if (!kr_key_is_valid(key) || position > KEYRAND_STREAM_BYTES)
		return -EINVAL;
	if (!kr_stream_contains(position, len, 1))
		return -ENODATA;
	if (!kr_array_is_valid(buf, len, 1))
		return -EINVAL;
	kr_stream_read(key, position, buf, len);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_key_read);

int keyrand_key_child(const struct keyrand_key *key, u64 index,
		      struct keyrand_key *child)
{
	if (!kr_key_is_valid(key) || !child)
		return -EINVAL;
	kr_derive_children(key, index, child, 1);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_key_child);

int keyrand_key_split(const struct keyrand_key *key,
		      struct keyrand_key *children, size_t n)
{
	if (!kr_key_is_valid(key) ||
	    !kr_array_is_valid(children, n, sizeof(*children)))
		return -EINVAL;
	kr_derive_children(key, 0, children, n);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_key_split);

int keyrand_key_next(struct keyrand_key *key, struct keyrand_key *subkey)
{
	if (!kr_key_is_valid(key) || !subkey || subkey == key)
		return -EINVAL;
	kr_advance_key(key, subkey);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_key_next);

int keyrand_block(u32 generator, const void *key_words,
		  const void *counter_words, void *out)
{
	if (!kr_generator_exists(generator) || !key_words || !counter_words ||
	    !out)
		return -EINVAL;
	kr_compute_block(generator, key_words, counter_words, out);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_block);
