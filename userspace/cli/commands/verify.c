// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand verify. It continues after bad data, to report all of it. */
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "commands/command.h"
#include "commands/verify_report.h"
#include "disk/page_cache.h"
#include "disk/range_io.h"
#include "disk/workers.h"
#include "error.h"
#include "io/file.h"
#include "key_options.h"

/* For a file that is not on a disk, where the threads only compute. */
#define DEFAULT_THREAD_COUNT_MAX 4

static const struct option_spec json_option = {
	.name = "json",
	.help = "print the report as one JSON object",
};

/* Compares the bytes of [*offset, end) that a read up to read_end has stored. */
static int compare_data(const struct range_job *job,
			struct workspace *workspace, uint64_t *offset,
			uint64_t end, uint64_t read_end, int read_error)
{
	uint64_t start = *offset;

	*offset = MAX(start, MIN(read_end, end));
	workspace->damage_count = find_damage(
		&job->key, workspace->buffer + start % job->alignment, start,
		*offset, workspace->damages);
	return *offset < end ? read_error : 0;
}

static int verify_file_range(const struct range_job *job,
			     struct workspace *workspace, uint64_t *offset,
			     uint64_t end)
{
	uint64_t read_end = *offset - *offset % job->alignment;
	int error = transfer_range(job, TRANSFER_READ, workspace->buffer,
				   &read_end, roundup(end, job->alignment));

	return compare_data(job, workspace, offset, end, read_end, error);
}

static int verify_pipe_range(const struct range_job *job,
			     struct workspace *workspace, uint64_t *offset,
			     uint64_t end)
{
	/* The bytes before the first chunk are read and discarded. */
	uint64_t read_end = *offset == job->start ? 0 : *offset;
	int error = 0;

	while (read_end < *offset && !error)
		error = read_pipe(job->fd, workspace->buffer, &read_end,
				  MIN(read_end + job->chunk_bytes, *offset));
	error = error ?: read_pipe(job->fd, workspace->buffer, &read_end, end);
	return compare_data(job, workspace, offset, end, read_end, error);
}

/* A filesystem that is not on a disk, such as tmpfs, reports no alignment. */
static void enable_direct_reads(struct range_job *job)
{
	struct statx status;

	if (fcntl(job->fd, F_SETFL, O_DIRECT))
		return;
	if (!statx(job->fd, "", AT_EMPTY_PATH, STATX_DIOALIGN, &status) &&
	    status.stx_mask & STATX_DIOALIGN && status.stx_dio_offset_align)
		configure_direct_io(job, status.stx_dio_offset_align);
	else
		job->alignment = getpagesize();
}

/* Returns false if a sync fails. The data is then verified anyway. */
static bool open_target(struct range_job *job)
{
	const char *path = strcmp(job->path, "-") ? job->path : "/dev/stdin";
	struct stat status;

	if (stat(path, &status))
		die_errno("%s", job->path);
	if (S_ISDIR(status.st_mode))
		die("%s is not a regular file, a device or a pipe", job->path);
	if (S_ISREG(status.st_mode))
		reject_file_in_dev(path);
	/* Defaulting to the file's size would let a truncated file pass. */
	if (!job->end && !S_ISBLK(status.st_mode))
		die("%s is not a block device, so --bytes is required",
		    job->path);

	job->is_sequential = S_ISFIFO(status.st_mode) ||
			     S_ISSOCK(status.st_mode);
	job->process = job->is_sequential ? verify_pipe_range :
					    verify_file_range;
	job->default_thread_count = MIN(get_nprocs(), DEFAULT_THREAD_COUNT_MAX);
	/* A socket cannot be reopened, nor a FIFO whose writer has finished. */
	job->fd = job->is_sequential && is_standard_input(path) ?
			  STDIN_FILENO :
			  open(path, O_RDONLY | O_NOCTTY);
	if (job->fd < 0)
		die_errno("%s", job->path);
	if (isatty(job->fd))
		die("%s is a terminal; specify a file, or redirect standard input",
		    job->path);
	if (job->is_sequential || S_ISCHR(status.st_mode))
		return true;

	enable_direct_reads(job);
	if (S_ISBLK(status.st_mode))
		configure_block_device(job);
	/* Some filesystems reject direct reads, and some serve them from the cache. */
	return drop_page_caches(job->fd, job->path);
}

/* Drivers and filesystems report unreadable data with many errnos. */
static bool is_data_error(int error)
{
	return error && error != EINTR && error != EINVAL && error != ESPIPE &&
	       error != ENOMEM;
}

static int run_verify(struct args *args)
{
	bool is_json = args_has(args, &json_option);
	struct verify_report report;
	struct range_result result;
	struct range_job job;
	int status = 0;

	range_job_init(&job, args, &verify_command);
	job.key = parse_key_options(args, KEY_REQUIRED);
	/* JSON is written during the run, and would overwrite the progress line. */
	if (is_json && isatty(STDOUT_FILENO))
		job.shows_progress = false;
	if (!open_target(&job))
		status = EXIT_ERROR;

	verify_report_start(&report, &job, is_json);
	result = run_workers(&job, verify_report_add, &report);
	if (report.extent_bytes || result.transient_error_count ||
	    is_data_error(result.error))
		status = EXIT_MISMATCH;
	else if (result.error)
		status = EXIT_ERROR;
	verify_report_finish(&report, &result, !status);
	range_job_print_errors(&job, &result, is_json ? &json_option : NULL);
	return status;
}

const struct command verify_command = {
	.name = "verify",
	.usage = "verify KEY FILE [--offset N] [--bytes N] [--json] [-j N]",
	.summary = "check a file, a block device or a pipe against a stream",
	.details =
		"Compare offset p of FILE with byte p of the stream, bypassing the page cache.\n"
		"Print the byte count, or a summary and each bad extent with its kind: bit-flip,\n"
		"constant, misplaced, stale, unreadable or corrupt. Bad data always results in\n"
		"exit status 1, and so does a short file. --bytes is required unless FILE is a\n"
		"block device. If FILE is -, read standard input.",
	.example = "keyrand verify --seed 42 test.bin --bytes 16M",
	.options = OPTION_LIST(&range_job_options, &json_option),
	.run = run_verify,
};
