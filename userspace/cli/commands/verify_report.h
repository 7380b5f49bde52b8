/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The output of keyrand verify, as text or as JSON. */
#ifndef KEYRAND_CLI_COMMANDS_VERIFY_REPORT_H
#define KEYRAND_CLI_COMMANDS_VERIFY_REPORT_H

#include "disk/extent_log.h"
#include "disk/range_job.h"
#include "disk/wraparound.h"

struct verify_report {
	const struct range_job *job;
	bool is_json;
	/* The totals of the summary line. */
	uint64_t bad_byte_count, bad_sector_count;
	uint64_t first_bad_offset, last_bad_offset;
	/* The total length of the extents, and of those of each kind. */
	uint64_t extent_bytes, kind_bytes[EXTENT_KIND_COUNT];
	/* The last run of adjacent extents. */
	uint64_t run_start, run_end;
	struct wraparound wraparound;
	struct extent_log log;
};

void verify_report_start(struct verify_report *report,
			 const struct range_job *job, bool is_json);
/* The callback for run_workers(), whose context is the report. */
void verify_report_add(void *context, const struct damage *damage);
void verify_report_finish(struct verify_report *report,
			  const struct range_result *result, bool is_success);

#endif /* KEYRAND_CLI_COMMANDS_VERIFY_REPORT_H */
