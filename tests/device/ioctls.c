// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The ioctls of an open file, and lseek. Each rejected call has exactly one
 * invalid field, and must leave the cursor unchanged.
 */
#include "device.h"

#define START 1000

/* Each test starts with fd at position START of key's stream. */
static struct keyrand_key key;
static int fd;

#define FILE_CASE(name) \
	cmocka_unit_test_setup_teardown(name, open_file, teardown_test)

#define assert_rejected(call, error)            \
	do {                                    \
		assert_fails(call, error);      \
		assert_cursor(fd, &key, START); \
	} while (0)

/* The numbers are the ABI, and include each argument's size. */
static const struct {
	unsigned long macro, number;
} commands[] = {
	{ KEYRAND_IOC_INFO, 0x8020bde0 },
	{ KEYRAND_IOC_SET_KEY, 0x4030bde1 },
	{ KEYRAND_IOC_GET_CURSOR, 0x8038bde2 },
	{ KEYRAND_IOC_SET_CURSOR, 0x4038bde3 },
	{ KEYRAND_IOC_SEEK, 0xc010bde4 },
	{ KEYRAND_IOC_SPLIT, 0x4018bde5 },
	{ KEYRAND_IOC_MLX_BITS, 0x4010bde6 },
	{ KEYRAND_IOC_NODE_ADD, 0x4058bde7 },
	{ KEYRAND_IOC_NODE_REMOVE, 0x4020bde8 },
};

static int open_file([[maybe_unused]] void **state)
{
	key = model_make_key(KEYRAND_THREEFRY2X32, 1);
	fd = open_at(&key, START);
	return 0;
}

TEST(numbers_and_layouts_are_fixed)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		assert_int_equal(commands[i].macro, commands[i].number);
	assert_int_equal(offsetof(struct keyrand_key, stream), 8);
	assert_int_equal(offsetof(struct keyrand_key, key), 16);
	assert_int_equal(offsetof(struct keyrand_cursor, position), 48);
	assert_int_equal(offsetof(struct keyrand_seek, whence), 8);
	assert_int_equal(offsetof(struct keyrand_split, keys), 16);
	assert_int_equal(offsetof(struct keyrand_array, data), 8);
	assert_int_equal(offsetof(struct keyrand_node, name), 56);
	assert_int_equal(offsetof(struct keyrand_info, backend), 16);
}

TEST(info_initializes_every_byte)
{
	const char *backend = read_text_file(BACKEND_PARAMETER);
	struct keyrand_info *info = alloc_guarded(sizeof(*info));
	struct keyrand_info expected = { .generators =
						 model_get_generator_mask() };

	memcpy(expected.backend, backend, strcspn(backend, "\n"));
	assert_ok(ioctl(fd, KEYRAND_IOC_INFO, info));
	assert_memory_equal(info, &expected, sizeof(expected));
	assert_cursor(fd, &key, START);
}

/* No test covers a generator that has no row in model_generators[]. */
TEST(every_reported_generator_has_a_model)
{
	struct keyrand_info info;

	assert_ok(ioctl(fd, KEYRAND_IOC_INFO, &info));
	assert_int_equal(info.generators, model_get_generator_mask());
}

TEST(set_key_rewinds)
{
	for (uint32_t id = 1; id <= generator_count; id++) {
		key = model_make_key(id, 2);
		assert_ok(ioctl(fd, KEYRAND_IOC_SET_KEY, &key));
		assert_cursor(fd, &key, 0);
		assert_read_matches(fd, &key, 0, 99);
	}
}

TEST(cursor_resumes_in_another_file)
{
	struct keyrand_cursor cursor;
	int other = open_device();

	assert_read_matches(fd, &key, START, 7);
	cursor = get_cursor(fd);
	assert_ok(ioctl(other, KEYRAND_IOC_SET_CURSOR, &cursor));
	assert_read_matches(other, &key, START + 7, 99);
	assert_cursor(fd, &key, START + 7);
}

static void assert_key_rejected(struct keyrand_key invalid_key)
{
	assert_rejected(ioctl(fd, KEYRAND_IOC_SET_KEY, &invalid_key), EINVAL);
	assert_rejected(set_cursor(fd, &invalid_key, 0), EINVAL);
	assert_rejected(add_node(fd, "bad", &invalid_key, 0), EINVAL);
	assert_fails(open_node("bad"), ENOENT);
}

TEST(unknown_generators_are_rejected)
{
	const uint32_t ids[] = { 0,	generator_count + 1, 33,	65,
				 0x101, 0x80000001,	     UINT32_MAX };

	for (size_t i = 0; i < ARRAY_SIZE(ids); i++)
		assert_key_rejected(
			(struct keyrand_key){ .generator = ids[i] });
}

TEST(reserved_and_unused_words_are_rejected)
{
	struct keyrand_key invalid_key;

	for (int high = 0; high < 2; high++) {
		uint64_t bit = 1ULL << 63 * high;

		for (uint32_t id = 1; id <= generator_count; id++) {
			invalid_key = model_make_key(id, 3);
			invalid_key.reserved = 1U << 31 * high;
			assert_key_rejected(invalid_key);
			for (int i = model_generators[id].key_words; i < 4;
			     i++) {
				invalid_key = model_make_key(id, 3);
				invalid_key.key[i] = bit;
				assert_key_rejected(invalid_key);
			}
		}
		invalid_key = model_make_key(KEYRAND_THREEFRY2X32, 3);
		invalid_key.stream = bit;
		assert_key_rejected(invalid_key);
	}
}

TEST(cursor_past_the_end_is_rejected)
{
	struct keyrand_key other = model_make_key(KEYRAND_PHILOX4X32, 4);

	assert_rejected(set_cursor(fd, &other, STREAM_END + 1), EINVAL);
	assert_rejected(set_cursor(fd, &other, 1ULL << 63), EINVAL);
	assert_rejected(set_cursor(fd, &other, UINT64_MAX), EINVAL);
	assert_ok(set_cursor(fd, &other, STREAM_END));
	assert_cursor(fd, &other, STREAM_END);
}

static const struct {
	int64_t offset;
	int whence;
	int64_t result;
} seeks[] = {
	{ 0, SEEK_SET, 0 },
	{ (1LL << 32) + 1, SEEK_SET, (1LL << 32) + 1 },
	{ STREAM_END, SEEK_SET, STREAM_END },
	{ STREAM_END + 1, SEEK_SET, -EINVAL },
	{ -1, SEEK_SET, -EINVAL },
	{ 0, SEEK_CUR, START },
	{ -START, SEEK_CUR, 0 },
	{ STREAM_END - START, SEEK_CUR, STREAM_END },
	{ -START - 1, SEEK_CUR, -EINVAL },
	{ STREAM_END - START + 1, SEEK_CUR, -EINVAL },
	{ INT64_MAX, SEEK_CUR, -EINVAL },
	{ INT64_MIN, SEEK_CUR, -EINVAL },
	{ 0, SEEK_END, STREAM_END },
	{ -STREAM_END, SEEK_END, 0 },
	{ 1, SEEK_END, -EINVAL },
	{ -STREAM_END - 1, SEEK_END, -EINVAL },
	{ INT64_MAX, SEEK_END, -EINVAL },
	{ 0, SEEK_DATA, -EINVAL },
	{ 0, SEEK_HOLE, -EINVAL },
	{ 0, 0x100, -EINVAL },
	{ 0, -1, -EINVAL },
};

static void check_seeks(int64_t (*seek_function)(int fd, int64_t offset,
						 int whence))
{
	for (size_t i = 0; i < ARRAY_SIZE(seeks); i++) {
		int64_t result = seeks[i].result;

		assert_ok(set_cursor(fd, &key, START));
		assert_returns(seek_function(fd, seeks[i].offset,
					     seeks[i].whence),
			       result);
		assert_cursor(fd, &key, result < 0 ? START : result);
	}
}

TEST(lseek_stays_inside_the_stream)
{
	check_seeks(lseek);
}

TEST(seek_ioctl_matches_lseek)
{
	struct keyrand_seek request = { .offset = 5, .reserved = 1 };

	assert_rejected(ioctl(fd, KEYRAND_IOC_SEEK, &request), EINVAL);
	check_seeks(ioctl_seek);
	request = (struct keyrand_seek){ .offset = 5, .whence = SEEK_CUR };
	assert_ok(ioctl(fd, KEYRAND_IOC_SEEK, &request));
	assert_int_equal(request.whence, SEEK_CUR);
	assert_int_equal(request.reserved, 0);
}

TEST(seek_with_read_only_argument_keeps_the_position)
{
	struct keyrand_seek *request = alloc_guarded(PAGE_BYTES);

	*request = (struct keyrand_seek){ .offset = 5, .whence = SEEK_SET };
	assert_ok(mprotect(request, PAGE_BYTES, PROT_READ));
	assert_rejected(ioctl(fd, KEYRAND_IOC_SEEK, request), EFAULT);
}

/* A count at the limit is valid, so the call faults at the end of the array. */
TEST(split_enforces_limits)
{
	struct keyrand_key *children = alloc_guarded(2 * sizeof(*children));

	assert_rejected(ioctl_split(fd, 0, KEYRAND_SPLIT_MAX + 1, children),
			EINVAL);
	assert_rejected(ioctl_split(fd, 0, (1ULL << 32) + 1, children), EINVAL);
	assert_rejected(ioctl_split(fd, 0, UINT64_MAX, children), EINVAL);
	assert_rejected(ioctl_split(fd, UINT64_MAX, 2, children), EINVAL);
	assert_canary(children, 2 * sizeof(*children));
	assert_rejected(ioctl_split(fd, 0, KEYRAND_SPLIT_MAX, children),
			EFAULT);
	assert_rejected(ioctl_split(fd, 0, 3, children), EFAULT);
	assert_rejected(ioctl_split(fd, 0, 1, NULL), EFAULT);
	assert_ok(ioctl_split(fd, UINT64_MAX, 0, NULL));
	assert_ok(ioctl_split(fd, UINT64_MAX - 1, 2, children));
	assert_children(children, &key, UINT64_MAX - 1, 2);
}

TEST(mlx_bits_enforces_limits)
{
	uint8_t *buf = alloc_guarded(8);

	assert_rejected(ioctl_mlx_bits(fd, buf, KEYRAND_MLX_BYTES_MAX + 1),
			EINVAL);
	assert_rejected(ioctl_mlx_bits(fd, buf, UINT64_MAX), EINVAL);
	assert_canary(buf, 8);
	assert_rejected(ioctl_mlx_bits(fd, buf, KEYRAND_MLX_BYTES_MAX), EFAULT);
	assert_rejected(ioctl_mlx_bits(fd, buf, (1ULL << 32) + 8), EFAULT);
	assert_rejected(ioctl_mlx_bits(fd, buf, 9), EFAULT);
	assert_rejected(ioctl_mlx_bits(fd, NULL, 1), EFAULT);
	assert_ok(ioctl_mlx_bits(fd, NULL, 0));
}

TEST(mlx_bits_needs_threefry2x32)
{
	for (uint32_t id = 1; id <= generator_count; id++) {
		if (id == KEYRAND_THREEFRY2X32)
			continue;
		key = model_make_key(id, 5);
		assert_ok(set_cursor(fd, &key, START));
		assert_rejected(ioctl_mlx_bits(fd, alloc_guarded(8), 8),
				EINVAL);
		assert_rejected(ioctl_mlx_bits(fd, NULL, 0), EINVAL);
	}
}

TEST(addresses_keep_their_high_bits)
{
	uint8_t *buf = alloc_guarded(sizeof(key));
	uint64_t address = (uintptr_t)buf | 1ULL << 55;
	struct keyrand_split children = { 0, 1, address };
	struct keyrand_array array = { 8, address };

	assert_rejected(ioctl(fd, KEYRAND_IOC_SPLIT, &children), EFAULT);
	assert_rejected(ioctl(fd, KEYRAND_IOC_MLX_BITS, &array), EFAULT);
	assert_canary(buf, sizeof(key));
}

TEST(inaccessible_arguments_are_rejected)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		unsigned long command = commands[i].macro;
		void *truncated = alloc_guarded(_IOC_SIZE(command) - 1);

		assert_rejected(ioctl(fd, command, NULL), EFAULT);
		assert_rejected(ioctl(fd, command, truncated), EFAULT);
	}
}

TEST(unknown_commands_are_rejected)
{
	static const unsigned int bit_flips[] = {
		0x10 << _IOC_NRSHIFT,	    1 << _IOC_TYPESHIFT,
		1 << _IOC_SIZESHIFT,	    0x1000 << _IOC_SIZESHIFT,
		_IOC_READ << _IOC_DIRSHIFT, _IOC_WRITE << _IOC_DIRSHIFT,
	};
	void *buf = alloc_guarded(8 * KIB);

	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		for (size_t j = 0; j < ARRAY_SIZE(bit_flips); j++)
			assert_rejected(ioctl(fd,
					      commands[i].macro ^ bit_flips[j],
					      buf),
					ENOTTY);
	assert_rejected(ioctl(fd, TCGETS, buf), ENOTTY);
	assert_canary(buf, 8 * KIB);
}

int run_ioctls(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(numbers_and_layouts_are_fixed),
		FILE_CASE(info_initializes_every_byte),
		FILE_CASE(every_reported_generator_has_a_model),
		FILE_CASE(set_key_rewinds),
		FILE_CASE(cursor_resumes_in_another_file),
		FILE_CASE(unknown_generators_are_rejected),
		FILE_CASE(reserved_and_unused_words_are_rejected),
		FILE_CASE(cursor_past_the_end_is_rejected),
		FILE_CASE(lseek_stays_inside_the_stream),
		FILE_CASE(seek_ioctl_matches_lseek),
		FILE_CASE(seek_with_read_only_argument_keeps_the_position),
		FILE_CASE(split_enforces_limits),
		FILE_CASE(mlx_bits_enforces_limits),
		FILE_CASE(mlx_bits_needs_threefry2x32),
		FILE_CASE(addresses_keep_their_high_bits),
		FILE_CASE(inaccessible_arguments_are_rejected),
		FILE_CASE(unknown_commands_are_rejected),
	};

	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
