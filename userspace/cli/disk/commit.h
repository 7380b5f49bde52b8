/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The serial stage of a range job: reporting, and recovery from I/O errors. */
#ifndef KEYRAND_CLI_DISK_COMMIT_H
#define KEYRAND_CLI_DISK_COMMIT_H

#include "disk/progress.h"
#include "disk/range_job.h"

struct commit_state {
	const struct range_job *job;
	struct damage_merger merger;
	struct progress progress;
	struct range_result result;
	/* The offset of a sector whose last transfer succeeded. */
	uint64_t working_offset;
	/* The failed bytes that directly precede result.offset. */
	uint64_t failed_run_bytes;
	/* The failures so far, and their number when the device last responded. */
	uint64_t failure_count, failure_count_at_probe;
};

/*
 * Takes the outcome of job->process() for the first unfinished range: it reached
 * completed_offset, and returned error. Reports the damage, retries the rest in
 * smaller parts, and advances result.offset. Returns 0 if that reaches end, and
 * otherwise the errno that stops the job.
 */
int commit_range(struct commit_state *state, struct workspace *workspace,
		 uint64_t completed_offset, uint64_t end, int error);

#endif /* KEYRAND_CLI_DISK_COMMIT_H */
