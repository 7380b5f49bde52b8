// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * If addresses wrap at a capacity C, then offsets that are congruent modulo C
 * all return the data that was written last to one of them. In whatever order
 * they were written, every displacement is thus a multiple of C, no extent is
 * longer than C, and C bytes are intact while all others are misplaced.
 */
#include <stdlib.h>
#include <sys/param.h>

#include "disk/wraparound.h"

/* An extent that is shorter than the others by this factor is other damage. */
#define OUTLIER_RATIO 16
/* One block that is copied from the end to the start also has that pattern. */
#define SIGNIFICANT_BYTES ((uint64_t)1 << 20)

static uint64_t compute_gcd(uint64_t a, uint64_t b)
{
	return b ? compute_gcd(b, a % b) : a;
}

void wraparound_add(struct wraparound *wraparound,
		    const struct extent *misplaced)
{
	uint64_t distance = llabs(misplaced->diagnosis.displacement);
	uint64_t period = compute_gcd(distance, wraparound->period);

	if (misplaced->length / OUTLIER_RATIO > wraparound->total_length)
		*wraparound = (struct wraparound){ .period = distance };
	else if (misplaced->length >= wraparound->max_length / OUTLIER_RATIO)
		wraparound->period = period;
	else if (period != wraparound->period)
		return;
	wraparound->total_length += misplaced->length;
	wraparound->max_length = MAX(wraparound->max_length, misplaced->length);
}

uint64_t wraparound_get_capacity(const struct wraparound *wraparound,
				 uint64_t range_bytes, uint64_t intact_bytes)
{
	uint64_t capacity = wraparound->period;
	uint64_t misplaced_bytes = wraparound->total_length;

	if (wraparound->max_length > capacity || intact_bytes > capacity ||
	    capacity + misplaced_bytes > range_bytes)
		return 0;
	/* Other damage may hide 1/8 of the range, and half of the excess. */
	if (intact_bytes + misplaced_bytes < range_bytes - range_bytes / 8 ||
	    misplaced_bytes < (range_bytes - capacity) / 2)
		return 0;
	if (misplaced_bytes < MIN(SIGNIFICANT_BYTES, capacity / OUTLIER_RATIO))
		return 0;
	return capacity;
}
