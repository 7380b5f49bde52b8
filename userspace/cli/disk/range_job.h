/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What fill and verify share: a file range that threads process in chunks. */
#ifndef KEYRAND_CLI_DISK_RANGE_JOB_H
#define KEYRAND_CLI_DISK_RANGE_JOB_H

#include "commands/command.h"
#include "disk/extent.h"
#include "key_options.h"

/* The memory of one thread, for one chunk. */
struct workspace {
	unsigned char *buffer;
	struct damage *damages;
	size_t damage_count;
};

struct range_job {
	const struct command *command;
	const char *path;
	int fd;
	struct keyrand_key key;
	/* The byte range [start, end). end is 0 until it is known. */
	uint64_t start, end;
	/* The size of a block device when it was opened, and otherwise 0. */
	uint64_t device_size;
	/* The value of --jobs or 0, and the default for this file. */
	unsigned int requested_thread_count, default_thread_count;
	/* The file must be accessed in order: by one thread, without retries. */
	bool is_sequential;
	bool is_writing;
	bool shows_progress;
	/* Every transfer starts and ends at a multiple of this power of two. */
	size_t alignment;
	/* The size of each thread's buffer, also a power of two. */
	size_t chunk_bytes;
	/*
	 * Processes [*offset, end), which lies in one chunk, and advances *offset
	 * past the completed bytes. Stores any damage among them in workspace.
	 * Returns 0 or an errno. Threads call it concurrently.
	 */
	int (*process)(const struct range_job *job, struct workspace *workspace,
		       uint64_t *offset, uint64_t end);
};

struct range_result {
	/* Every byte of the range before it is processed, or reported as bad. */
	uint64_t offset;
	/* Why offset is not the range's end: an errno, or EINTR for a signal. */
	int error;
	/* What the error means for the device, or NULL. */
	const char *explanation;
	/* The transfers that failed, although all of their parts then succeeded. */
	uint64_t transient_error_count, first_transient_offset;
};

/* The group of key_options, --offset, --bytes and --jobs. */
extern const struct option_spec range_job_options;

/* Parses FILE, --offset, --bytes and --jobs, and calls args_finish(). */
void range_job_init(struct range_job *job, struct args *args,
		    const struct command *command);

/*
 * Prints the errors of result and, if it is incomplete, the command that
 * continues the job. flag is an option that this command needs, or NULL.
 */
void range_job_print_errors(const struct range_job *job,
			    const struct range_result *result,
			    const struct option_spec *flag);

#endif /* KEYRAND_CLI_DISK_RANGE_JOB_H */
