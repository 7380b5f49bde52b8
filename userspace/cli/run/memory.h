/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A task's memory. These functions respect page protections, and return the
 * number of bytes copied before the first fault. If the kernel denies access to
 * the task, they reject it.
 */
#ifndef KEYRAND_CLI_RUN_MEMORY_H
#define KEYRAND_CLI_RUN_MEMORY_H

#include "run/task.h"

size_t read_memory(struct task *task, uint64_t address, void *data, size_t len);
size_t write_memory(struct task *task, uint64_t address, const void *data,
		    size_t len);
/* Writes the stream's next len bytes, and advances cursor by the result. */
size_t write_stream(struct task *task, uint64_t address,
		    struct keyrand_cursor *cursor, size_t len);
/* Returns false if the string faults, or is longer than size - 1 bytes. */
bool read_string(struct task *task, uint64_t address, char *text, size_t size);

#endif /* KEYRAND_CLI_RUN_MEMORY_H */
