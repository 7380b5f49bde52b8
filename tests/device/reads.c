// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reads and splits against the model, at the boundaries where backends differ.
 */
#include "device.h"

/* Longer than any of the driver's internal buffers, for every backend. */
#define LONG_READ (70 * KIB + 3)

TEST(each_open_has_a_new_key)
{
	struct keyrand_cursor cursors[8];
	uint64_t differing_bits = 0;

	for (size_t i = 0; i < ARRAY_SIZE(cursors); i++) {
		struct keyrand_key key = { .generator = KEYRAND_PHILOX4X32 };
		int fd = open_device();

		cursors[i] = get_cursor(fd);
		key.key[0] = cursors[i].key.key[0];
		assert_cursor(fd, &key, 0);
		assert_read_matches(fd, &key, 0, 100);
		for (size_t j = 0; j < i; j++)
			assert_int_not_equal(key.key[0], cursors[j].key.key[0]);
		differing_bits |= key.key[0] ^ cursors[0].key.key[0];
	}
	assert_true(differing_bits >> 32);
}

TEST(short_lengths_at_every_alignment)
{
	uint8_t *end = (uint8_t *)alloc_guarded(4 * KIB) + 4 * KIB;

	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key key = model_make_key(id, 1);
		int fd = open_at(&key, 0);
		uint64_t position = 0;

		for (size_t len = 0; len < 2200; len += 1 + len / 128) {
			memset(end - len - 64, CANARY, len + 64);
			assert_returns(read(fd, end - len, len), len);
			assert_stream(end - len, &key, position, len);
			assert_canary(end - len - 64, 64);
			position += len;
		}
		assert_cursor(fd, &key, position);
	}
}

TEST(long_reads_stay_inside_the_buffer)
{
	static const size_t offsets[] = { 0, 1, 8, 31, 64, 4095 };
	size_t size = LONG_READ + 8 * KIB;
	uint8_t *buf = alloc_guarded(roundup(size, PAGE_BYTES));

	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key key = model_make_key(id, 2);
		int fd = open_at(&key, 0);

		for (size_t i = 0; i < 2 * ARRAY_SIZE(offsets); i++) {
			size_t offset = offsets[i / 2], position = i % 2 * 13;

			memset(buf, CANARY, size);
			assert_returns(pread(fd, buf + offset, LONG_READ,
					     position),
				       LONG_READ);
			assert_canary(buf, offset);
			assert_stream(buf + offset, &key, position, LONG_READ);
			assert_canary(buf + offset + LONG_READ,
				      size - offset - LONG_READ);
		}
		assert_cursor(fd, &key, 0);
	}
}

TEST(readv_with_odd_segments)
{
	static const size_t sizes[] = { 1,   0,	   3, 15,	 17, 511,
					513, 4097, 0, LONG_READ, 7 };
	struct iovec segments[ARRAY_SIZE(sizes)];
	size_t total = 0;

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		segments[i] =
			(struct iovec){ alloc_guarded(sizes[i]), sizes[i] };
		total += sizes[i];
	}
	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key key = model_make_key(id, 3);
		int fd = open_at(&key, 5);
		uint64_t position = 5;

		assert_returns(readv(fd, segments, ARRAY_SIZE(sizes)), total);
		for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
			assert_stream(segments[i].iov_base, &key, position,
				      sizes[i]);
			position += sizes[i];
		}
		assert_cursor(fd, &key, position);
	}
}

/* The carry falls in every lane of a vector, and in every byte of a block. */
static void check_reads_across(const struct keyrand_key *key, uint64_t boundary)
{
	int fd = open_at(key, 0);

	for (size_t before = 1; before < 33 * 64; before += 33) {
		assert_returns(lseek(fd, boundary - before, SEEK_SET),
			       boundary - before);
		assert_read_matches(fd, key, boundary - before, before + 1100);
	}
	assert_ok(set_cursor(fd, key, boundary - LONG_READ));
	assert_read_matches(fd, key, boundary - LONG_READ, 2 * LONG_READ);
	assert_cursor(fd, key, boundary + LONG_READ);
}

TEST(counters_carry_past_32_bits)
{
	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key key = model_make_key(id, 4);
		uint64_t block_bytes = model_generators[id].block_bytes;

		check_reads_across(&key, 1ULL << 32);
		check_reads_across(&key, block_bytes << 32);
	}
}

TEST(reads_stop_at_the_end_of_the_stream)
{
	static const size_t remaining_sizes[] = { 0, 1, 7, 33, 4099, LONG_READ };
	uint8_t *buf = alloc_guarded(2 * LONG_READ);

	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key key = model_make_key(id, 5);
		int fd = open_device();

		for (size_t i = 0; i < ARRAY_SIZE(remaining_sizes); i++) {
			size_t remaining = remaining_sizes[i];

			memset(buf, CANARY, 2 * LONG_READ);
			assert_ok(set_cursor(fd, &key, STREAM_END - remaining));
			assert_returns(read(fd, buf, 2 * LONG_READ), remaining);
			assert_returns(read(fd, buf, 1), 0);
			assert_returns(
				pread(fd, buf, 1, STREAM_END + remaining), 0);
			assert_stream(buf, &key, STREAM_END - remaining,
				      remaining);
			assert_canary(buf + remaining,
				      2 * LONG_READ - remaining);
			assert_cursor(fd, &key, STREAM_END);
		}
	}
}

TEST(seeds_and_indexes_are_not_truncated)
{
	static const uint64_t values[] = { 1, (1ULL << 32) + 1,
					   (1ULL << 63) + 1, UINT64_MAX };
	int fd = open_device();

	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key parent = model_make_key(id, 6), child;

		for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
			struct keyrand_key key = { .generator = id,
						   .key = { values[i] } };

			assert_ok(ioctl(fd, KEYRAND_IOC_SET_KEY, &key));
			assert_read_matches(fd, &key, 0, 64);
			assert_ok(set_cursor(fd, &parent, 0));
			assert_ok(ioctl_split(fd, values[i], 1, &child));
			assert_children(&child, &parent, values[i], 1);
		}
	}
}

TEST(splits_of_any_size)
{
	static const uint64_t first_indexes[] = { 0, (1ULL << 32) - 37,
						  -1500ULL };
	static const size_t counts[] = { 0, 1, 2, 85, 86, 1500 };
	struct keyrand_key *children = alloc_guarded(1500 * sizeof(*children));

	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key key = model_make_key(id, 7);
		int fd = open_at(&key, 9);

		for (size_t i = 0; i < 3 * ARRAY_SIZE(counts); i++) {
			size_t n = counts[i / 3];

			memset(children, CANARY, 1500 * sizeof(*children));
			assert_ok(ioctl_split(fd, first_indexes[i % 3], n,
					      children + 1500 - n));
			assert_children(children + 1500 - n, &key,
					first_indexes[i % 3], n);
			assert_canary(children, (1500 - n) * sizeof(*children));
		}
		assert_cursor(fd, &key, 9);
	}
}

TEST(mlx_arrays_of_any_size)
{
	struct keyrand_key key = model_make_key(KEYRAND_THREEFRY2X32, 8);
	uint8_t *end = (uint8_t *)alloc_guarded(40 * KIB) + 40 * KIB;
	int fd = open_at(&key, 9);

	/*
	 * Lengths around each power of two, which are the driver's chunk
	 * boundaries.
	 */
	for (size_t boundary = 8; boundary <= 32 * KIB; boundary *= 2) {
		for (size_t len = boundary - 8; len <= boundary + 9; len++) {
			memset(end - len - 8, CANARY, len + 8);
			assert_ok(ioctl_mlx_bits(fd, end - len, len));
			assert_mlx_bits(end - len, &key, len);
			assert_canary(end - len - 8, 8);
		}
	}
	assert_cursor(fd, &key, 9);
}

int run_reads(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(each_open_has_a_new_key),
		CASE(short_lengths_at_every_alignment),
		CASE(long_reads_stay_inside_the_buffer),
		CASE(readv_with_odd_segments),
		CASE(counters_carry_past_32_bits),
		CASE(reads_stop_at_the_end_of_the_stream),
		CASE(seeds_and_indexes_are_not_truncated),
		CASE(splits_of_any_size),
		CASE(mlx_arrays_of_any_size),
	};

	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
