// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The system calls on /dev/keyrand and its nodes, with their error messages. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "device.h"
#include "validate.h"

#define INVALID_NAME_MESSAGE \
	"name must be 1 to 31 of A-Z, a-z, 0-9, '_' and '-'"

/*
 * The errno of an unknown ioctl varies between drivers, so it does not show
 * this.
 */
static bool is_keyrand_device(int fd)
{
	struct keyrand_info info = {};

	return !ioctl(fd, KEYRAND_IOC_INFO, &info) &&
	       info.generators & 1 << KEYRAND_PHILOX4X32;
}

/*
 * einval_message is what EINVAL means for this command, or NULL if it has none.
 */
static int call_ioctl(int fd, unsigned long command, const void *arg,
		      const char *einval_message, const char *function_name)
{
	const bool sets_key = command == KEYRAND_IOC_SET_KEY ||
			      command == KEYRAND_IOC_SET_CURSOR;
	const char *message = NULL;
	int err;

	if (!ioctl(fd, command, arg))
		return 0;

	err = -errno;
	if (err == -EBADF)
		return kr_report_error(err, function_name, "fd %d is not open",
				       fd);
	if (!is_keyrand_device(fd))
		return kr_report_error(-ENOTTY, function_name,
				       "fd %d is not a keyrand device", fd);

	switch (err) {
	case -EINVAL:
		message = einval_message;
		break;
	case -EPERM:
		message =
			sets_key ?
				"the key of a node cannot be changed" :
				"adding or removing a node needs CAP_SYS_ADMIN";
		break;
	case -EEXIST:
		message = "a node of that name exists";
		break;
	case -ENOENT:
		message = "no node has that name";
		break;
	case -ENOSPC:
		return kr_report_error(err, function_name,
				       "there are already %d nodes",
				       KEYRAND_NODES_MAX);
	}
	if (message)
		return kr_report_error(err, function_name, "%s", message);
	return kr_report_error(err, function_name, "ioctl failed on fd %d: %s",
			       fd, strerror(-err));
}

int keyrand_device_open(const char *path)
{
	int fd;

	path = path ?: KEYRAND_DEVICE;
	/*
	 * A wrong path must not block on a FIFO or set a controlling terminal.
	 */
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
	if (fd < 0)
		return kr_report_errno(__func__, path);
	if (is_keyrand_device(fd))
		return fd;
	close(fd);
	return kr_report_error(-ENOTTY, __func__,
			       "%.150s is not a keyrand device", path);
}

int keyrand_device_info(int fd, struct keyrand_info *info)
{
	if (kr_check_pointer(info, __func__))
		return -EINVAL;
	return call_ioctl(fd, KEYRAND_IOC_INFO, info, NULL, __func__);
}

int keyrand_device_set_key(int fd, const struct keyrand_key *key)
{
	if (kr_check_key(key, __func__))
		return -EINVAL;
	return call_ioctl(fd, KEYRAND_IOC_SET_KEY, key,
			  "the module lacks the key's generator", __func__);
}

int kr_device_get_cursor(int fd, struct keyrand_cursor *cursor,
			 const char *function_name)
{
	return call_ioctl(fd, KEYRAND_IOC_GET_CURSOR, cursor, NULL,
			  function_name);
}

int keyrand_device_get_cursor(int fd, struct keyrand_cursor *cursor)
{
	if (kr_check_pointer(cursor, __func__))
		return -EINVAL;
	return kr_device_get_cursor(fd, cursor, __func__);
}

int kr_device_set_cursor(int fd, const struct keyrand_cursor *cursor,
			 const char *function_name)
{
	return call_ioctl(fd, KEYRAND_IOC_SET_CURSOR, cursor,
			  "the cursor's position is past the end of the node",
			  function_name);
}

int keyrand_device_set_cursor(int fd, const struct keyrand_cursor *cursor)
{
	if (kr_check_cursor(cursor, __func__))
		return -EINVAL;
	return kr_device_set_cursor(fd, cursor, __func__);
}

int kr_device_seek(int fd, int64_t offset, int whence, uint64_t *position,
		   const char *function_name)
{
	struct keyrand_seek request = { .offset = offset, .whence = whence };
	int err = call_ioctl(
		fd, KEYRAND_IOC_SEEK, &request,
		"offset and whence do not give a position within the stream",
		function_name);

	if (!err && position)
		*position = request.offset;
	return err;
}

int keyrand_device_seek(int fd, int64_t offset, int whence, uint64_t *position)
{
	return kr_device_seek(fd, offset, whence, position, __func__);
}

int keyrand_device_split(int fd, uint64_t first, struct keyrand_key *children,
			 size_t n)
{
	struct keyrand_split request = { first, n, (uintptr_t)children };

	if (kr_check_array(children, n, sizeof(*children), "children",
			   __func__))
		return -EINVAL;
	return call_ioctl(fd, KEYRAND_IOC_SPLIT, &request,
			  "n must be at most 2^24, and first + n at most 2^64",
			  __func__);
}

int keyrand_device_mlx_bits(int fd, void *buf, size_t len)
{
	struct keyrand_array request = { len, (uintptr_t)buf };

	if (kr_check_array(buf, len, 1, "buf", __func__))
		return -EINVAL;
	return call_ioctl(
		fd, KEYRAND_IOC_MLX_BITS, &request,
		"the key's generator must be threefry2x32, and len at most 2^34 - 4",
		__func__);
}

static int copy_node_name(char destination[KEYRAND_NAME_SIZE], const char *name,
			  const char *function_name)
{
	if (kr_check_pointer(name, function_name))
		return -EINVAL;
	if (snprintf(destination, KEYRAND_NAME_SIZE, "%s", name) >=
	    KEYRAND_NAME_SIZE)
		return kr_report_invalid(function_name, INVALID_NAME_MESSAGE);
	return 0;
}

int keyrand_device_node_add(int fd, const char *name,
			    const struct keyrand_key *key, uint64_t length)
{
	struct keyrand_node request = { .length = length };

	if (kr_check_key(key, __func__) ||
	    copy_node_name(request.name, name, __func__))
		return -EINVAL;
	if (length > KEYRAND_STREAM_BYTES)
		return kr_report_invalid(__func__,
					 "length must be <= 2^62, got %llu",
					 (u64)length);
	request.key = *key;
	return call_ioctl(fd, KEYRAND_IOC_NODE_ADD, &request,
			  INVALID_NAME_MESSAGE, __func__);
}

int keyrand_device_node_remove(int fd, const char *name)
{
	char request[KEYRAND_NAME_SIZE] = "";

	if (copy_node_name(request, name, __func__))
		return -EINVAL;
	return call_ioctl(fd, KEYRAND_IOC_NODE_REMOVE, request,
			  INVALID_NAME_MESSAGE, __func__);
}

/*
 * Reads byte min_length - 1 with pread(), which does not move the shared
 * position.
 */
int kr_device_check_length(int fd, uint64_t min_length,
			   const char *function_name)
{
	u8 byte;
	ssize_t bytes_read = pread(fd, &byte, 1, (off_t)min_length - 1);

	if (bytes_read < 0)
		return kr_report_errno(function_name, "cannot read the device");
	if (!bytes_read)
		return kr_report_error(
			-ENODATA, function_name,
			"the device's stream ends before position %llu",
			(u64)min_length);
	return 0;
}

int kr_device_read(int fd, void *buf, size_t len, const char *function_name)
{
	for (size_t done = 0; done < len;) {
		ssize_t bytes_read = read(fd, (u8 *)buf + done, len - done);

		if (bytes_read < 0)
			return kr_report_errno(function_name,
					       "cannot read the device");
		if (!bytes_read)
			return kr_report_error(-ENODATA, function_name,
					       "the device's stream has ended");
		done += bytes_read;
	}
	return 0;
}
