/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Bulk data for standard output. It bypasses stdio. */
#ifndef KEYRAND_CLI_IO_OUTPUT_H
#define KEYRAND_CLI_IO_OUTPUT_H

#include <sys/types.h>

#include <keyrand.h>

#include "options.h"

extern const struct option_spec checkpoint_option;

/* Validates standard output, and locks the file of --checkpoint. */
void output_start(const struct args *args, bool is_binary);
/* Exits if a message on stderr would become part of binary output. */
void reject_seed_in_output(void);
/* Returns the offset of the next write in a regular file, and otherwise 0. */
off_t get_output_offset(void);
/* Writes without buffering. */
void output_write(const void *data, size_t len);
/*
 * Returns buffer space for len <= BUFFER_BYTES bytes. Pass the end of the bytes
 * that are stored there to output_commit().
 */
char *output_reserve(size_t len);
void output_commit(const char *end);
/* Writes through the buffer. */
void output_append(const void *data, size_t len);
/* Flushes the buffer, and then saves rng if --checkpoint is present. */
void output_finish(const struct keyrand_rng *rng);

#endif /* KEYRAND_CLI_IO_OUTPUT_H */
