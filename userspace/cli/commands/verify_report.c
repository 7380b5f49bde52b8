// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * JSON is written as the extents are found, so it needs no storage. Its only
 * strings are fixed ASCII identifiers, so nothing in it needs escaping.
 */
#include <string.h>
#include <unistd.h>

#include "commands/verify_report.h"
#include "disk/range_io.h"
#include "error.h"

/* The partial sectors at the ends of a range can match this much by chance. */
#define CHANCE_MATCH_BYTES 8
/* A shorter bad region at the end does not suggest a false capacity. */
#define LOST_TAIL_BYTES_MIN ((uint64_t)1 << 20)

void verify_report_start(struct verify_report *report,
			 const struct range_job *job, bool is_json)
{
	*report = (struct verify_report){ .job = job, .is_json = is_json };
	report->log.is_terminal = isatty(STDOUT_FILENO);
	if (is_json)
		printf("{\"extents\": [");
}

static void print_json_number(const char *name, uint64_t value)
{
	printf(", \"%s\": %" PRIu64, name, value);
}

static void print_json_extent(const struct extent *extent, bool is_first)
{
	const struct diagnosis *diagnosis = &extent->diagnosis;

	printf("%s\n  {\"offset\": %" PRIu64 ", \"length\": %" PRIu64
	       ", \"kind\": \"%s\"",
	       is_first ? "" : ",", extent->offset, extent->length,
	       get_kind_name(diagnosis->kind));
	if (diagnosis->kind == EXTENT_CONSTANT)
		print_json_number("value", diagnosis->value);
	if (diagnosis->kind == EXTENT_UNREADABLE)
		print_json_number("errno", diagnosis->value);
	if (diagnosis->kind == EXTENT_STALE)
		print_json_number("source_stream", diagnosis->source_stream);
	if (diagnosis->displacement)
		print_json_number("source_offset",
				  extent->offset + diagnosis->displacement);
	putchar('}');
}

void verify_report_add(void *context, const struct damage *damage)
{
	struct verify_report *report = context;
	const struct extent *extent = &damage->extent;
	uint64_t end = extent->offset + extent->length;
	bool is_first = !report->extent_bytes;

	if (is_first)
		report->first_bad_offset = damage->first_bad_offset;
	report->last_bad_offset = damage->last_bad_offset;
	report->bad_byte_count += damage->bad_byte_count;
	report->bad_sector_count +=
		(end - 1) / SECTOR_BYTES - extent->offset / SECTOR_BYTES + 1;
	report->extent_bytes += extent->length;
	report->kind_bytes[extent->diagnosis.kind] += extent->length;
	if (extent->offset != report->run_end)
		report->run_start = extent->offset;
	report->run_end = end;
	if (extent->diagnosis.kind == EXTENT_MISPLACED)
		wraparound_add(&report->wraparound, extent);

	if (report->is_json)
		print_json_extent(extent, is_first);
	else
		extent_log_add(&report->log, extent);
}

static uint64_t count_intact_bytes(const struct verify_report *report,
				   const struct range_result *result)
{
	return result->offset - report->job->start - report->extent_bytes;
}

static void finish_json(const struct verify_report *report,
			const struct range_result *result, uint64_t capacity)
{
	uint64_t remaining_bytes = report->job->end - result->offset;
	bool is_short = result->error == END_OF_FILE;

	fputs(report->extent_bytes ? "\n]" : "]", stdout);
	print_json_number("bytes_verified", count_intact_bytes(report, result));
	print_json_number("bytes_missing", is_short ? remaining_bytes : 0);
	print_json_number("bytes_unchecked", is_short ? 0 : remaining_bytes);
	print_json_number("transient_errors", result->transient_error_count);
	if (capacity)
		print_json_number("real_capacity", capacity);
	puts("}");
}

static void print_text(struct verify_report *report,
		       const struct range_result *result, uint64_t capacity)
{
	const struct range_job *job = report->job;
	uint64_t omitted_count;

	if (report->extent_bytes)
		printf("%s: mismatch at offset %" PRIu64 ": bad bytes: %" PRIu64
		       ", bad %d-byte sectors: %" PRIu64
		       ", last bad offset: %" PRIu64 "\n",
		       job->path, report->first_bad_offset,
		       report->bad_byte_count, SECTOR_BYTES,
		       report->bad_sector_count, report->last_bad_offset);
	if (result->error == END_OF_FILE)
		printf("%s: mismatch at offset %" PRIu64
		       ": the file is too short; missing bytes: %" PRIu64 "\n",
		       job->path, result->offset, job->end - result->offset);
	omitted_count = extent_log_print(&report->log, stdout, job->path);
	if (omitted_count)
		printf("%s: more extents: %" PRIu64 "; --json lists them all\n",
		       job->path, omitted_count);
	if (capacity)
		printf("%s: addresses wrap around; real capacity: %" PRIu64
		       " bytes (%.6g MiB)\n",
		       job->path, capacity, (double)capacity / (1 << 20));
}

/* These patterns have several possible causes, so they are not results. */
static void print_hint(const struct verify_report *report,
		       const struct range_result *result)
{
	const struct range_job *job = report->job;
	const uint64_t *kind_bytes = report->kind_bytes;
	uint64_t related_bytes = count_intact_bytes(report, result) +
				 kind_bytes[EXTENT_BIT_FLIP] +
				 kind_bytes[EXTENT_MISPLACED];
	uint64_t unrelated_bytes = kind_bytes[EXTENT_CONSTANT] +
				   kind_bytes[EXTENT_STALE] +
				   kind_bytes[EXTENT_CORRUPT];

	/* Corrupt sectors in which most bytes match confirm the key. */
	if (related_bytes < CHANCE_MATCH_BYTES &&
	    unrelated_bytes > related_bytes &&
	    report->bad_byte_count > report->extent_bytes / 2)
		warnx("%s: no sector matches, so the key is probably wrong, or fill did not run",
		      job->path);
	else if (job->device_size && report->run_end == job->device_size &&
		 report->run_start > job->start &&
		 report->run_end - report->run_start >= LOST_TAIL_BYTES_MIN)
		warnx("%s: no sector matches from offset %" PRIu64
		      " on; unless fill stopped there, that is probably the usable capacity",
		      job->path, report->run_start);
}

void verify_report_finish(struct verify_report *report,
			  const struct range_result *result, bool is_success)
{
	const struct range_job *job = report->job;
	uint64_t capacity = wraparound_get_capacity(
		&report->wraparound, result->offset - job->start,
		count_intact_bytes(report, result));

	if (report->is_json)
		finish_json(report, result, capacity);
	else if (is_success)
		printf("%s: %" PRIu64 " bytes verified\n", job->path,
		       job->end - job->start);
	else
		print_text(report, result, capacity);
	/* The report precedes the messages if both go to one file. */
	fflush(stdout);
	if (!capacity)
		print_hint(report, result);
}
