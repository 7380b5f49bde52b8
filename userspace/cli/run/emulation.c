// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * An emulated device is an empty memory file. Its name holds the key, and its
 * offset is the position in the stream. The kernel thus implements dup(), lseek(),
 * poll(), inheritance and close(), and the tracer keeps no state for it.
 *
 * A process that opens one gets a second filter, which traps reads and fstat().
 * A read that bypasses this filter finds the file empty.
 */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/uio.h>

#include "error.h"
#include "run/emulation.h"
#include "run/memfd.h"
#include "run/memory.h"
#include "run/proc.h"

#define NAME_PREFIX "keyrand-run "
#define TARGET_PREFIX "/memfd:" NAME_PREFIX
/* The device that fstat() describes. */
#define MODEL_PATH "/dev/urandom"

bool is_emulated_device(struct task *task, int fd, struct keyrand_key *key)
{
	char target[PATH_MAX], *key_text = target + strlen(TARGET_PREFIX);

	if (!get_descriptor_target(task, fd, target) ||
	    strncmp(target, TARGET_PREFIX, strlen(TARGET_PREFIX)))
		return false;
	/* Remove the suffix " (deleted)". */
	*strchrnul(key_text, ' ') = '\0';
	return !keyrand_key_parse(key, key_text);
}

/* Loads the buffers of a read or write call. Returns their count or -errno. */
static long load_segments(struct task *task, struct iovec segments[IOV_MAX])
{
	const uint64_t address = task->arguments[1], count = task->arguments[2];
	const size_t len = count * sizeof(struct iovec);

	switch (task->syscall_number) {
	case SCMP_SYS(read):
	case SCMP_SYS(pread64):
	case SCMP_SYS(write):
	case SCMP_SYS(pwrite64):
		segments[0] = (struct iovec){ (void *)address, count };
		return 1;
	}
	if (count > IOV_MAX)
		return -EINVAL;
	if (read_memory(task, address, segments, len) != len)
		return -EFAULT;
	return count;
}

/* Returns the result of a read or, if is_read is false, of a discarded write. */
static long transfer_segments(struct task *task, struct keyrand_cursor *cursor,
			      bool is_read)
{
	const uint64_t start = MIN(cursor->position, KEYRAND_STREAM_BYTES);
	const size_t limit =
		MIN(MAX_TRANSFER_BYTES, KEYRAND_STREAM_BYTES - start);
	struct iovec segments[IOV_MAX];
	long segment_count = load_segments(task, segments), total = 0;

	for (long i = 0; i < segment_count; i++) {
		size_t len = MIN(segments[i].iov_len, limit - total);
		size_t count = len;

		if (is_read)
			count = write_stream(task,
					     (uintptr_t)segments[i].iov_base,
					     cursor, len);
		total += count;
		if (count < len)
			return total ?: -EFAULT;
	}
	return segment_count < 0 ? segment_count : total;
}

static void handle_read(struct task *task)
{
	const int fd = task->arguments[0];
	struct keyrand_cursor cursor;
	struct remote remote;
	uint64_t position;
	long result;
	int flags;

	if (!is_emulated_device(task, fd, &cursor.key) ||
	    !get_descriptor_state(task, fd, &position, &flags))
		return;
	cursor.position = position;
	result = transfer_segments(task, &cursor, true);
	remote = begin_remote_calls(task, true);
	CALL_REMOTE(&remote, SCMP_SYS(lseek), fd, cursor.position, SEEK_SET);
	end_remote_calls(&remote, result);
}

static void handle_pread(struct task *task)
{
	struct keyrand_cursor cursor = { .position = task->arguments[3] };
	const int64_t offset = cursor.position;

	if (offset == -1 && task->syscall_number == SCMP_SYS(preadv2))
		handle_read(task);
	else if (offset >= 0 &&
		 is_emulated_device(task, task->arguments[0], &cursor.key))
		skip_syscall(task, transfer_segments(task, &cursor, true));
}

static void handle_write(struct task *task)
{
	struct keyrand_cursor cursor = {};

	if (is_emulated_device(task, task->arguments[0], &cursor.key))
		skip_syscall(task, transfer_segments(task, &cursor, false));
}

/* After EINVAL, callers of the copying system calls use read() instead. */
static void handle_copy(struct task *task)
{
	const int index = task->syscall_number == SCMP_SYS(sendfile);
	struct keyrand_key key;

	if (is_emulated_device(task, task->arguments[index], &key))
		skip_syscall(task, -EINVAL);
}

/* Returns whether a stat call has an empty path and an emulated device's fd. */
static bool is_stat_of_device(struct task *task, uint64_t path_address)
{
	struct keyrand_key key;
	char path[1];

	return is_emulated_device(task, task->arguments[0], &key) &&
	       (!path_address ||
		read_string(task, path_address, path, sizeof(path)));
}

static void return_status(struct task *task, int result, uint64_t address,
			  const void *status, size_t size)
{
	if (result)
		result = -errno;
	else if (write_memory(task, address, status, size) != size)
		result = -EFAULT;
	skip_syscall(task, result);
}

static void handle_fstat(struct task *task)
{
	const bool has_path = task->syscall_number != SCMP_SYS(fstat);
	struct stat status;

	if (is_stat_of_device(task, has_path ? task->arguments[1] : 0))
		return_status(task, stat(MODEL_PATH, &status),
			      task->arguments[1 + has_path], &status,
			      sizeof(status));
}

static void handle_statx(struct task *task)
{
	struct statx status;

	if (is_stat_of_device(task, task->arguments[1]))
		return_status(task,
			      statx(AT_FDCWD, MODEL_PATH, 0, task->arguments[3],
				    &status),
			      task->arguments[4], &status, sizeof(status));
}

static const struct trap read_traps[] = {
	{ SCMP_SYS(read), .handle = handle_read },
	{ SCMP_SYS(readv), .handle = handle_read },
	{ SCMP_SYS(pread64), .handle = handle_pread },
	{ SCMP_SYS(preadv), .handle = handle_pread },
	{ SCMP_SYS(preadv2), .handle = handle_pread },
	{ SCMP_SYS(sendfile), .handle = handle_copy },
	{ SCMP_SYS(splice), .handle = handle_copy },
	{ SCMP_SYS(copy_file_range), .handle = handle_copy },
	{ SCMP_SYS(fstat), .handle = handle_fstat },
	{ SCMP_SYS(newfstatat), .handle = handle_fstat,
	  .condition = MASKED_EQUAL(3, AT_EMPTY_PATH, AT_EMPTY_PATH) },
	{ SCMP_SYS(statx), .handle = handle_statx,
	  .condition = MASKED_EQUAL(2, AT_EMPTY_PATH, AT_EMPTY_PATH) },
	{}
};

static const struct trap write_traps[] = {
	{ SCMP_SYS(write), .handle = handle_write },
	{ SCMP_SYS(writev), .handle = handle_write },
	{ SCMP_SYS(pwrite64), .handle = handle_write },
	{ SCMP_SYS(pwritev), .handle = handle_write },
	{ SCMP_SYS(pwritev2), .handle = handle_write },
	{}
};

const struct trap *find_emulation_trap(long number)
{
	return find_trap(read_traps, number) ?: find_trap(write_traps, number);
}

long open_emulated_device(struct remote *remote, const struct keyrand_key *key,
			  int flags)
{
	char name[sizeof(NAME_PREFIX) + KEYRAND_TEXT_MAX] = NAME_PREFIX;
	int result = install_remote_filter(remote, read_traps);

	if (!result && (flags & O_ACCMODE) == O_RDWR)
		result = install_remote_filter(remote, write_traps);
	if (result)
		return result;
	die_on_error(keyrand_key_format(key, name + strlen(NAME_PREFIX),
					KEYRAND_TEXT_MAX),
		     "run");
	return open_remote_memfd(remote, name, "", flags);
}
