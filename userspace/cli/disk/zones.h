/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Zoned block devices, whose zones must be written in order, once per reset. */
#ifndef KEYRAND_CLI_DISK_ZONES_H
#define KEYRAND_CLI_DISK_ZONES_H

#include "disk/range_job.h"

/*
 * Returns whether the range, on a block device, has a zone that requires
 * sequential writes. Exits if such a zone would reject them.
 */
bool check_sequential_zones(const struct range_job *job);

#endif /* KEYRAND_CLI_DISK_ZONES_H */
