/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reads and writes on the file of a range job. */
#ifndef KEYRAND_CLI_DISK_RANGE_IO_H
#define KEYRAND_CLI_DISK_RANGE_IO_H

#include <errno.h>

#include "disk/range_job.h"

/* The errno for a file that ends before the range does. */
#define END_OF_FILE ENODATA

enum transfer_direction {
	TRANSFER_READ,
	TRANSFER_WRITE
};

/* Sets the alignment, chunk size and thread count for O_DIRECT to a disk. */
void configure_direct_io(struct range_job *job, size_t alignment);
/* Does that for a block device, and sets its size, and job->end if it is 0. */
void configure_block_device(struct range_job *job);
/* Whether the file is a block device that has lost capacity since then. */
bool has_device_shrunk(const struct range_job *job);

/*
 * Reads or writes the aligned range [*offset, end), and advances *offset past
 * the transferred bytes. Returns 0 or an errno.
 */
int transfer_range(const struct range_job *job,
		   enum transfer_direction direction, unsigned char *buffer,
		   uint64_t *offset, uint64_t end);
/* Reads likewise from a pipe whose next byte is *offset, until a signal. */
int read_pipe(int fd, unsigned char *buffer, uint64_t *offset, uint64_t end);

#endif /* KEYRAND_CLI_DISK_RANGE_IO_H */
