/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The extents of a text report, which are printed after its summary. */
#ifndef KEYRAND_CLI_DISK_EXTENT_LOG_H
#define KEYRAND_CLI_DISK_EXTENT_LOG_H

#include <stdio.h>

#include "disk/extent.h"

#define EXTENTS_IN_MEMORY 1024

/* Zero it, and set is_terminal. */
struct extent_log {
	/* Whether the output is a terminal, which shows only the first extents. */
	bool is_terminal;
	uint64_t count;
	struct extent first[EXTENTS_IN_MEMORY];
	/* A temporary file with the following extents, or NULL. */
	FILE *overflow;
};

void extent_log_add(struct extent_log *log, const struct extent *extent);
/* Prints a line for each extent, and closes log. Returns the number omitted. */
uint64_t extent_log_print(struct extent_log *log, FILE *out, const char *path);

#endif /* KEYRAND_CLI_DISK_EXTENT_LOG_H */
