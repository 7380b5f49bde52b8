/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The state of an open file.
 *
 * An open file has a key, and its file position is the position in that key's
 * stream. The VFS holds f_pos_lock around read(), readv() and lseek(), and the
 * ioctls that access the position take it too. pread() does not, so every
 * reader works on a copy of the key, taken under a seqlock.
 */
#ifndef KR_DRIVER_STATE_H
#define KR_DRIVER_STATE_H

#include <linux/fs.h>
#include <linux/keyrand.h>
#include <linux/seqlock.h>

/**
 * struct kr_file_state - the private data of an open /dev/keyrand or node
 * @lock: protects @key; writers also hold the file's f_pos_lock
 * @key: selects the stream
 * @length: the size of the file in bytes
 * @is_node: the file is a node, whose key cannot be changed
 */
struct kr_file_state {
	seqlock_t lock;
	struct keyrand_key key;
	u64 length;
	bool is_node;
};

static inline void kr_get_file_key(struct file *file, struct keyrand_key *key)
{
	struct kr_file_state *state = file->private_data;
	unsigned int sequence;

	do {
		sequence = read_seqbegin(&state->lock);
		*key = state->key;
	} while (read_seqretry(&state->lock, sequence));
}

#endif /* KR_DRIVER_STATE_H */
