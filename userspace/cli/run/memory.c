// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* /proc/TID/mem would write to read-only pages, where a task expects EFAULT. */
#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <sys/uio.h>

#include "buffer.h"
#include "error.h"
#include "run/memory.h"

/* Most strings are shorter, and a small read rarely pins a second page. */
#define STRING_CHUNK_BYTES 256

static size_t transfer_bytes(typeof(process_vm_readv) *transfer,
			     struct task *task, uint64_t address, void *data,
			     size_t len)
{
	struct iovec local = { data, len }, remote = { (void *)address, len };
	ssize_t result = transfer(task->tid, &local, 1, &remote, 1, 0);

	if (result < 0 && errno != EFAULT && errno != ESRCH)
		reject_task(task, "cannot access its memory: %m");
	return MAX(result, 0);
}

size_t read_memory(struct task *task, uint64_t address, void *data, size_t len)
{
	return transfer_bytes(process_vm_readv, task, address, data, len);
}

size_t write_memory(struct task *task, uint64_t address, const void *data,
		    size_t len)
{
	return transfer_bytes(process_vm_writev, task, address, (void *)data,
			      len);
}

size_t write_stream(struct task *task, uint64_t address,
		    struct keyrand_cursor *cursor, size_t len)
{
	static char buffer[BUFFER_BYTES];
	size_t total = 0;

	while (total < len) {
		size_t chunk_len = MIN(len - total, sizeof(buffer)), count;

		die_on_error(keyrand_key_read(&cursor->key, cursor->position,
					      buffer, chunk_len),
			     "run");
		count = write_memory(task, address + total, buffer, chunk_len);
		cursor->position += count;
		total += count;
		if (count < chunk_len)
			break;
	}
	return total;
}

bool read_string(struct task *task, uint64_t address, char *text, size_t size)
{
	size_t total = 0, count;

	do {
		count = read_memory(task, address + total, text + total,
				    MIN(size - total, STRING_CHUNK_BYTES));
		if (memchr(text + total, '\0', count))
			return true;
		total += count;
	} while (count);
	return false;
}
