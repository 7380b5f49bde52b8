// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* ENOENT and ESRCH mean that a descriptor was closed, or the task was killed. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "error.h"
#include "run/proc.h"

#define PROC_PATH_SIZE 64

void check_proc_mount(void)
{
	char pid_text[16] = {};

	if (readlink("/proc/self", pid_text, sizeof(pid_text) - 1) < 0 ||
	    strtol(pid_text, NULL, 10) != getpid())
		die("run: /proc must be mounted for this PID namespace");
}

static void reject_if_denied(struct task *task, const char *path)
{
	if (errno != ENOENT && errno != ESRCH)
		reject_task(task, "cannot read %s: %m", path);
}

ssize_t read_proc_file(struct task *task, const char *name, void *data,
		       size_t size)
{
	char path[PROC_PATH_SIZE];
	ssize_t len;
	int fd;

	snprintf(path, sizeof(path), "/proc/%d/%s", task->tid, name);
	fd = open(path, O_RDONLY);
	len = fd < 0 ? -1 : read(fd, data, size);
	if (len < 0)
		reject_if_denied(task, path);
	if (fd >= 0)
		close(fd);
	return len;
}

int stat_task_path(const struct task *task, int fd, const char *path,
		   struct stat *status)
{
	char full_path[PROC_PATH_SIZE + PATH_MAX];
	const char *separator = *path ? "/" : "";

	if (*path == '/' || fd == AT_FDCWD)
		snprintf(full_path, sizeof(full_path), "/proc/%d/%s/%s",
			 task->tid, *path == '/' ? "root" : "cwd", path);
	else
		snprintf(full_path, sizeof(full_path), "/proc/%d/fd/%d%s%s",
			 task->tid, fd, separator, path);
	return fstatat(AT_FDCWD, full_path, status,
		       *path ? AT_SYMLINK_NOFOLLOW : 0);
}

bool get_descriptor_target(struct task *task, int fd, char target[PATH_MAX])
{
	char path[PROC_PATH_SIZE];
	ssize_t len;

	snprintf(path, sizeof(path), "/proc/%d/fd/%d", task->tid, fd);
	len = readlink(path, target, PATH_MAX - 1);
	if (len >= 0)
		target[len] = '\0';
	else if (errno != ENAMETOOLONG)
		reject_if_denied(task, path);
	return len >= 0;
}

bool get_descriptor_state(struct task *task, int fd, uint64_t *position,
			  int *flags)
{
	char name[32], text[128] = {}, *rest;

	snprintf(name, sizeof(name), "fdinfo/%d", fd);
	if (read_proc_file(task, name, text, sizeof(text) - 1) <= 0)
		return false;
	*position = strtoull(text + strlen("pos:"), &rest, 10);
	*flags = strtol(rest + strlen("\nflags:"), NULL, 8);
	return true;
}
