// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The public functions on rngs, both local and attached to a device file. */
#include <unistd.h>

#include "device.h"
#include <core/key.h>
#include "rng.h"

/* Programs allocate the rng, and their inline draws access these fields. */
static_assert(sizeof(struct keyrand_rng) == 2416);
static_assert(offsetof(struct keyrand_rng, cached_bytes) == 0);
static_assert(offsetof(struct keyrand_rng, u64_rotate_bits) == 68);
static_assert(offsetof(struct keyrand_rng, cache) == 624);

static void set_cursor(struct keyrand_rng *rng, const struct keyrand_key *key,
		       u64 position)
{
	kr_cache_set_cursor(rng, key, position);
	/*
	 * No rng is ever at this position, so the lookahead buffer is invalid.
	 */
	rng->lookahead.position = ~0ULL;
}

/* Initialises a local rng on key or, if err is set, poisons it. Returns err. */
static int init_rng(struct keyrand_rng *rng, const struct keyrand_key *key,
		    int err)
{
	if (err)
		kr_cache_init_poisoned(rng, err);
	else
		set_cursor(rng, key, 0);
	rng->keep_going = 0;
	rng->attached = 0;
	rng->fd = -1;
	return err;
}

int keyrand_rng_init(struct keyrand_rng *rng, const struct keyrand_key *key)
{
	if (kr_check_pointer(rng, __func__))
		return -EINVAL;
	return init_rng(rng, key, kr_check_key(key, __func__));
}

int keyrand_rng_seed(struct keyrand_rng *rng, u64 seed)
{
	const struct keyrand_key key = {
		.generator = KEYRAND_PHILOX4X32,
		.key = { seed },
	};

	if (kr_check_pointer(rng, __func__))
		return -EINVAL;
	return init_rng(rng, &key, kr_check_generator(key.generator, __func__));
}

int keyrand_rng_init_child(struct keyrand_rng *rng,
			   const struct keyrand_key *key, u64 index)
{
	struct keyrand_key child;
	int err;

	if (kr_check_pointer(rng, __func__))
		return -EINVAL;
	err = kr_check_key(key, __func__);
	if (!err)
		kr_derive_children(key, index, &child, 1);
	return init_rng(rng, &child, err);
}

static int get_valid_device_cursor(int fd, struct keyrand_cursor *cursor,
				   const char *function_name)
{
	int err = kr_device_get_cursor(fd, cursor, function_name);

	return err ?: kr_check_cursor(cursor, function_name);
}

int keyrand_rng_attach(struct keyrand_rng *rng, int fd)
{
	struct keyrand_cursor cursor = {};
	int err;

	if (kr_check_pointer(rng, __func__))
		return -EINVAL;
	err = get_valid_device_cursor(fd, &cursor, __func__);
	if (init_rng(rng, &cursor.key, err))
		return err;
	rng->fd = fd;
	rng->attached = KR_FLAG_SET_MAGIC;
	return 0;
}

void keyrand_rng_keep_going(struct keyrand_rng *rng)
{
	if (rng)
		rng->keep_going = KR_FLAG_SET_MAGIC;
}

/* Handles the failure of a draw that returns a value instead of an error. */
void kr_rng_fail_draw(struct keyrand_rng *rng, int err)
{
	kr_cache_poison(rng, err);
	if (rng->keep_going != KR_FLAG_SET_MAGIC)
		kr_abort_with_message();
}

int keyrand_rng_error(const struct keyrand_rng *rng)
{
	return kr_check_pointer(rng, __func__) ?: kr_cache_get_error(rng);
}

static __cold int report_poisoned_rng(const struct keyrand_rng *rng,
				      const char *function_name)
{
	if (!rng->error)
		return kr_report_error(
			-EBADFD, function_name,
			"rng is not initialised; call keyrand_rng_seed()");
	return kr_report_error(
		-EBADFD, function_name,
		"rng is poisoned by error %d; call keyrand_rng_restore() or keyrand_rng_seed()",
		rng->error);
}

static inline int check_rng(const struct keyrand_rng *rng,
			    const char *function_name)
{
	if (kr_check_pointer(rng, function_name))
		return -EINVAL;
	if (unlikely(kr_cache_get_error(rng)))
		return report_poisoned_rng(rng, function_name);
	return 0;
}

int keyrand_rng_freeze(const struct keyrand_rng *rng,
		       struct keyrand_cursor *cursor)
{
	int err = check_rng(rng, __func__);

	if (err)
		return err;
	if (kr_check_pointer(cursor, __func__))
		return -EINVAL;
	if (kr_rng_is_attached(rng))
		return kr_device_get_cursor(rng->fd, cursor, __func__);
	kr_cache_get_cursor(rng, cursor);
	return 0;
}

int keyrand_rng_restore(struct keyrand_rng *rng,
			const struct keyrand_cursor *cursor)
{
	if (kr_check_pointer(rng, __func__) ||
	    kr_check_cursor(cursor, __func__))
		return -EINVAL;
	if (kr_rng_is_attached(rng)) {
		int err = kr_device_set_cursor(rng->fd, cursor, __func__);

		if (err)
			return err;
	}
	set_cursor(rng, &cursor->key, cursor->position);
	return 0;
}

int keyrand_rng_seek(struct keyrand_rng *rng, u64 position)
{
	int err = check_rng(rng, __func__);

	if (err)
		return err;
	if (kr_check_stream_range(position, 0, 1, __func__))
		return -EINVAL;
	if (kr_rng_is_attached(rng))
		return kr_device_seek(rng->fd, (s64)position, SEEK_SET, NULL,
				      __func__);
	kr_cache_seek(rng, position);
	return 0;
}

int keyrand_rng_skip(struct keyrand_rng *rng, u64 bytes)
{
	int err = kr_rng_prepare_read(rng, bytes, 1, __func__);

	if (err)
		return err;
	if (kr_rng_is_attached(rng))
		return kr_device_seek(rng->fd, (s64)bytes, SEEK_CUR, NULL,
				      __func__);
	kr_cache_skip(rng, bytes);
	return 0;
}

/* Another holder of the open file may have changed its key or position. */
static noinline int sync_cursor_from_device(struct keyrand_rng *rng,
					    const char *function_name)
{
	struct keyrand_cursor cursor;
	int err = get_valid_device_cursor(rng->fd, &cursor, function_name);

	if (err)
		return err;
	set_cursor(rng, &cursor.key, cursor.position);
	return 0;
}

/*
 * Updates an attached rng's cursor, and checks n values against the stream's
 * end.
 */
static inline int update_and_check_range(struct keyrand_rng *rng, u64 n,
					 size_t width,
					 const char *function_name)
{
	int err = check_rng(rng, function_name);

	if (!err && kr_rng_is_attached(rng))
		err = sync_cursor_from_device(rng, function_name);
	if (err)
		return err;
	return kr_check_stream_range(kr_cache_get_position(rng), n, width,
				     function_name);
}

/*
 * Precedes the first read of a public function that returns an error code. It
 * checks that n values of width bytes each can be drawn, and consumes nothing.
 */
int kr_rng_prepare_read(struct keyrand_rng *rng, u64 n, size_t width,
			const char *function_name)
{
	int err = update_and_check_range(rng, n, width, function_name);

	if (err || !n || !kr_rng_is_attached(rng))
		return err;
	/* A node can be shorter than its stream. */
	return kr_device_check_length(
		rng->fd, kr_cache_get_position(rng) + n * width, function_name);
}

bool keyrand_rng_refill(struct keyrand_rng *rng, size_t len,
			const char *function_name)
{
	int err = update_and_check_range(rng, len, 1, function_name);

	if (!err && kr_rng_is_attached(rng))
		err = kr_device_read(rng->fd, kr_cache_reserve(rng, len), len,
				     function_name);
	else if (!err)
		kr_cache_refill(rng, len);

	if (err)
		kr_rng_fail_draw(rng, err);
	return !err;
}

/*
 * Consumes len bytes, after kr_rng_prepare_read(). Part of the caller's output
 * may already have been written, so a failure poisons the rng.
 */
int kr_rng_read(struct keyrand_rng *rng, void *buf, size_t len,
		const char *function_name)
{
	int err;

	if (len && len <= rng->cached_bytes) {
		const u8 *cached = kr_cache_peek(rng);

		kr_cache_consume(rng, len);
		memcpy(buf, cached, len);
		return 0;
	}

	if (kr_rng_is_attached(rng)) {
		err = kr_device_read(rng->fd, buf, len, function_name);
	} else {
		/*
		 * Rejection sampling can read more than was checked at first.
		 */
		err = kr_check_stream_range(kr_cache_get_position(rng), len, 1,
					    function_name);
		if (!err)
			kr_cache_read(rng, buf, len);
	}
	if (err)
		kr_cache_poison(rng, err);
	return err;
}

int keyrand_bytes(struct keyrand_rng *rng, void *buf, size_t len)
{
	int err = kr_rng_prepare_read(rng, len, 1, __func__);

	if (err)
		return err;
	if (kr_check_array(buf, len, 1, "buf", __func__))
		return -EINVAL;
	return kr_rng_read(rng, buf, len, __func__);
}
