/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Replaces the random devices and the UUID file when a task opens them. */
#ifndef KEYRAND_CLI_RUN_OPEN_H
#define KEYRAND_CLI_RUN_OPEN_H

#include <sys/stat.h>

#include "run/task.h"

/* Returns whether status describes /dev/random or /dev/urandom. */
bool is_kernel_random_device(const struct stat *status);
/* The handler of open(), openat(), openat2() and open_by_handle_at(). */
void handle_open(struct task *task);

#endif /* KEYRAND_CLI_RUN_OPEN_H */
