// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Deterministic tests of several processes and users sharing the device. */
#include <linux/major.h>
#include <sys/sysmacros.h>

#include "device.h"

#define READER_COUNT 8
#define RECORD_BYTES 16

static struct keyrand_key key;

struct reader {
	int fd, start_pipe[2];
	unsigned int index;
	size_t record_count;
	uint8_t *records;
};

static void read_records(void *context)
{
	const struct reader *reader = context;
	uint8_t *next = reader->records +
			reader->index * reader->record_count * RECORD_BYTES;
	char unused;

	pin_to_cpu(reader->index);
	close(reader->start_pipe[1]);
	assert_returns(read(reader->start_pipe[0], &unused, 1), 0);
	for (size_t i = 0; i < reader->record_count;
	     i++, next += RECORD_BYTES) {
		struct iovec segments[] = { { next, 5 },
					    { next + 5, RECORD_BYTES - 5 } };

		if (i % 4)
			assert_returns(read(reader->fd, next, RECORD_BYTES),
				       RECORD_BYTES);
		else
			assert_returns(readv(reader->fd, segments, 2),
				       RECORD_BYTES);
		/* A seek must not undo another process's concurrent read. */
		if (i % 16 == 1)
			assert_true(lseek(reader->fd, 0, SEEK_CUR) > 0);
		if (i % 16 == 9)
			assert_true(ioctl_seek(reader->fd, 0, SEEK_CUR) > 0);
	}
}

static int compare_records(const void *a, const void *b)
{
	return memcmp(a, b, RECORD_BYTES);
}

TEST(concurrent_readers_get_each_record_once)
{
	size_t record_count = 8192 / options.size_divisor,
	       len = READER_COUNT * record_count * RECORD_BYTES;
	struct reader reader = { .fd = open_at(&key, 0),
				 .record_count = record_count,
				 .records = alloc_shared(len) };
	uint8_t *expected = alloc_guarded(len);
	pid_t children[READER_COUNT];

	assert_ok(pipe(reader.start_pipe));
	for (reader.index = 0; reader.index < READER_COUNT; reader.index++)
		children[reader.index] = spawn_child(read_records, &reader);
	close(reader.start_pipe[1]);
	for (size_t i = 0; i < READER_COUNT; i++)
		wait_for_child(children[i]);
	assert_cursor(reader.fd, &key, len);

	model_read(&key, 0, expected, len);
	qsort(expected, len / RECORD_BYTES, RECORD_BYTES, compare_records);
	qsort(reader.records, len / RECORD_BYTES, RECORD_BYTES,
	      compare_records);
	assert_true(memcmp(reader.records, expected, len) == 0);
}

/* The guests have no udev, so this is the mode that the driver sets. */
TEST(device_has_mode_0666)
{
	struct stat status;

	assert_ok(stat(DEVICE, &status));
	assert_int_equal(status.st_mode, S_IFCHR | 0666);
	assert_int_equal(major(status.st_rdev), MISC_MAJOR);
}

static void set_key_as_another_user([[maybe_unused]] void *context)
{
	struct keyrand_key other_key = model_make_key(KEYRAND_PHILOX4X64, 2);
	int fd;

	become_user(1001);
	fd = open_device();
	assert_ok(ioctl(fd, KEYRAND_IOC_SET_KEY, &other_key));
	assert_read_matches(fd, &other_key, 0, 100);
}

static void read_before_and_after_sigstop([[maybe_unused]] void *context)
{
	int fd;

	become_user(1000);
	fd = open_at(&key, 0);
	assert_read_matches(fd, &key, 0, 100);
	assert_ok(raise(SIGSTOP));
	assert_read_matches(fd, &key, 100, 100);
	assert_int_equal(get_cursor(open_device()).key.generator,
			 KEYRAND_PHILOX4X32);
}

TEST(users_do_not_affect_each_other)
{
	pid_t first = spawn_child(read_before_and_after_sigstop, NULL);
	int status;

	assert_returns(waitpid(first, &status, WUNTRACED), first);
	assert_true(WIFSTOPPED(status));
	wait_for_child(spawn_child(set_key_as_another_user, NULL));
	assert_ok(kill(first, SIGCONT));
	wait_for_child(first);
}

int run_sharing(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(concurrent_readers_get_each_record_once),
		CASE(device_has_mode_0666),
		CASE(users_do_not_affect_each_other),
	};

	key = model_make_key(KEYRAND_PHILOX4X32, 1);
	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
