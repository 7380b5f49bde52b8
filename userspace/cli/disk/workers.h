/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The threads that run a range job. */
#ifndef KEYRAND_CLI_DISK_WORKERS_H
#define KEYRAND_CLI_DISK_WORKERS_H

#include "disk/range_job.h"

/*
 * Processes the range until its end, a termination signal or a fatal error.
 * Calls report for each bad extent, in offset order and never concurrently.
 */
struct range_result run_workers(const struct range_job *job,
				void (*report)(void *context,
					       const struct damage *damage),
				void *context);

#endif /* KEYRAND_CLI_DISK_WORKERS_H */
