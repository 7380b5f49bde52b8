/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The file that --checkpoint writes. */
#ifndef KEYRAND_CLI_IO_CHECKPOINT_H
#define KEYRAND_CLI_IO_CHECKPOINT_H

#include <keyrand.h>

/* The size limit of a file for --checkpoint and --resume, in bytes. */
#define CHECKPOINT_FILE_MAX 65536

/*
 * Locks path, or rejects it if it contains other data or cannot be written.
 * Call it before load_checkpoint() of resume_path, which may be NULL.
 */
void prepare_checkpoint(const char *path, const char *resume_path);
void save_checkpoint(const struct keyrand_rng *rng);

#endif /* KEYRAND_CLI_IO_CHECKPOINT_H */
