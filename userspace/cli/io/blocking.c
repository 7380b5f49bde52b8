// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Blocking I/O on inherited descriptors. O_NONBLOCK belongs to the open file,
 * which other processes share: they may set it at any time, and may rely on it.
 */
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "error.h"
#include "io/blocking.h"

/* After a failed transfer: waits for the events if errno is EAGAIN. */
static bool wait_for_retry(int fd, short events)
{
	struct pollfd request = { .fd = fd, .events = events };

	return errno == EAGAIN &&
	       (poll(&request, 1, -1) >= 0 || errno == EINTR);
}

size_t write_blocking(int fd, const void *data, size_t len)
{
	size_t total = 0;

	while (total < len) {
		ssize_t result =
			write(fd, (const char *)data + total, len - total);

		if (result >= 0)
			total += result;
		else if (!wait_for_retry(fd, POLLOUT))
			break;
	}
	return total;
}

static ssize_t read_stream(void *fd, char *buffer, size_t len)
{
	ssize_t result;

	do
		result = read(*(int *)fd, buffer, len);
	while (result < 0 && wait_for_retry(*(int *)fd, POLLIN));
	return result;
}

static ssize_t write_stream(void *fd, const char *data, size_t len)
{
	return (ssize_t)write_blocking(*(int *)fd, data, len);
}

static FILE *open_stream(int fd, const char *mode, int buffering)
{
	static int descriptors[] = { STDIN_FILENO, STDOUT_FILENO,
				     STDERR_FILENO };
	const cookie_io_functions_t functions = { .read = read_stream,
						  .write = write_stream };
	FILE *stream = fopencookie(&descriptors[fd], mode, functions);

	if (!stream || setvbuf(stream, NULL, buffering, 0))
		die_errno("cannot create a stream for descriptor %d", fd);
	return stream;
}

void replace_standard_streams(void)
{
	stdin = open_stream(STDIN_FILENO, "r", _IOFBF);
	stdout = open_stream(STDOUT_FILENO, "w",
			     isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF);
	stderr = open_stream(STDERR_FILENO, "w", _IONBF);
}
