/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The clock for progress reports, throughput measurements and timeouts. */
#ifndef KEYRAND_CLI_CLOCK_H
#define KEYRAND_CLI_CLOCK_H

#include <time.h>

static inline double get_monotonic_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif /* KEYRAND_CLI_CLOCK_H */
