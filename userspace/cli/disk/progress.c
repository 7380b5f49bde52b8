// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The rate, and so the time left, is the mean since the start. */
#include <math.h>
#include <stdio.h>

#include "clock.h"
#include "disk/progress.h"

#define INTERVAL_SECONDS 0.25
#define MIB 1048576.0
#define ERASE_LINE "\r\033[K"

void progress_start(struct progress *progress, uint64_t total_bytes)
{
	progress->total_bytes = total_bytes;
	progress->start_time = get_monotonic_seconds();
}

void progress_update(struct progress *progress, uint64_t done_bytes)
{
	double total_mib = (double)progress->total_bytes / MIB;
	double done_mib = (double)done_bytes / MIB;
	double elapsed, seconds_left;

	if (!progress->total_bytes || !done_bytes)
		return;
	elapsed = get_monotonic_seconds() - progress->start_time;
	if (elapsed - progress->last_report_seconds < INTERVAL_SECONDS)
		return;
	progress->last_report_seconds = elapsed;
	seconds_left = ceil((total_mib - done_mib) / done_mib * elapsed);
	fprintf(stderr,
		ERASE_LINE
		"%d%%, %.0f of %.0f MiB, %.0f MiB/s, %.0f:%02d:%02d left",
		(int)(100 * done_mib / total_mib), done_mib, total_mib,
		done_mib / elapsed, floor(seconds_left / 3600),
		(int)fmod(seconds_left / 60, 60), (int)fmod(seconds_left, 60));
}

void progress_erase(const struct progress *progress)
{
	if (progress->last_report_seconds > 0)
		fputs(ERASE_LINE, stderr);
}
