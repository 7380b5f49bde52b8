// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Transfer loops, and the geometry that direct I/O requires. */
#include <linux/fs.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "disk/range_io.h"
#include "error.h"
#include "signals.h"

/* With O_DIRECT each transfer reaches the disk, so larger ones are faster. */
#define DIRECT_CHUNK_BYTES ((size_t)1 << 20)
/* Even on one CPU, some threads wait for the disk while another computes. */
#define DIRECT_THREAD_COUNT 4
/* Bounds the delay for a signal that arrives just before poll(). */
#define POLL_TIMEOUT_MS 200

void configure_direct_io(struct range_job *job, size_t alignment)
{
	job->alignment = alignment;
	job->chunk_bytes = MAX(DIRECT_CHUNK_BYTES, alignment);
	job->default_thread_count = DIRECT_THREAD_COUNT;
}

void configure_block_device(struct range_job *job)
{
	int sector_size;

	if (ioctl(job->fd, BLKGETSIZE64, &job->device_size) ||
	    ioctl(job->fd, BLKSSZGET, &sector_size))
		die_errno("%s", job->path);
	configure_direct_io(job, sector_size);
	if (!job->end && job->start >= job->device_size)
		die("--offset %" PRIu64 " is not below the size of %s, %" PRIu64
		    " bytes",
		    job->start, job->path, job->device_size);
	job->end = job->end ?: job->device_size;
}

bool has_device_shrunk(const struct range_job *job)
{
	uint64_t size;

	return job->device_size &&
	       (ioctl(job->fd, BLKGETSIZE64, &size) || size < job->device_size);
}

int transfer_range(const struct range_job *job,
		   enum transfer_direction direction, unsigned char *buffer,
		   uint64_t *offset, uint64_t end)
{
	while (*offset < end) {
		size_t len = end - *offset;
		ssize_t result;

		if (direction == TRANSFER_WRITE)
			result = pwrite(job->fd, buffer, len, (off_t)*offset);
		else
			result = pread(job->fd, buffer, len, (off_t)*offset);
		/* A medium error can be ENODATA, which is not EOF. */
		if (result < 0)
			return errno == END_OF_FILE ? EIO : errno;
		buffer += result;
		*offset += result;
		if (!result || result % job->alignment)
			return END_OF_FILE;
	}
	return 0;
}

/* A signal restarts read() but interrupts poll(), which also allows O_NONBLOCK. */
int read_pipe(int fd, unsigned char *buffer, uint64_t *offset, uint64_t end)
{
	struct pollfd request = { .fd = fd, .events = POLLIN };

	while (*offset < end && !get_pending_signal()) {
		ssize_t result;

		if (poll(&request, 1, POLL_TIMEOUT_MS) <= 0)
			continue;
		result = read(fd, buffer, end - *offset);
		if (result < 0 && errno != EAGAIN)
			return errno;
		/* Ctrl-C ends the writer too, which is not a truncation. */
		if (!result && !get_pending_signal())
			return END_OF_FILE;
		buffer += MAX(result, 0);
		*offset += MAX(result, 0);
	}
	return *offset < end ? EINTR : 0;
}
