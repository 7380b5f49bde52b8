// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "mock.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
	      "patterns are arrays of words in host byte order");

ssize_t mock_read(int fd, void *buf, size_t len) __asm__("__wrap_read");
int mock_ioctl(int fd, unsigned long command, ...) __asm__("__wrap_ioctl");

struct mock mock;
static int mock_fd = -1;

static bool is_mock_fd(int fd)
{
	return fd >= 0 && fd == mock_fd;
}

static int fail_with(int error)
{
	errno = error;
	return -1;
}

static void read_pattern(char *buf, size_t len)
{
	size_t offset = mock.cursor.position % mock.pattern_len;

	for (size_t chunk_len; len;
	     buf += chunk_len, len -= chunk_len, offset = 0) {
		chunk_len = MIN(len, mock.pattern_len - offset);
		memcpy(buf, (const char *)mock.pattern + offset, chunk_len);
	}
}

ssize_t mock_read(int fd, void *buf, size_t len)
{
	uint64_t end = mock.fail_position ? mock.fail_position : STREAM_END;

	if (!is_mock_fd(fd))
		return syscall(SYS_read, fd, buf, len);
	if (mock.max_read_len)
		len = MIN(len, mock.max_read_len);
	if (mock.cursor.position >= end)
		return mock.error ? fail_with(mock.error) : 0;

	len = MIN(len, end - mock.cursor.position);
	if (mock.pattern)
		read_pattern(buf, len);
	else
		keyrand_key_read(&mock.cursor.key, mock.cursor.position, buf,
				 len);
	mock.cursor.position += len;
	return len;
}

static int mock_seek(struct keyrand_seek *request)
{
	uint64_t position = request->offset;

	if (request->whence == SEEK_CUR)
		position += mock.cursor.position;
	if (request->whence == SEEK_END)
		position += STREAM_END;
	if (position > STREAM_END)
		return fail_with(EINVAL);
	mock.cursor.position = position;
	request->offset = position;
	return 0;
}

int mock_ioctl(int fd, unsigned long command, ...)
{
	va_list arguments;
	void *argument;

	va_start(arguments, command);
	argument = va_arg(arguments, void *);
	va_end(arguments);
	if (!is_mock_fd(fd))
		return syscall(SYS_ioctl, fd, command, argument);

	switch (command) {
	case KEYRAND_IOC_INFO:
		*(struct keyrand_info *)argument =
			(struct keyrand_info){ (2 << get_generator_count()) - 2,
					       0, "scalar" };
		return 0;
	case KEYRAND_IOC_GET_CURSOR:
		memcpy(argument, &mock.cursor, sizeof(mock.cursor));
		return 0;
	case KEYRAND_IOC_SET_CURSOR:
		memcpy(&mock.cursor, argument, sizeof(mock.cursor));
		return 0;
	case KEYRAND_IOC_SEEK:
		return mock_seek(argument);
	default:
		return fail_with(ENOTTY);
	}
}

int mock_open(struct mock config)
{
	if (mock_fd < 0) {
		mock_fd = memfd_create("mock", 0);
		/* The library checks the file's length with pread(). */
		assert_ok(ftruncate(mock_fd, STREAM_END));
	}
	mock = config;
	/* With a 64-bit generator, keyrand_u64() does not swap halves. */
	if (!mock.cursor.key.generator)
		mock.cursor.key.generator = KEYRAND_PHILOX4X64;
	return mock_fd;
}

struct keyrand_rng mock_attach(struct mock config)
{
	struct keyrand_rng rng;

	assert_ok(keyrand_rng_attach(&rng, mock_open(config)));
	return rng;
}

struct keyrand_rng mock_attach_words(const void *words, size_t len)
{
	return mock_attach(
		(struct mock){ .pattern = words, .pattern_len = len });
}
