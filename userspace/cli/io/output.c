// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bulk data for standard output, kept consistent with its checkpoint. */
#include <fcntl.h>
#include <linux/sockios.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "buffer.h"
#include "clock.h"
#include "error.h"
#include "io/blocking.h"
#include "io/checkpoint.h"
#include "io/file.h"
#include "io/npy.h"
#include "io/output.h"
#include "io/resume.h"
#include "signals.h"

/* No event reports an empty pipe, so it is polled at growing intervals. */
#define DRAIN_INTERVAL_MIN_NS 20000
#define DRAIN_INTERVAL_MAX_NS 20000000
#define DRAIN_NOTICE_SECONDS 10

/* A reader that consumes this much output in this time keeps a CPU busy. */
#define FAST_READER_BYTES ((uint64_t)64 << 20)
#define FAST_READER_SECONDS 0.1

const struct option_spec checkpoint_option = {
	.name = "checkpoint",
	.argument = "FILE",
	.help = "save the final position, for --resume",
};

static const char *checkpoint_path;
static struct stat output_status;
static bool is_binary_output;
static char buffer[BUFFER_BYTES];
static size_t buffered_len;

/*
 * A run that fails to update its checkpoint removes what it has appended to a
 * file, because the next run appends the same values again.
 */
static struct {
	bool enabled;
	off_t start, len;
} rollback;

static void roll_back_output(void)
{
	struct stat status;

	if (!rollback.enabled || !rollback.len)
		return;
	/* Any other size means that the file has a second writer. */
	if (!fstat(STDOUT_FILENO, &status) &&
	    status.st_size == rollback.start + rollback.len &&
	    !ftruncate(STDOUT_FILENO, rollback.start))
		warnx("standard output is truncated to its previous %jd bytes, to match %s",
		      (intmax_t)rollback.start, checkpoint_path);
	else
		warnx("standard output keeps %jd appended bytes that %s does not include",
		      (intmax_t)rollback.len, checkpoint_path);
}

static void exit_if_signalled(void)
{
	int signal_number = get_pending_signal();

	if (!signal_number)
		return;
	roll_back_output();
	signal(signal_number, SIG_DFL);
	raise(signal_number);
}

static bool is_appending(void)
{
	return S_ISREG(output_status.st_mode) &&
	       fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND;
}

off_t get_output_offset(void)
{
	if (!S_ISREG(output_status.st_mode))
		return 0;
	return lseek(STDOUT_FILENO, 0, is_appending() ? SEEK_END : SEEK_CUR);
}

/*
 * nohup(1), "2>&1" and "|&" all send the seed's message to standard output. It
 * is harmless only in a device such as /dev/null.
 */
void reject_seed_in_output(void)
{
	struct stat error_status;

	if (is_binary_output && !S_ISCHR(output_status.st_mode) &&
	    !fstat(STDERR_FILENO, &error_status) &&
	    is_same_file(&output_status, &error_status))
		die("the random seed would corrupt the output: specify --seed, or redirect stderr");
}

/* Exits if standard output is a .npy file whose array ends at offset. */
static void reject_output_after_npy(off_t offset)
{
	char header[NPY_HEADER_BYTES + 1] = "";
	/* Standard output is usually write-only. */
	int fd = offset > 0 ? open("/proc/self/fd/1", O_RDONLY) : -1;

	if (fd < 0)
		return;
	if (read(fd, header, NPY_HEADER_BYTES) == NPY_HEADER_BYTES &&
	    (uint64_t)offset == get_npy_file_size(header))
		die("cannot append to a complete .npy file; use --format raw for every part");
	close(fd);
}

void output_start(const struct args *args, bool is_binary)
{
	if (fstat(STDOUT_FILENO, &output_status))
		die_errno("standard output");
	if (is_binary && isatty(STDOUT_FILENO))
		die("cannot write binary data to a terminal: redirect it, or pipe it to od");
	is_binary_output = is_binary;
	checkpoint_path = args_get_text(args, &checkpoint_option);
	if (checkpoint_path)
		prepare_checkpoint(checkpoint_path,
				   args_get_text(args, &resume_option));
	reject_output_after_npy(get_output_offset());
	rollback.enabled = checkpoint_path && is_appending();
}

static void exit_after_write_error(void)
{
	if (checkpoint_path)
		die_errno("%s is not updated: cannot write to standard output",
			  checkpoint_path);
	/* A reader such as head(1) has closed the pipe: not an error. */
	if (errno == EPIPE)
		exit(0);
	die_errno("cannot write to standard output");
}

/*
 * A pipe that holds one whole write is 1.4 times as fast. All of a user's pipes
 * share a quota, so it is enlarged only for a fast reader: the CPU count bounds
 * the number of those.
 */
static void enlarge_pipe_if_fast(size_t len)
{
	static uint64_t byte_count;
	static double start_time;

	if (!S_ISFIFO(output_status.st_mode) || byte_count > FAST_READER_BYTES)
		return;
	if (!byte_count)
		start_time = get_monotonic_seconds();
	byte_count += len;
	if (byte_count > FAST_READER_BYTES &&
	    get_monotonic_seconds() - start_time < FAST_READER_SECONDS &&
	    fcntl(STDOUT_FILENO, F_GETPIPE_SZ) < (int)BUFFER_BYTES)
		fcntl(STDOUT_FILENO, F_SETPIPE_SZ, (int)BUFFER_BYTES);
}

void output_write(const void *data, size_t len)
{
	size_t written;

	enlarge_pipe_if_fast(len);
	/* Until the first write, a signal must be able to end a blocked read. */
	if (rollback.enabled && !rollback.len && len) {
		rollback.start = get_output_offset();
		defer_termination_signals();
		atexit(roll_back_output);
	}
	written = write_blocking(STDOUT_FILENO, data, len);
	rollback.len += (off_t)written;
	if (written < len)
		exit_after_write_error();
	exit_if_signalled();
}

static void flush_buffer(void)
{
	output_write(buffer, buffered_len);
	buffered_len = 0;
}

char *output_reserve(size_t len)
{
	if (len > sizeof(buffer) - buffered_len)
		flush_buffer();
	return buffer + buffered_len;
}

void output_commit(const char *end)
{
	buffered_len = end - buffer;
}

void output_append(const void *data, size_t len)
{
	if (len < sizeof(buffer)) {
		output_commit(mempcpy(output_reserve(len), data, len));
	} else {
		flush_buffer();
		output_write(data, len);
	}
}

/*
 * Waits until the ioctl count_request reports no unread byte. Returns false
 * if the reader closes its end first.
 */
static bool wait_until_drained(unsigned long count_request)
{
	struct timespec interval = { .tv_nsec = DRAIN_INTERVAL_MIN_NS };
	struct pollfd hangup = { .fd = STDOUT_FILENO };
	time_t notice_time = time(NULL) + DRAIN_NOTICE_SECONDS;
	int unread_bytes;

	while (!ioctl(STDOUT_FILENO, count_request, &unread_bytes) &&
	       unread_bytes) {
		if (hangup.revents)
			return false;
		/* A parent that reads only after waitpid() would deadlock. */
		if (notice_time && time(NULL) > notice_time) {
			warnx("waiting for standard output to be read before updating %s",
			      checkpoint_path);
			notice_time = 0;
		}
		ppoll(&hangup, 1, &interval, NULL);
		interval.tv_nsec =
			MIN(2 * interval.tv_nsec, DRAIN_INTERVAL_MAX_NS);
	}
	return true;
}

/* Waits until the output is read or on disk. Returns 0 or an errno. */
static int wait_for_delivery(void)
{
	socklen_t error_size = sizeof(int);
	int error;

	if (S_ISFIFO(output_status.st_mode))
		return wait_until_drained(FIONREAD) ? 0 : EPIPE;
	if (!S_ISSOCK(output_status.st_mode))
		return fsync(STDOUT_FILENO) && errno != EINVAL ? errno : 0;

	error = wait_until_drained(SIOCOUTQ) ? 0 : EPIPE;
	/* A peer that closes discards its unread bytes, and sets ECONNRESET. */
	if (!error)
		getsockopt(STDOUT_FILENO, SOL_SOCKET, SO_ERROR, &error,
			   &error_size);
	return error;
}

void output_finish(const struct keyrand_rng *rng)
{
	flush_buffer();
	/* A network filesystem may report a failed write only now. */
	if (close(dup(STDOUT_FILENO)))
		exit_after_write_error();
	if (!checkpoint_path)
		return;

	errno = wait_for_delivery();
	if (errno)
		exit_after_write_error();
	defer_termination_signals();
	exit_if_signalled();
	/* The output is complete: if saving fails, the checkpoint is printed. */
	rollback.enabled = false;
	save_checkpoint(rng);
}
