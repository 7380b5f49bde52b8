// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The exported functions on rngs. <keyrand/core.h> documents them. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/bug.h>
#include <linux/errno.h>
#include <linux/export.h>

#include "../core/bounded.h"
#include "../core/cache.h"
#include "../core/shuffle.h"
#include "../core/stream.h"
#include "validate.h"

/* The number of swap indices that a shuffle holds on the stack. */
#define SHUFFLE_BATCH 8

int keyrand_rng_error(const struct keyrand_rng *rng)
{
	return rng ? kr_cache_get_error(rng) : -EINVAL;
}
EXPORT_SYMBOL_GPL(keyrand_rng_error);

static int check_rng(const struct keyrand_rng *rng)
{
	if (!rng)
		return -EINVAL;
	return kr_cache_get_error(rng) ? -EBADFD : 0;
}

/* Checks that n values of width bytes each can be drawn. */
static int check_available(const struct keyrand_rng *rng, u64 n, size_t width)
{
	int err = check_rng(rng);

	if (err)
		return err;
	if (!kr_stream_contains(kr_cache_get_position(rng), n, width))
		return -ENODATA;
	return 0;
}

/* Reports the failure of a draw that returns a value instead of an error. */
static void fail_draw(struct keyrand_rng *rng, int err,
		      const char *function_name)
{
	kr_cache_poison(rng, err);
	WARN_ONCE(1, pr_fmt("%s failed with error %d; the rng is poisoned\n"),
		  function_name, rng->error);
}

int keyrand_rng_init(struct keyrand_rng *rng, const struct keyrand_key *key)
{
	if (!rng)
		return -EINVAL;
	if (!kr_key_is_valid(key)) {
		kr_cache_init_poisoned(rng, -EINVAL);
		return -EINVAL;
	}
	kr_cache_set_cursor(rng, key, 0);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_rng_init);

int keyrand_rng_seed(struct keyrand_rng *rng, u64 seed)
{
	const struct keyrand_key key = {
		.generator = KEYRAND_PHILOX4X32,
		.key = { seed },
	};

	return keyrand_rng_init(rng, &key);
}
EXPORT_SYMBOL_GPL(keyrand_rng_seed);

int keyrand_rng_init_child(struct keyrand_rng *rng,
			   const struct keyrand_key *key, u64 index)
{
	struct keyrand_key child;
	int err = keyrand_key_child(key, index, &child);

	return keyrand_rng_init(rng, err ? NULL : &child);
}
EXPORT_SYMBOL_GPL(keyrand_rng_init_child);

int keyrand_rng_freeze(const struct keyrand_rng *rng,
		       struct keyrand_cursor *cursor)
{
	int err = check_rng(rng);

	if (err)
		return err;
	if (!cursor)
		return -EINVAL;
	kr_cache_get_cursor(rng, cursor);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_rng_freeze);

int keyrand_rng_restore(struct keyrand_rng *rng,
			const struct keyrand_cursor *cursor)
{
	if (!rng || !cursor || !kr_key_is_valid(&cursor->key) ||
	    cursor->position > KEYRAND_STREAM_BYTES)
		return -EINVAL;
	kr_cache_set_cursor(rng, &cursor->key, cursor->position);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_rng_restore);

int keyrand_rng_seek(struct keyrand_rng *rng, u64 position)
{
	int err = check_rng(rng);

	if (err)
		return err;
	if (position > KEYRAND_STREAM_BYTES)
		return -EINVAL;
	kr_cache_seek(rng, position);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_rng_seek);

int keyrand_rng_skip(struct keyrand_rng *rng, u64 bytes)
{
	int err = check_available(rng, bytes, 1);

	if (err)
		return err;
	kr_cache_skip(rng, bytes);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_rng_skip);

bool keyrand_rng_refill(struct keyrand_rng *rng, size_t len,
			const char *function_name)
{
	int err = check_available(rng, len, 1);

	if (err) {
		fail_draw(rng, err, function_name);
		return false;
	}
	kr_cache_refill(rng, len);
	return true;
}
EXPORT_SYMBOL_GPL(keyrand_rng_refill);

int keyrand_bytes(struct keyrand_rng *rng, void *buf, size_t len)
{
	int err = check_available(rng, len, 1);

	if (err)
		return err;
	if (!kr_array_is_valid(buf, len, 1))
		return -EINVAL;
	kr_cache_read(rng, buf, len);
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_bytes);

u64 keyrand_below(struct keyrand_rng *rng, u64 n)
{
	u64 word, value;

	if (unlikely(!n)) {
		fail_draw(rng, -EINVAL, __func__);
		return 0;
	}
	do {
		if (!keyrand_rng_take(rng, &word, sizeof(word), __func__))
			return 0;
	} while (!kr_reduce_bounded(&value, word, n));
	return value;
}
EXPORT_SYMBOL_GPL(keyrand_below);

int keyrand_shuffle(struct keyrand_rng *rng, void *base, size_t n, size_t size)
{
	u64 indices[SHUFFLE_BATCH];
	int err;

	if (!size || !kr_array_is_valid(base, n, size))
		return -EINVAL;
	err = check_available(rng, n ? n - 1 : 0, sizeof(u64));
	if (err)
		return err;

	while (n > 1) {
		/* Each of the n - 1 swaps consumes at least one word. */
		size_t count = min_t(size_t, n - 1, SHUFFLE_BATCH);

		/* Rejected words can exhaust the stream despite the check. */
		err = keyrand_bytes(rng, indices, count * sizeof(u64));
		if (err) {
			kr_cache_poison(rng, err);
			return err;
		}
		count = kr_reduce_shuffle_indices(indices, count,
						  rng->u64_rotate_bits, n);
		kr_swap_batch(base, n, size, indices, count);
		n -= count;
	}
	return 0;
}
EXPORT_SYMBOL_GPL(keyrand_shuffle);
