// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tests the library calls that need the real device. Run as root in a guest. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

static struct keyrand_key key;
static int fd;

static int open_device(void **)
{
	key = random_key(KEYRAND_THREEFRY2X32);
	fd = keyrand_device_open(NULL);
	return keyrand_device_set_key(fd, &key);
}

static int close_device(void **)
{
	return close(fd);
}

TEST(ioctl_wrappers_match_the_library)
{
	struct keyrand_key actual[9], expected[11];
	struct keyrand_cursor cursor;
	struct keyrand_info info;
	uint64_t position;

	assert_int_equal(fcntl(fd, F_GETFD), FD_CLOEXEC);
	assert_ok(keyrand_device_info(fd, &info));
	assert_int_equal(info.generators, (2 << get_generator_count()) - 2);

	assert_ok(keyrand_device_seek(fd, -9, SEEK_END, NULL));
	assert_ok(keyrand_device_seek(fd, 2, SEEK_CUR, &position));
	assert_int_equal(position, STREAM_END - 7);

	assert_ok(keyrand_device_split(fd, 2, actual, 9));
	assert_ok(keyrand_key_split(&key, expected, 11));
	assert_memory_equal(actual, expected + 2, sizeof(actual));
	assert_ok(keyrand_device_mlx_bits(fd, actual, 101));
	assert_ok(keyrand_mlx_bits(&key, expected, 101));
	assert_memory_equal(actual, expected, 101);

	assert_ok(keyrand_device_get_cursor(fd, &cursor));
	assert_keys_equal(cursor.key, key);
	assert_int_equal(cursor.position, position);
}

TEST(errors_name_the_invalid_argument)
{
	struct keyrand_cursor past_end = { key, STREAM_END + 1 };
	struct keyrand_key invalid_key = {},
			   philox = random_key(KEYRAND_PHILOX4X32);

	assert_invalid(keyrand_device_set_key, "generator", fd, &invalid_key);
	assert_invalid(keyrand_device_set_cursor, "position", fd, &past_end);
	assert_invalid(keyrand_device_seek, "offset|position", fd, -1, SEEK_SET,
		       NULL);
	assert_invalid(keyrand_device_split, "n|first", fd, UINT64_MAX,
		       &invalid_key, 2);
	assert_invalid(keyrand_device_node_add, "name", fd, "a/b", &key, 0);
	assert_invalid(keyrand_device_node_add, "name", fd,
		       "0123456789abcdef0123456789abcdef", &key, 0);
	assert_ok(keyrand_device_set_key(fd, &philox));
	assert_invalid(keyrand_device_mlx_bits, "threefry2x32", fd,
		       &invalid_key, 4);
}

TEST(rng_on_a_node_has_a_fixed_key_and_length)
{
	struct keyrand_cursor other = { random_key(KEYRAND_PHILOX4X32), 0 };
	struct keyrand_rng rng, local = make_rng(key, 0);
	uint64_t out[2];
	int node_fd;

	assert_ok(keyrand_device_node_add(fd, "short", &key, 20));
	node_fd = keyrand_device_open(KEYRAND_DEVICE "-short");
	assert_ok(keyrand_device_node_remove(fd, "short"));
	assert_int_equal(keyrand_device_node_remove(fd, "short"), -ENOENT);

	assert_ok(keyrand_rng_attach(&rng, node_fd));
	assert_int_equal(keyrand_rng_restore(&rng, &other), -EPERM);
	assert_int_equal(keyrand_rng_skip(&rng, 21), -ENODATA);
	assert_int_equal(keyrand_u64(&rng), keyrand_u64(&local));

	/* A request past the node's end consumes and writes nothing. */
	memset(out, CANARY_BYTE, sizeof(out));
	assert_int_equal(keyrand_fill_u64(&rng, out, 2), -ENODATA);
	assert_int_equal(keyrand_bytes(&rng, out, 13), -ENODATA);
	assert_canary_intact(out, sizeof(out));
	assert_int_equal(get_position(&rng), 8);
	assert_ok(keyrand_bytes(&rng, out, 12));
	close(node_fd);
}

static int compare_words(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(uint64_t));
}

TEST(forked_children_draw_disjoint_bytes)
{
	enum {
		CHILD_COUNT = 5,
		DRAWS_PER_CHILD = 400,
		DRAW_COUNT = CHILD_COUNT * DRAWS_PER_CHILD + 1
	};
	struct keyrand_rng rng, local = make_rng(key, 0);
	uint64_t expected[DRAW_COUNT], *actual;
	int status;

	actual = mmap(NULL, sizeof(expected), PROT_READ | PROT_WRITE,
		      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	assert_true(actual != MAP_FAILED);
	assert_ok(keyrand_rng_attach(&rng, fd));
	/* If the rng had a cache, every child would inherit it filled. */
	actual[DRAW_COUNT - 1] = keyrand_u64(&rng);
	for (size_t child = 0; child < CHILD_COUNT; child++) {
		uint64_t *out = actual + child * DRAWS_PER_CHILD;

		if (fork())
			continue;
		for (size_t i = 0; i < DRAWS_PER_CHILD / 2; i++)
			*out++ = keyrand_u64(&rng);
		_exit(!!keyrand_fill_u64(&rng, out, DRAWS_PER_CHILD / 2));
	}
	while (wait(&status) > 0)
		assert_int_equal(status, 0);

	assert_ok(keyrand_fill_u64(&local, expected, DRAW_COUNT));
	qsort(expected, DRAW_COUNT, sizeof(*expected), compare_words);
	qsort(actual, DRAW_COUNT, sizeof(*actual), compare_words);
	assert_memory_equal(actual, expected, sizeof(expected));
	assert_int_equal(get_position(&rng), sizeof(expected));
}

#define with_device(test) \
	cmocka_unit_test_setup_teardown(test, open_device, close_device)

int main(void)
{
	const struct CMUnitTest real_device[] = {
		with_device(ioctl_wrappers_match_the_library),
		with_device(errors_name_the_invalid_argument),
		with_device(rng_on_a_node_has_a_fixed_key_and_length),
		with_device(forked_children_draw_disjoint_bytes),
	};

	return cmocka_run_group_tests(real_device, NULL, NULL);
}
