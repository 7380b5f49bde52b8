// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reads into unusual kinds of memory. The driver pins the pages of a large
 * buffer and copies into a small one, so the tests use both sizes.
 */
#include "device.h"

#define DISK "/dev/ram0"
#define LARGE_BYTES MIB
#define WRITABLE (PROT_READ | PROT_WRITE)

static const size_t sizes[] = { 100, LARGE_BYTES };
static struct keyrand_key key;

static void check_read_into(uint8_t *buf, size_t len)
{
	int fd = open_at(&key, 5);

	assert_returns(read(fd, buf, len), len);
	assert_cursor(fd, &key, 5 + len);
	assert_stream(buf, &key, 5, len);
	assert_ok(close(fd));
}

static void assert_zeros(const uint8_t *buf, size_t len)
{
	assert_true(!buf[0] && memcmp(buf, buf + 1, len - 1) == 0);
}

static uint8_t *read_file_contents(int file)
{
	uint8_t *copy = alloc_guarded(LARGE_BYTES);

	assert_returns(pread(file, copy, LARGE_BYTES, 0), LARGE_BYTES);
	return copy;
}

TEST(read_into_unpopulated_pages)
{
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
		check_read_into(map_memory(LARGE_BYTES, WRITABLE, MAP_PRIVATE,
					   -1),
				sizes[i]);
}

TEST(zero_page_is_not_modified)
{
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		uint8_t *buf =
			map_memory(2 * LARGE_BYTES, WRITABLE, MAP_PRIVATE, -1);

		assert_zeros(buf, 2 * LARGE_BYTES);
		check_read_into(buf, sizes[i]);
		assert_zeros(buf + LARGE_BYTES, LARGE_BYTES);
	}
}

TEST(read_into_huge_pages)
{
	uint8_t *buf = map_memory(6 * MIB, WRITABLE, MAP_PRIVATE, -1);

	/* Without huge pages this fails, and the test uses normal pages. */
	madvise(buf, 6 * MIB, MADV_HUGEPAGE);
	check_read_into(buf + 1, 6 * MIB / options.size_divisor - 1);
}

static void read_into_inherited_buffer(void *context)
{
	const struct iovec *segment = context;

	check_read_into(segment->iov_base, segment->iov_len);
}

TEST(copy_on_write_after_fork)
{
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		struct iovec segment = { alloc_guarded(LARGE_BYTES), sizes[i] };

		wait_for_child(
			spawn_child(read_into_inherited_buffer, &segment));
		assert_canary(segment.iov_base, LARGE_BYTES);
	}
}

TEST(shared_mapping_modifies_the_file)
{
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		int file = create_memfd(LARGE_BYTES);

		check_read_into(map_memory(LARGE_BYTES, WRITABLE, MAP_SHARED,
					   file),
				sizes[i]);
		assert_stream(read_file_contents(file), &key, 5, sizes[i]);
	}
}

TEST(private_mapping_does_not_modify_the_file)
{
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		int file = create_memfd(LARGE_BYTES);
		uint8_t *buf =
			map_memory(LARGE_BYTES, WRITABLE, MAP_PRIVATE, file);

		assert_zeros(buf, LARGE_BYTES);
		check_read_into(buf, sizes[i]);
		assert_zeros(read_file_contents(file), LARGE_BYTES);
	}
}

/* Reclaim drops a page that was freed lazily, unless it was written since. */
TEST(read_dirties_lazily_freed_pages)
{
	uint8_t *buf = alloc_guarded(LARGE_BYTES);

	/* Whole pinned pages only: under UML, copy_to_user() dirties none. */
	assert_ok(madvise(buf, LARGE_BYTES, MADV_FREE));
	check_read_into(buf, LARGE_BYTES);
	assert_ok(madvise(buf, LARGE_BYTES, MADV_PAGEOUT));
	assert_stream(buf, &key, 5, LARGE_BYTES);
}

/* Reads len bytes into buf, of which only writable_len are writable. */
static void check_read_until_fault(uint8_t *buf, size_t writable_len,
				   size_t len)
{
	int fd = open_at(&key, 5);

	if (writable_len)
		assert_returns(read(fd, buf, len), writable_len);
	assert_fails(read(fd, buf + writable_len, len - writable_len), EFAULT);
	assert_stream(buf, &key, 5, writable_len);
	assert_cursor(fd, &key, 5 + writable_len);
	assert_read_matches(fd, &key, 5 + writable_len, 100);
}

TEST(read_stops_at_an_unmapped_page)
{
	uint8_t *buf = alloc_guarded(2 * LARGE_BYTES);

	assert_ok(munmap(buf + LARGE_BYTES, PAGE_BYTES));
	check_read_until_fault(buf + LARGE_BYTES - PAGE_BYTES, PAGE_BYTES,
			       2 * PAGE_BYTES);
	check_read_until_fault(buf + LARGE_BYTES - PAGE_BYTES, PAGE_BYTES,
			       LARGE_BYTES);
	check_read_until_fault(buf + 64, LARGE_BYTES - 64,
			       2 * LARGE_BYTES - 64);
	assert_canary(buf + LARGE_BYTES + PAGE_BYTES, LARGE_BYTES - PAGE_BYTES);
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
		check_read_until_fault(NULL, 0, sizes[i]);
}

TEST(read_only_pages_are_not_written)
{
	uint8_t *buf = alloc_guarded(2 * LARGE_BYTES);
	int file = create_memfd(LARGE_BYTES);

	assert_ok(mprotect(buf + LARGE_BYTES, LARGE_BYTES, PROT_READ));
	check_read_until_fault(buf, LARGE_BYTES, 2 * LARGE_BYTES);
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		check_read_until_fault(buf + LARGE_BYTES, 0, sizes[i]);
		check_read_until_fault(map_memory(LARGE_BYTES, PROT_READ,
						  MAP_SHARED, file),
				       0, sizes[i]);
	}
	assert_canary(buf + LARGE_BYTES, LARGE_BYTES);
	assert_zeros(read_file_contents(file), LARGE_BYTES);
}

TEST(read_stops_at_the_end_of_a_mapped_file)
{
	int file = create_memfd(LARGE_BYTES);

	check_read_until_fault(map_memory(2 * LARGE_BYTES, WRITABLE, MAP_SHARED,
					  file),
			       LARGE_BYTES, 2 * LARGE_BYTES);
}

/* F_SEAL_WRITE fails while any of the file's pages is pinned. */
TEST(no_page_stays_pinned)
{
	int file = create_memfd(LARGE_BYTES);
	uint8_t *buf = map_memory(2 * LARGE_BYTES, WRITABLE, MAP_SHARED, file);

	check_read_into(buf + 1, LARGE_BYTES / 2);
	check_read_until_fault(buf + 3 * PAGE_BYTES,
			       LARGE_BYTES - 3 * PAGE_BYTES, LARGE_BYTES);
	assert_returns(pread(open_device(), buf + 1, LARGE_BYTES - 1,
			     STREAM_END - LARGE_BYTES / 3),
		       LARGE_BYTES / 3);
	unmap_all();
	assert_ok(fcntl(file, F_ADD_SEALS, F_SEAL_WRITE));
}

TEST(readv_stops_at_an_inaccessible_segment)
{
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		size_t len = sizes[i];
		struct iovec segments[] = {
			{ alloc_guarded(len), len },
			{ alloc_guarded(0), len },
			{ alloc_guarded(len), len },
		};
		int fd = open_at(&key, 5);

		assert_returns(readv(fd, segments, 3), len);
		assert_stream(segments[0].iov_base, &key, 5, len);
		assert_canary(segments[2].iov_base, len);
		assert_cursor(fd, &key, 5 + len);
	}
}

static void sync_until_stopped(void *context)
{
	int disk = open_path(DISK, O_RDWR);

	while (!__atomic_load_n((bool *)context, __ATOMIC_RELAXED))
		assert_ok(fsync(disk));
}

/*
 * Unlike tmpfs, a disk receives only dirty pages, and writeback may clean a
 * page after the driver pins it and before the driver writes to it.
 */
TEST(shared_mapping_is_written_back)
{
	int disk = open_path(DISK, O_RDWR), fd = open_at(&key, 0);
	int direct = open_path(DISK, O_RDONLY | O_DIRECT);
	uint8_t *buf = map_memory(LARGE_BYTES, WRITABLE, MAP_SHARED, disk);
	uint8_t *copy = alloc_guarded(LARGE_BYTES);
	bool *stop = alloc_shared(sizeof(*stop));
	pid_t syncer = spawn_child(sync_until_stopped, stop);

	for (size_t i = 0; i < 20; i++) {
		size_t len = sizes[i % ARRAY_SIZE(sizes)];

		assert_returns(pread(fd, buf, len, i), len);
		assert_ok(fsync(disk));
		assert_returns(pread(direct, copy, LARGE_BYTES, 0),
			       LARGE_BYTES);
		assert_stream(copy, &key, i, len);
	}
	*stop = true;
	wait_for_child(syncer);
}

int run_buffers(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(read_into_unpopulated_pages),
		CASE(zero_page_is_not_modified),
		CASE(read_into_huge_pages),
		CASE(copy_on_write_after_fork),
		CASE(shared_mapping_modifies_the_file),
		CASE(private_mapping_does_not_modify_the_file),
		CASE(read_dirties_lazily_freed_pages),
		CASE(read_stops_at_an_unmapped_page),
		CASE(read_only_pages_are_not_written),
		CASE(read_stops_at_the_end_of_a_mapped_file),
		CASE(no_page_stays_pinned),
		CASE(readv_stops_at_an_inaccessible_segment),
	};

	key = model_make_key(KEYRAND_PHILOX4X32, 1);
	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}

/* A separate group, because only some guests have a RAM disk. */
int run_disk(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(shared_mapping_is_written_back),
	};

	key = model_make_key(KEYRAND_PHILOX4X32, 2);
	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
