// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Calls to the device, and assertions that compare it with the model. */
#include <dirent.h>

#include "device.h"

void check_between(int64_t value, int64_t low, int64_t high, const char *file,
		   int line)
{
	if (value < low || value > high)
		fail_msg("%s:%d: %jd is not in [%jd, %jd]", file, line,
			 (intmax_t)value, (intmax_t)low, (intmax_t)high);
}

int open_path(const char *path, int flags)
{
	int fd = open(path, flags);

	if (fd < 0)
		fail_msg("%s: %s", path, strerror(errno));
	return fd;
}

int open_device(void)
{
	return open_path(DEVICE, O_RDONLY);
}

int open_at(const struct keyrand_key *key, uint64_t position)
{
	int fd = open_device();

	assert_ok(set_cursor(fd, key, position));
	return fd;
}

struct keyrand_cursor get_cursor(int fd)
{
	struct keyrand_cursor cursor;

	memset(&cursor, CANARY, sizeof(cursor));
	assert_ok(ioctl(fd, KEYRAND_IOC_GET_CURSOR, &cursor));
	return cursor;
}

int set_cursor(int fd, const struct keyrand_key *key, uint64_t position)
{
	struct keyrand_cursor cursor = { *key, position };

	return ioctl(fd, KEYRAND_IOC_SET_CURSOR, &cursor);
}

int64_t ioctl_seek(int fd, int64_t offset, int whence)
{
	struct keyrand_seek request = { .offset = offset, .whence = whence };

	return ioctl(fd, KEYRAND_IOC_SEEK, &request) ? -1 : request.offset;
}

int ioctl_split(int fd, uint64_t first, uint64_t count, void *keys)
{
	struct keyrand_split request = { first, count, (uintptr_t)keys };

	return ioctl(fd, KEYRAND_IOC_SPLIT, &request);
}

int ioctl_mlx_bits(int fd, void *data, uint64_t length)
{
	struct keyrand_array request = { length, (uintptr_t)data };

	return ioctl(fd, KEYRAND_IOC_MLX_BITS, &request);
}

/* A name that is too long fills the field without a terminating NUL. */
int add_node(int fd, const char *name, const struct keyrand_key *key,
	     uint64_t length)
{
	struct keyrand_node node = { .key = *key, .length = length };

	memcpy(node.name, name, strnlen(name, sizeof(node.name)));
	return ioctl(fd, KEYRAND_IOC_NODE_ADD, &node);
}

int remove_node(int fd, const char *name)
{
	char field[KEYRAND_NAME_SIZE] = "";

	memcpy(field, name, strnlen(name, sizeof(field)));
	return ioctl(fd, KEYRAND_IOC_NODE_REMOVE, field);
}

int open_node(const char *name)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), DEVICE "-%s", name);
	return open(path, O_RDONLY);
}

int teardown_test([[maybe_unused]] void **state)
{
	DIR *nodes = opendir(SYSFS_CLASS);
	struct dirent *entry;
	int fd;

	if (!nodes)
		return -1;
	fd = open_device();
	while ((entry = readdir(nodes)))
		if (entry->d_name[0] != '.')
			assert_ok(remove_node(fd,
					      strchr(entry->d_name, '-') + 1));
	closedir(nodes);
	closefrom(STDERR_FILENO + 1);
	unmap_all();
	return 0;
}

void assert_cursor(int fd, const struct keyrand_key *key, uint64_t position)
{
	struct keyrand_cursor cursor = get_cursor(fd);

	assert_memory_equal(&cursor.key, key, sizeof(*key));
	assert_int_equal(cursor.position, position);
}

void assert_stream(const void *buf, const struct keyrand_key *key,
		   uint64_t position, size_t len)
{
	uint8_t expected[4096];

	for (size_t done = 0; done < len; done += sizeof(expected)) {
		size_t chunk_len = MIN(sizeof(expected), len - done);

		model_read(key, position + done, expected, chunk_len);
		if (memcmp((const uint8_t *)buf + done, expected, chunk_len) !=
		    0)
			fail_msg(
				"%s: mismatch in the chunk at offset %zu (len %zu, position %#jx)",
				model_generators[key->generator].name, done,
				len, (uintmax_t)position);
	}
}

void assert_read_matches(int fd, const struct keyrand_key *key,
			 uint64_t position, size_t len)
{
	void *buf = calloc(1, len + 1);

	assert_returns(read(fd, buf, len), len);
	assert_stream(buf, key, position, len);
	free(buf);
}

void assert_children(const struct keyrand_key *children,
		     const struct keyrand_key *key, uint64_t first, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		struct keyrand_key expected =
			model_derive_child(key, first + i);

		assert_memory_equal(&children[i], &expected, sizeof(expected));
	}
}

void assert_mlx_bits(const void *buf, const struct keyrand_key *key, size_t len)
{
	void *expected = malloc(len + 1);

	model_fill_mlx_bits(key, expected, len);
	assert_memory_equal(buf, expected, len);
	free(expected);
}

void assert_canary(const void *buf, size_t len)
{
	for (size_t i = 0; i < len; i++)
		if (((const uint8_t *)buf)[i] != CANARY)
			fail_msg("byte %zu of %zu was overwritten", i, len);
}

void assert_unloaded(void)
{
	assert_fails(access("/sys/module/keyrand", F_OK), ENOENT);
	assert_fails(access(DEVICE, F_OK), ENOENT);
	assert_fails(access(SYSFS_CLASS, F_OK), ENOENT);
	assert_null(strstr(read_text_file("/proc/devices"), "keyrand"));
	assert_null(strstr(read_text_file("/proc/misc"), "keyrand"));
}
