/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A task's files in /proc. If the kernel denies access, the task is rejected. */
#ifndef KEYRAND_CLI_RUN_PROC_H
#define KEYRAND_CLI_RUN_PROC_H

#include <linux/limits.h>
#include <sys/stat.h>

#include "run/task.h"

/* Exits unless /proc shows the tasks of the caller's PID namespace. */
void check_proc_mount(void);
/* Reads up to size bytes of /proc/TID/name. Returns their count, or -1. */
ssize_t read_proc_file(struct task *task, const char *name, void *data,
		       size_t size);
/* The task's lstat() of path relative to fd, or for an empty path its fstat(). */
int stat_task_path(const struct task *task, int fd, const char *path,
		   struct stat *status);

/* These return false if fd is not open. */
bool get_descriptor_target(struct task *task, int fd, char target[PATH_MAX]);
/* The flags are those of open(), including O_CLOEXEC. */
bool get_descriptor_state(struct task *task, int fd, uint64_t *position,
			  int *flags);

#endif /* KEYRAND_CLI_RUN_PROC_H */
