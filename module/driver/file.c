// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The file operations of /dev/keyrand and of the nodes. */
#include <linux/major.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include <keyrand/core.h>

#include "../core/key.h"
#include "driver.h"

static int kr_open(struct inode *inode, struct file *file)
{
	struct kr_file_state *state =
		kzalloc(sizeof(*state), GFP_KERNEL_ACCOUNT);
	int err;

	if (!state)
		return -ENOMEM;

	seqlock_init(&state->lock);
	state->length = KEYRAND_STREAM_BYTES;
	if (imajor(inode) == MISC_MAJOR)
		err = keyrand_key_random(&state->key);
	else
		err = kr_node_open(iminor(inode), state);
	if (err) {
		kfree(state);
		return err;
	}

	file->private_data = state;
	/*
	 * Without FMODE_ATOMIC_POS, the VFS would not lock a device's position.
	 */
	file->f_mode |= FMODE_ATOMIC_POS | FMODE_NOWAIT;
	return 0;
}

static int kr_release(struct inode *inode, struct file *file)
{
	kfree(file->private_data);
	return 0;
}

static loff_t kr_llseek(struct file *file, loff_t offset, int whence)
{
	struct kr_file_state *state = file->private_data;

	return fixed_size_llseek(file, offset, whence, state->length);
}

/* epoll_ctl() rejects a file that has no poll operation. */
static __poll_t kr_poll(struct file *file, poll_table *wait)
{
	return EPOLLIN | EPOLLRDNORM;
}

static void kr_show_fdinfo(struct seq_file *out, struct file *file)
{
	char text[KR_KEY_TEXT_SIZE];
	struct keyrand_key key;

	kr_get_file_key(file, &key);
	kr_format_key(&key, text);
	seq_printf(out, "keyrand-key:\t%s\n", text);
}

const struct file_operations kr_fops = {
	.owner = THIS_MODULE,
	.open = kr_open,
	.release = kr_release,
	.llseek = kr_llseek,
	.read_iter = kr_read_iter,
	.splice_read = copy_splice_read,
	.poll = kr_poll,
	.unlocked_ioctl = kr_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.show_fdinfo = kr_show_fdinfo,
};
