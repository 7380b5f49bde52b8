// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * keyrand fill. A block device is written with O_DIRECT, so that a write error
 * is reported with its offset.
 */
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "commands/command.h"
#include "disk/extent_log.h"
#include "disk/range_io.h"
#include "disk/workers.h"
#include "disk/zones.h"
#include "error.h"
#include "io/file.h"
#include "key_options.h"

static const struct option_spec overwrite_option = {
	.name = "overwrite",
	.help = "allow a nonempty file or a block device",
};

/* Preserves the bytes outside the range, if boundary is inside a sector. */
static int read_partial_sector(const struct range_job *job,
			       unsigned char *buffer, uint64_t buffer_offset,
			       uint64_t boundary)
{
	uint64_t offset = boundary - boundary % job->alignment;

	return transfer_range(job, TRANSFER_READ,
			      buffer + (offset - buffer_offset), &offset,
			      roundup(boundary, job->alignment));
}

static int fill_range(const struct range_job *job, struct workspace *workspace,
		      uint64_t *offset, uint64_t end)
{
	unsigned char *buffer = workspace->buffer;
	uint64_t aligned_start = *offset - *offset % job->alignment;
	uint64_t aligned_end = roundup(end, job->alignment);
	uint64_t completed_offset = aligned_start;
	int error = read_partial_sector(job, buffer, aligned_start, *offset);

	error = error ?: read_partial_sector(job, buffer, aligned_start, end);
	error = error ?:
			-keyrand_key_read(&job->key, *offset,
					  buffer + (*offset - aligned_start),
					  end - *offset);
	if (error)
		return error;

	error = transfer_range(job, TRANSFER_WRITE, buffer, &completed_offset,
			       aligned_end);
	/* The disk then writes a regular file during the run, not after it. */
	if (!job->device_size)
		sync_file_range(job->fd, (off_t)*offset, (off_t)(end - *offset),
				SYNC_FILE_RANGE_WRITE);
	*offset = MAX(*offset, completed_offset);
	return error;
}

static void open_block_device(struct range_job *job, bool overwrite)
{
	if (!overwrite)
		die("%s is a block device: specify --overwrite to destroy its contents",
		    job->path);
	job->fd = open(job->path, O_RDWR | O_EXCL | O_DIRECT);
	if (job->fd < 0 && errno == EBUSY)
		die("%s is in use: it is mounted, or another program has opened it exclusively",
		    job->path);
	if (job->fd < 0)
		die_errno("%s", job->path);
	configure_block_device(job);
	if (job->end > job->device_size)
		die("%s has only %" PRIu64
		    " bytes, but the range ends at offset %" PRIu64,
		    job->path, job->device_size, job->end);
	job->is_sequential = check_sequential_zones(job);
}

/* By default it has one writer, which leaves no gap if the disk fills up. */
static void open_regular_file(struct range_job *job, bool is_new,
			      bool overwrite)
{
	struct stat status;

	reject_file_in_dev(job->path);
	/* A link to an unplugged disk must not create a regular file. */
	if (is_new && !lstat(job->path, &status))
		die("%s is a dangling symbolic link", job->path);
	if (!job->end)
		die("%s is not a block device, so --bytes is required",
		    job->path);
	job->fd = open(job->path, O_WRONLY | O_CREAT, DEFFILEMODE);
	if (job->fd < 0 || fstat(job->fd, &status))
		die_errno("%s", job->path);
	if ((status.st_size || !S_ISREG(status.st_mode)) && !overwrite)
		die("%s is not empty: specify --overwrite to overwrite it",
		    job->path);
}

static void log_unwritable_extent(void *log, const struct damage *damage)
{
	extent_log_add(log, &damage->extent);
}

static void print_unwritable_extents(struct extent_log *log, const char *path)
{
	uint64_t omitted_count;

	if (!log->count)
		return;
	warnx("%s: extents that could not be written: %" PRIu64, path,
	      log->count);
	omitted_count = extent_log_print(log, stderr, path);
	if (omitted_count)
		fprintf(stderr, "%s: more extents: %" PRIu64 "\n", path,
			omitted_count);
}

static int run_fill(struct args *args)
{
	bool overwrite = args_has(args, &overwrite_option);
	struct extent_log log = { .is_terminal = isatty(STDERR_FILENO) };
	struct range_result result;
	struct range_job job;
	struct stat status;
	bool is_new;

	range_job_init(&job, args, &fill_command);
	if (!strcmp(job.path, "-"))
		die("fill requires a path, not '-'; use ./- for a file of that name");
	job.key = parse_key_options(args, KEY_RANDOM);
	job.is_writing = true;
	job.process = fill_range;

	is_new = stat(job.path, &status);
	if (is_new || S_ISREG(status.st_mode))
		open_regular_file(&job, is_new, overwrite);
	else if (S_ISBLK(status.st_mode))
		open_block_device(&job, overwrite);
	else
		die("%s is not a regular file or a block device; use 'keyrand cat' instead",
		    job.path);

	result = run_workers(&job, log_unwritable_extent, &log);
	print_unwritable_extents(&log, job.path);
	/* Sync after a failure too, so that a later run can continue. */
	if (fsync(job.fd) || close(job.fd)) {
		result.error = result.error ?: errno;
		warn("%s: wrote up to offset %" PRIu64
		     ", but cannot sync, so the data may be lost",
		     job.path, result.offset);
		result.offset = job.start;
	}
	if (is_new)
		sync_parent_directory(job.path);
	range_job_print_errors(&job, &result, &overwrite_option);
	if (result.error || result.transient_error_count || log.count)
		return EXIT_ERROR;
	return 0;
}

const struct command fill_command = {
	.name = "fill",
	.usage =
		"fill [KEY] FILE [--offset N] [--bytes N] [--overwrite] [-j N]",
	.summary = "write a stream into a file or a block device",
	.details =
		"Write byte p of the stream to offset p of FILE, and sync. FILE is not truncated.\n"
		"A regular file requires --bytes; a block device is filled to its end, and\n"
		"always requires --overwrite. Without a KEY, use a random seed and print it on\n"
		"standard error. Sectors that cannot be written are skipped and listed.",
	.example = "keyrand fill --seed 42 test.bin --bytes 16M",
	.options = OPTION_LIST(&range_job_options, &overwrite_option),
	.run = run_fill,
};
