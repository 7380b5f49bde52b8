/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A progress line on standard error. */
#ifndef KEYRAND_CLI_DISK_PROGRESS_H
#define KEYRAND_CLI_DISK_PROGRESS_H

#include <stdint.h>

/* Zero it first. */
struct progress {
	uint64_t total_bytes;
	double start_time, last_report_seconds;
};

/* Unless this is called, the other functions print nothing. */
void progress_start(struct progress *progress, uint64_t total_bytes);
void progress_update(struct progress *progress, uint64_t done_bytes);
void progress_erase(const struct progress *progress);

#endif /* KEYRAND_CLI_DISK_PROGRESS_H */
