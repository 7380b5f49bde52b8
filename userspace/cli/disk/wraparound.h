/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The real capacity of a drive whose addresses wrap around. */
#ifndef KEYRAND_CLI_DISK_WRAPAROUND_H
#define KEYRAND_CLI_DISK_WRAPAROUND_H

#include "disk/extent.h"

/* Zero it first. */
struct wraparound {
	/* The greatest common divisor of the extents' displacements. */
	uint64_t period;
	uint64_t total_length, max_length;
};

void wraparound_add(struct wraparound *wraparound,
		    const struct extent *misplaced);
/* Returns 0 unless a wraparound explains the range, of which intact_bytes match. */
uint64_t wraparound_get_capacity(const struct wraparound *wraparound,
				 uint64_t range_bytes, uint64_t intact_bytes);

#endif /* KEYRAND_CLI_DISK_WRAPAROUND_H */
