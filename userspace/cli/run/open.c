// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The task's own call resolves the path and checks the flags and the permissions.
 * If it has opened a source of randomness, the task closes that descriptor, and
 * opens a replacement before the call returns.
 */
#include <fcntl.h>
#include <linux/major.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>

#include "error.h"
#include "run/emulation.h"
#include "run/memfd.h"
#include "run/memory.h"
#include "run/open.h"
#include "run/proc.h"

#define RANDOM_MINOR 8
#define URANDOM_MINOR 9
#define URANDOM_PATH "/dev/urandom"
/* The path of the UUID file below any mount point of procfs. */
#define UUID_SUFFIX "/sys/kernel/random/uuid"

bool is_kernel_random_device(const struct stat *status)
{
	return S_ISCHR(status->st_mode) &&
	       (status->st_rdev == makedev(MEM_MAJOR, RANDOM_MINOR) ||
		status->st_rdev == makedev(MEM_MAJOR, URANDOM_MINOR));
}

static bool is_random_device(struct task *task, int fd)
{
	struct stat status, module_status;
	struct keyrand_key key;

	if (is_emulated_device(task, fd, &key))
		return true;
	if (stat_task_path(task, fd, "", &status) || !S_ISCHR(status.st_mode))
		return false;
	return is_kernel_random_device(&status) ||
	       (!stat(KEYRAND_DEVICE, &module_status) &&
		status.st_rdev == module_status.st_rdev);
}

static bool is_uuid_file(struct task *task, int fd)
{
	char target[PATH_MAX];
	const char *suffix;
	struct stat status;

	if (!get_descriptor_target(task, fd, target))
		return false;
	suffix = strstr(target, UUID_SUFFIX);
	/* Unlike a copy of it, the file in procfs has the size 0. */
	return suffix && !strcmp(suffix, UUID_SUFFIX) &&
	       !stat_task_path(task, fd, "", &status) && !status.st_size;
}

/* The module's device is read-only, so it cannot replace a writable one. */
static long open_keyed_device(struct remote *remote, int flags)
{
	const struct keyrand_key key =
		derive_next_key(remote->task, SOURCE_DEVICE);
	long fd = -1;

	if ((flags & O_ACCMODE) == O_RDONLY)
		fd = CALL_REMOTE(remote, SCMP_SYS(openat), AT_FDCWD,
				 copy_to_remote(remote, KEYRAND_DEVICE,
						sizeof(KEYRAND_DEVICE)),
				 flags & (O_CLOEXEC | O_NONBLOCK));
	if (fd >= 0) {
		if (!CALL_REMOTE(remote, SCMP_SYS(ioctl), fd,
				 KEYRAND_IOC_SET_KEY,
				 copy_to_remote(remote, &key, sizeof(key))))
			return fd;
		CALL_REMOTE(remote, SCMP_SYS(close), fd);
	}
	return open_emulated_device(remote, &key, flags);
}

static long open_keyed_uuid(struct remote *remote, int flags)
{
	const struct keyrand_key key =
		derive_next_key(remote->task, SOURCE_UUID);
	char text[40], *end = text;
	uint8_t bytes[16];

	die_on_error(keyrand_key_read(&key, 0, bytes, sizeof(bytes)), "run");
	/* The version and the variant of RFC 9562. */
	bytes[6] = (bytes[6] & 0x0f) | 0x40;
	bytes[8] = (bytes[8] & 0x3f) | 0x80;
	for (size_t i = 0; i < sizeof(bytes); i++) {
		if (i == 4 || i == 6 || i == 8 || i == 10)
			*end++ = '-';
		end += sprintf(end, "%02x", bytes[i]);
	}
	strcpy(end, "\n");
	return open_remote_memfd(remote, "uuid", text, flags);
}

/* Returns the descriptor that the task gets instead of fd, or a negative errno. */
static long replace_descriptor(struct remote *remote, int fd)
{
	const bool is_device = is_random_device(remote->task, fd);
	uint64_t position;
	int flags;

	if ((!is_device && !is_uuid_file(remote->task, fd)) ||
	    !get_descriptor_state(remote->task, fd, &position, &flags) ||
	    flags & (O_PATH | O_WRONLY))
		return fd;
	CALL_REMOTE(remote, SCMP_SYS(close), fd);
	return is_device ? open_keyed_device(remote, flags) :
			   open_keyed_uuid(remote, flags);
}

static int get_path_index(const struct task *task)
{
	return task->syscall_number != SCMP_SYS(open);
}

/* Without the module, an open of its device is repeated with another path. */
static long retry_missing_device(struct remote *remote)
{
	struct task *task = remote->task;
	uint64_t *path_address = &task->arguments[get_path_index(task)];
	char path[sizeof(KEYRAND_DEVICE)];

	if (!read_string(task, *path_address, path, sizeof(path)) ||
	    strcmp(path, KEYRAND_DEVICE))
		return -ENOENT;
	*path_address =
		copy_to_remote(remote, URANDOM_PATH, sizeof(URANDOM_PATH));
	return call_remote_syscall(remote, task->syscall_number,
				   task->arguments);
}

static void handle_open_exit(struct task *task, long result)
{
	struct remote remote;

	/* Other errors include the codes that make the kernel restart the call. */
	if (result < 0 && result != -ENOENT)
		return;
	remote = begin_remote_calls(task, false);
	if (result == -ENOENT)
		result = retry_missing_device(&remote);
	if (result >= 0)
		result = replace_descriptor(&remote, result);
	end_remote_calls(&remote, result);
}

/*
 * Saves most opens a second stop. The tracer cannot follow /proc/self, or links
 * to it such as /dev/fd, as the task does.
 */
static bool may_open_randomness(struct task *task)
{
	const int index = get_path_index(task);
	const int fd = index ? (int)task->arguments[0] : AT_FDCWD;
	char path[PATH_MAX];
	struct stat status;

	if (task->syscall_number == SCMP_SYS(openat2) ||
	    task->syscall_number == SCMP_SYS(open_by_handle_at) ||
	    !read_string(task, task->arguments[index], path, sizeof(path)) ||
	    strstr(path, "dev/") || strstr(path, "proc/"))
		return true;
	if (stat_task_path(task, fd, path, &status))
		return errno != ENOENT;
	/* Devices, files in procfs and emulated devices all have the size 0. */
	return !status.st_size || S_ISLNK(status.st_mode);
}

void handle_open(struct task *task)
{
	if (may_open_randomness(task))
		task->handle_syscall_exit = handle_open_exit;
}
