// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A zone rejects a write with a bare EIO, so the cause is found in advance. */
#include <linux/blkzoned.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/param.h>

#include "buffer.h"
#include "disk/zones.h"
#include "error.h"

#define ZONES_PER_REPORT 256
/* The unit of the kernel's zone reports. */
#define REPORT_UNIT_BYTES 512

static void check_zone(const struct range_job *job, const struct blk_zone *zone,
		       bool has_capacity)
{
	uint64_t start = zone->start * REPORT_UNIT_BYTES;
	uint64_t end = start + zone->len * REPORT_UNIT_BYTES;
	uint64_t capacity =
		(has_capacity ? zone->capacity : zone->len) * REPORT_UNIT_BYTES;
	uint64_t write_pointer = zone->cond == BLK_ZONE_COND_FULL ?
					 end :
					 zone->wp * REPORT_UNIT_BYTES;

	if (write_pointer != MAX(start, job->start))
		die("%s is a zoned device, and the write pointer of the zone at offset %" PRIu64
		    " is at offset %" PRIu64
		    "; to write a zone again, reset it with 'blkzone reset'",
		    job->path, start, write_pointer);
	if (MIN(end, job->end) > start + capacity)
		die("%s is a zoned device, and the capacity of the zone at offset %" PRIu64
		    " is only %" PRIu64
		    " bytes; fill each zone with --offset and --bytes",
		    job->path, start, capacity);
}

bool check_sequential_zones(const struct range_job *job)
{
	struct blk_zone_report *report = allocate_buffer(
		1, sizeof(*report) + ZONES_PER_REPORT * sizeof(*report->zones));
	uint64_t offset = job->start;
	bool is_sequential = false;

	while (offset < job->end) {
		report->sector = offset / REPORT_UNIT_BYTES;
		report->nr_zones = ZONES_PER_REPORT;
		/* The ioctl fails on a device without zones. */
		if (ioctl(job->fd, BLKREPORTZONE, report) || !report->nr_zones)
			break;
		for (size_t i = 0; i < report->nr_zones && offset < job->end;
		     i++) {
			const struct blk_zone *zone = &report->zones[i];

			offset = (zone->start + zone->len) * REPORT_UNIT_BYTES;
			if (zone->type != BLK_ZONE_TYPE_SEQWRITE_REQ)
				continue;
			check_zone(job, zone,
				   report->flags & BLK_ZONE_REP_CAPACITY);
			is_sequential = true;
		}
	}
	free(report);
	return is_sequential;
}
