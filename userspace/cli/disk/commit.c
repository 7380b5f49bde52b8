// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * One bad sector fails a whole transfer, so a failed range is bisected. Each bad
 * sector then costs a request, and two rules bound their number: the job stops
 * if no sector of the device responds, and a long bad region is sampled.
 */
#include <sys/param.h>

#include "disk/commit.h"
#include "disk/range_io.h"
#include "signals.h"

/* The device is probed at the start of a bad region, and at this interval. */
#define FAILURES_PER_PROBE 64
#define PROBE_SECTOR_COUNT 64
/* A shorter remainder is tried to its end, even if no sector responds. */
#define ABANDONED_BYTES_MIN ((uint64_t)1 << 20)
/* Beyond this length, only the last sector of each chunk is tried. */
#define EXACT_RUN_BYTES ((uint64_t)64 << 20)

/* Drivers and filesystems report a bad sector with many errnos, but not these. */
static bool is_sector_error(int error)
{
	switch (error) {
	case END_OF_FILE:
	case EDQUOT:
	case EFBIG:
	case EINTR:
	case EINVAL:
	case ENODEV:
	case ENOMEDIUM:
	case ENOMEM:
	case ENOSPC:
	case ENXIO:
	case EPERM:
	case EROFS:
	case ESPIPE:
		return false;
	default:
		return true;
	}
}

static size_t get_sector_size(const struct range_job *job)
{
	return MAX(job->alignment, SECTOR_BYTES);
}

/*
 * Whether the transfer of the sector that contains offset succeeds. A write
 * covers the whole sector: a read-modify-write would fail on one that is only
 * unreadable, and could restore old data after another thread has written it.
 */
static bool probe_sector(const struct range_job *job,
			 struct workspace *workspace, uint64_t offset)
{
	size_t sector_size = get_sector_size(job);
	/* A read is widened to the alignment, and may be outside the range. */
	uint64_t end = offset + 1;

	if (job->is_writing) {
		end = get_next_boundary(offset, job->end, sector_size);
		offset = MAX(offset - offset % sector_size, job->start);
	}
	return !job->process(job, workspace, &offset, end);
}

/*
 * A write probe stores the bytes that the job stores anyway, so it must stay
 * inside the range. The samples include the first and the last sector.
 */
static bool find_working_sector(struct commit_state *state,
				struct workspace *workspace)
{
	const struct range_job *job = state->job;
	bool spans_device = job->device_size && !job->is_writing;
	uint64_t first = spans_device ? 0 : job->start;
	uint64_t last = (spans_device ? job->device_size : job->end) - 1;
	uint64_t stride = (last - first) / (PROBE_SECTOR_COUNT - 1);

	state->failure_count_at_probe = state->failure_count;
	if (probe_sector(job, workspace, state->working_offset))
		return true;
	for (int i = 0; i < PROBE_SECTOR_COUNT && !get_pending_signal(); i++) {
		state->working_offset = last - i * stride;
		if (probe_sector(job, workspace, state->working_offset))
			return true;
	}
	return false;
}

static bool is_probe_due(const struct commit_state *state)
{
	if (state->job->end - state->result.offset <= ABANDONED_BYTES_MIN)
		return false;
	return !state->failed_run_bytes ||
	       state->failure_count - state->failure_count_at_probe >=
		       FAILURES_PER_PROBE;
}

/* Reports [result.offset, end) as bad, unless the whole device is. */
static int record_failure(struct commit_state *state,
			  struct workspace *workspace, uint64_t end, int error)
{
	enum extent_kind kind = state->job->is_writing ? EXTENT_UNWRITABLE :
							 EXTENT_UNREADABLE;
	uint64_t offset = state->result.offset;
	const struct damage damage = {
		.extent = { offset,
			    end - offset,
			    { .kind = kind, .value = error } },
		.bad_byte_count = end - offset,
		.first_bad_offset = offset,
		.last_bad_offset = end - 1,
	};

	if (is_probe_due(state) && !find_working_sector(state, workspace) &&
	    !get_pending_signal()) {
		state->result.explanation =
			"every sampled sector fails, so the device has failed or is gone";
		return error;
	}
	merger_add(&state->merger, &damage);
	state->failure_count++;
	state->failed_run_bytes += end - offset;
	state->result.offset = end;
	return 0;
}

static void record_transient_error(struct commit_state *state, uint64_t offset)
{
	if (!state->result.transient_error_count++)
		state->result.first_transient_offset = offset;
	state->failure_count++;
}

/*
 * Processes the range [result.offset, end), which failed with range_error, again
 * in smaller parts.
 */
static int retry_in_parts(struct commit_state *state,
			  struct workspace *workspace, uint64_t end,
			  int range_error)
{
	const struct range_job *job = state->job;
	uint64_t start = state->result.offset;
	uint64_t previous_failure_count = state->failure_count;
	size_t sector_size = get_sector_size(job), half_size = sector_size;

	while (2 * half_size < end - start)
		half_size *= 2;
	while (state->result.offset < end && !get_pending_signal()) {
		uint64_t offset = state->result.offset;
		/* The sector after a bad one is probably bad too. */
		uint64_t part_end = get_next_boundary(
			offset, end,
			state->failed_run_bytes ? sector_size : half_size);
		int error;

		error = job->process(job, workspace, &offset, part_end);
		error = commit_range(state, workspace, offset, part_end, error);
		if (error)
			return error;
	}
	/* Users interrupt a disk that stalls, and its error must not be lost. */
	if (state->result.offset < end) {
		state->result.explanation =
			"interrupted before the bad sectors were all located";
		return range_error;
	}
	if (state->failure_count == previous_failure_count)
		record_transient_error(state, start);
	return 0;
}

int commit_range(struct commit_state *state, struct workspace *workspace,
		 uint64_t completed_offset, uint64_t end, int error)
{
	const struct range_job *job = state->job;

	for (size_t i = 0; i < workspace->damage_count; i++)
		merger_add(&state->merger, &workspace->damages[i]);
	if (completed_offset > state->result.offset) {
		state->working_offset = completed_offset - 1;
		state->failed_run_bytes = 0;
		state->result.offset = completed_offset;
	}
	progress_update(&state->progress, completed_offset - job->start);

	if (!error || job->is_sequential || !is_sector_error(error))
		return error;
	if (get_next_boundary(completed_offset, end, get_sector_size(job)) ==
		    end ||
	    (state->failed_run_bytes >= EXACT_RUN_BYTES &&
	     !probe_sector(job, workspace, end - 1)))
		return record_failure(state, workspace, end, error);
	return retry_in_parts(state, workspace, end, error);
}
