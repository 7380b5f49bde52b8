// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The ioctls. Each copies its argument in once, and checks it before acting. */
#include <linux/capability.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "../api/validate.h"
#include "../core/mlx_layout.h"
#include "../core/stream.h"
#include "driver.h"

/* No padding, and one layout for 32-bit and 64-bit callers. */
static_assert(sizeof(struct keyrand_key) == 48);
static_assert(sizeof(struct keyrand_cursor) == 56);
static_assert(sizeof(struct keyrand_seek) == 16);
static_assert(sizeof(struct keyrand_split) == 24);
static_assert(sizeof(struct keyrand_array) == 16);
static_assert(sizeof(struct keyrand_node) == 88);
static_assert(sizeof(struct keyrand_info) == 32);

static int get_info(struct keyrand_info __user *arg)
{
	struct keyrand_info info = {
		.generators = GENMASK(KR_GENERATOR_ID_LIMIT - 1, 1),
	};

	strscpy(info.backend, kr_get_backend()->name, sizeof(info.backend));
	return copy_to_user(arg, &info, sizeof(info)) ? -EFAULT : 0;
}

static int get_cursor(struct file *file, struct keyrand_cursor __user *arg)
{
	struct keyrand_cursor cursor;

	if (mutex_lock_killable(&file->f_pos_lock))
		return -EINTR;
	kr_get_file_key(file, &cursor.key);
	cursor.position = file->f_pos;
	mutex_unlock(&file->f_pos_lock);

	return copy_to_user(arg, &cursor, sizeof(cursor)) ? -EFAULT : 0;
}

/*
 * A cursor starts with its key, so SET_KEY copies in a cursor with position 0.
 */
static int set_cursor(struct file *file, const void __user *arg, size_t size)
{
	struct kr_file_state *state = file->private_data;
	struct keyrand_cursor cursor = {};

	if (copy_from_user(&cursor, arg, size))
		return -EFAULT;
	if (!kr_key_is_valid(&cursor.key))
		return -EINVAL;
	if (state->is_node &&
	    (size != sizeof(cursor) ||
	     memcmp(&cursor.key, &state->key, sizeof(cursor.key))))
		return -EPERM;
	if (cursor.position > state->length)
		return -EINVAL;

	if (mutex_lock_killable(&file->f_pos_lock))
		return -EINTR;
	if (!state->is_node) {
		write_seqlock(&state->lock);
		state->key = cursor.key;
		write_sequnlock(&state->lock);
	}
	vfs_setpos(file, cursor.position, state->length);
	mutex_unlock(&file->f_pos_lock);
	return 0;
}

static int seek_file(struct file *file, struct keyrand_seek __user *arg)
{
	struct keyrand_seek request;
	loff_t old_position;
	int err = 0;

	if (copy_from_user(&request, arg, sizeof(request)))
		return -EFAULT;
	if (request.reserved)
		return -EINVAL;

	if (mutex_lock_killable(&file->f_pos_lock))
		return -EINTR;
	old_position = file->f_pos;
	request.offset = vfs_llseek(file, request.offset, request.whence);
	if (request.offset < 0) {
		err = request.offset;
	} else if (copy_to_user(arg, &request, sizeof(request))) {
		vfs_llseek(file, old_position, SEEK_SET);
		err = -EFAULT;
	}
	mutex_unlock(&file->f_pos_lock);
	return err;
}

/* A 32-bit kernel must reject an address or a length that it would truncate. */
static bool user_array_is_valid(u64 address, u64 len)
{
	return !len || ((uintptr_t)address == address && (size_t)len == len &&
			access_ok(u64_to_user_ptr(address), len));
}

/*
 * Copies a chunk to an offset in the user's array, whose address is *context.
 */
static int copy_chunk_to_user(void *context, u64 offset, u8 *chunk, size_t len)
{
	const u64 *address = context;

	if (copy_to_user(u64_to_user_ptr(*address + offset), chunk, len))
		return -EFAULT;
	return kr_resched_and_check_signal();
}

static int split_key(struct file *file, const struct keyrand_split __user *arg)
{
	const size_t keys_per_chunk =
		KR_BOUNCE_BYTES / sizeof(struct keyrand_key);
	struct keyrand_key key, *children;
	struct keyrand_split request;
	int err = 0;

	if (copy_from_user(&request, arg, sizeof(request)))
		return -EFAULT;
	if (!request.count)
		return 0;
	if (request.count > KEYRAND_SPLIT_MAX ||
	    request.count - 1 > U64_MAX - request.first)
		return -EINVAL;
	if (!user_array_is_valid(request.keys, request.count * sizeof(key)))
		return -EFAULT;

	children = kmalloc(KR_BOUNCE_BYTES, GFP_KERNEL);
	if (!children)
		return -ENOMEM;

	kr_get_file_key(file, &key);
	for (u64 done = 0; done < request.count && !err;
	     done += keys_per_chunk) {
		size_t count = min_t(u64, request.count - done, keys_per_chunk);

		kr_derive_children(&key, request.first + done, children, count);
		err = copy_chunk_to_user(&request.keys, done * sizeof(key),
					 (u8 *)children, count * sizeof(key));
	}
	kfree(children);
	return err;
}

static int get_mlx_bits(struct file *file,
			const struct keyrand_array __user *arg)
{
	struct keyrand_array request;
	struct kr_mlx_iterator iterator = {
		.scratch_len = KR_BOUNCE_BYTES,
		.chunk_fn = copy_chunk_to_user,
		.context = &request.data,
	};
	struct keyrand_key key;
	int err;

	if (copy_from_user(&request, arg, sizeof(request)))
		return -EFAULT;
	kr_get_file_key(file, &key);
	if (!kr_mlx_key_is_valid(&key) ||
	    !kr_mlx_size_is_valid(request.length, 1))
		return -EINVAL;
	if (!user_array_is_valid(request.data, request.length))
		return -EFAULT;

	iterator.key = key.key[0];
	iterator.len = request.length;
	iterator.scratch = kmalloc(iterator.scratch_len, GFP_KERNEL);
	if (!iterator.scratch)
		return -ENOMEM;
	err = kr_mlx_iterate_chunks(&iterator, 0);
	kfree(iterator.scratch);
	return err;
}

static int add_node(const struct keyrand_node __user *arg)
{
	struct keyrand_node request;

	if (!capable(CAP_SYS_ADMIN))
		return -EPERM;
	if (copy_from_user(&request, arg, sizeof(request)))
		return -EFAULT;
	return kr_node_add(&request);
}

static int remove_node(const char __user *arg)
{
	char name[KEYRAND_NAME_SIZE];

	if (!capable(CAP_SYS_ADMIN))
		return -EPERM;
	if (copy_from_user(name, arg, sizeof(name)))
		return -EFAULT;
	return kr_node_remove(name);
}

long kr_ioctl(struct file *file, unsigned int command, unsigned long arg)
{
	void __user *pointer = (void __user *)arg;

	switch (command) {
	case KEYRAND_IOC_INFO:
		return get_info(pointer);
	case KEYRAND_IOC_SET_KEY:
		return set_cursor(file, pointer, sizeof(struct keyrand_key));
	case KEYRAND_IOC_GET_CURSOR:
		return get_cursor(file, pointer);
	case KEYRAND_IOC_SET_CURSOR:
		return set_cursor(file, pointer, sizeof(struct keyrand_cursor));
	case KEYRAND_IOC_SEEK:
		return seek_file(file, pointer);
	case KEYRAND_IOC_SPLIT:
		return split_key(file, pointer);
	case KEYRAND_IOC_MLX_BITS:
		return get_mlx_bits(file, pointer);
	case KEYRAND_IOC_NODE_ADD:
		return add_node(pointer);
	case KEYRAND_IOC_NODE_REMOVE:
		return remove_node(pointer);
	default:
		return -ENOTTY;
	}
}
