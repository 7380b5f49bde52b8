// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A seeded random sequence of system calls. A model of the open files and the
 * nodes predicts each result, errno and byte.
 */
#include "device.h"

#define SLOT_COUNT 6
#define NODE_COUNT 4
#define LENGTH_MAX (192 * KIB)

/* The model of an open file, or a node's initial state for each open. */
struct file {
	struct keyrand_key key;
	uint64_t position, end;
	bool is_node;
	unsigned int reference_count;
};

/* Slots that were made by dup() share a file. */
static struct slot {
	int fd;
	struct file *file;
} slots[SLOT_COUNT];

static struct file files[SLOT_COUNT + 1], nodes[NODE_COUNT];
static uint8_t *buffer_end;
static uint64_t prng_state;
static int pipe_fds[2];
static unsigned long call_count, error_count;

static uint64_t random_below(uint64_t bound)
{
	return model_next_random(&prng_state) % bound;
}

static size_t random_length(size_t max)
{
	return random_below(1 + (max >> random_below(18)));
}

/* Usually just above or below 0, the file's end or a power of two. */
static uint64_t random_offset(const struct file *file)
{
	uint64_t boundaries[] = { 0, 0, file->end, file->end, 0, 0 };
	uint64_t boundary, distance = random_length(LENGTH_MAX);

	boundaries[4] = 1ULL << random_below(64);
	boundaries[5] = model_next_random(&prng_state) >> random_below(3);
	boundary = boundaries[random_below(ARRAY_SIZE(boundaries))];
	return random_below(2) ? boundary + distance : boundary - distance;
}

static struct keyrand_key random_key(void)
{
	uint32_t id = 1 + random_below(generator_count);
	struct keyrand_key key = model_make_key(id, random_below(UINT64_MAX));
	size_t bit = random_below(8 * sizeof(key));

	if (!random_below(4))
		((uint8_t *)&key)[bit / 8] ^= 1 << bit % 8;
	return key;
}

/* Counts the call, and returns whether it succeeded. */
static bool check_result(int64_t result, int64_t expected)
{
	result = get_result_or_errno(result);
	call_count++;
	error_count += expected < 0;
	if (result != expected)
		fail_msg("call %lu returned %jd, expected %jd", call_count,
			 (intmax_t)result, (intmax_t)expected);
	return expected >= 0;
}

static int64_t predict_read_result(const struct file *file, uint64_t position,
				   size_t len)
{
	if (position > (uint64_t)INT64_MAX - len)
		return -EINVAL;
	return position < file->end ? MIN(len, file->end - position) : 0;
}

static void fuzz_read(int fd, struct file *file)
{
	size_t len = random_length(LENGTH_MAX),
	       first_len = random_below(len + 1);
	bool positioned = random_below(2), vectored = random_below(2);
	uint64_t position = positioned ? random_offset(file) : file->position;
	uint8_t *buf = buffer_end - len - random_length(PAGE_BYTES);
	struct iovec segments[] = { { buf, first_len },
				    { buf + first_len, len - first_len } };
	int64_t count = predict_read_result(file, position, len), result;

	memset(buf - 8, CANARY, buffer_end - buf + 8);
	if (positioned)
		result = vectored ? preadv(fd, segments, 2, position) :
				    pread(fd, buf, len, position);
	else
		result = vectored ? readv(fd, segments, 2) : read(fd, buf, len);
	if (!check_result(result, count))
		count = 0;
	assert_canary(buf - 8, 8);
	assert_stream(buf, &file->key, position, count);
	assert_canary(buf + count, buffer_end - buf - count);
	file->position += positioned ? 0 : count;
}

/* A user copy may stop before the faulting page, so the count has a range. */
static void fuzz_read_into_a_fault(int fd, struct file *file)
{
	size_t writable_len = random_length(LENGTH_MAX),
	       len = writable_len + 1 + random_length(LENGTH_MAX);
	int64_t count;

	if (predict_read_result(file, file->position, len) <=
	    (int64_t)writable_len)
		return;
	call_count++;
	count = get_result_or_errno(read(fd, buffer_end - writable_len, len));
	assert_int_not_equal(count, 0);
	count = count == -EFAULT ? 0 : count;
	assert_between(count, writable_len - MIN(writable_len, 256),
		       writable_len);
	assert_stream(buffer_end - writable_len, &file->key, file->position,
		      count);
	file->position += count;
}

static void fuzz_splice(int fd, struct file *file)
{
	size_t len = 1 + random_length(32 * KIB);
	bool positioned = random_below(2);
	off_t position = positioned ? random_below(file->end + 1) :
				      file->position,
	      start = position;
	off_t *offset = positioned ? &position : NULL;
	int64_t count = predict_read_result(file, position, len);

	check_result(random_below(2) ?
			     splice(fd, offset, pipe_fds[1], NULL, len, 0) :
			     sendfile(pipe_fds[1], fd, offset, len),
		     count);
	assert_read_matches(pipe_fds[0], &file->key, start, count);
	file->position += positioned ? 0 : count;
}

static void fuzz_seek(int fd, struct file *file)
{
	uint64_t bases[] = { 0, file->position, file->end };
	unsigned int whence = random_below(8) ? random_below(3) :
						3 + random_below(4);
	uint64_t target = random_offset(file);
	uint64_t offset = target - bases[whence % 3];
	int64_t expected = whence < 3 && target <= file->end ? (int64_t)target :
							       -EINVAL;

	if (check_result((random_below(2) ? ioctl_seek : lseek)(fd, offset,
								whence),
			 expected))
		file->position = target;
}

/*
 * The ABI does not order two errors that both apply, so such calls are omitted.
 */
static void fuzz_set_key(int fd, struct file *file)
{
	struct keyrand_key key = random_key();
	bool valid = model_is_key_valid(&key);

	if (file->is_node && !valid)
		return;
	if (check_result(ioctl(fd, KEYRAND_IOC_SET_KEY, &key),
			 file->is_node ? -EPERM :
			 valid	       ? 0 :
					 -EINVAL)) {
		file->key = key;
		file->position = 0;
	}
}

static void fuzz_set_cursor(int fd, struct file *file)
{
	bool same_key = random_below(2), forbidden = file->is_node && !same_key;
	struct keyrand_key key = same_key ? file->key : random_key();
	uint64_t position = random_offset(file);
	bool valid = model_is_key_valid(&key) && position <= file->end;

	if (forbidden && !valid)
		return;
	if (check_result(set_cursor(fd, &key, position), forbidden ? -EPERM :
							 valid	   ? 0 :
								     -EINVAL)) {
		file->key = key;
		file->position = position;
	}
}

static void fuzz_split(int fd, struct file *file)
{
	uint64_t first = random_offset(file);
	size_t capacity = random_length(1000);
	uint64_t count = random_below(8) ? capacity : random_offset(file);
	struct keyrand_key *children =
		(struct keyrand_key *)buffer_end - capacity;
	int expected = count > capacity ? -EFAULT : 0;

	if (count > KEYRAND_SPLIT_MAX || (count && first + count - 1 < first))
		expected = -EINVAL;
	if (check_result(ioctl_split(fd, first, count, children), expected))
		assert_children(children, &file->key, first, count);
}

static void fuzz_mlx_bits(int fd, struct file *file)
{
	size_t capacity = random_length(LENGTH_MAX);
	uint64_t len = random_below(8) ? capacity : random_offset(file);
	int expected = len > capacity ? -EFAULT : 0;

	/*
	 * The array is not filled in order, so keep it within the buffer and
	 * its guard page.
	 */
	if (len <= KEYRAND_MLX_BYTES_MAX)
		len = MIN(len, capacity + PAGE_BYTES);
	if (file->key.generator != KEYRAND_THREEFRY2X32 ||
	    len > KEYRAND_MLX_BYTES_MAX)
		expected = -EINVAL;
	if (check_result(ioctl_mlx_bits(fd, buffer_end - capacity, len),
			 expected))
		assert_mlx_bits(buffer_end - capacity, &file->key, len);
}

static void fuzz_unknown_ioctl(int fd, [[maybe_unused]] struct file *file)
{
	/* No keyrand ioctl has an argument of odd size. */
	unsigned int size = 2 * random_below(64) + 1,
		     number = 0xE0 + random_below(16);

	check_result(
		ioctl(fd, _IOC(random_below(4), KEYRAND_IOC_TYPE, number, size),
		      buffer_end - size),
		-ENOTTY);
}

static void fuzz_node_call(int fd, struct file *file)
{
	struct file *node = &nodes[random_below(NODE_COUNT)];
	char name[] = { 'a' + (node - nodes), '\0' };
	struct keyrand_key key = random_key();
	uint64_t length = random_offset(file);
	bool valid = model_is_key_valid(&key) && length <= STREAM_END;

	if (!random_below(3) || (node->is_node && !valid)) {
		check_result(remove_node(fd, name),
			     node->is_node ? 0 : -ENOENT);
		node->is_node = false;
	} else if (check_result(add_node(fd, name, &key, length),
				node->is_node ? -EEXIST :
				valid	      ? 0 :
						-EINVAL)) {
		*node = (struct file){ key, 0, length ?: STREAM_END, true, 0 };
	}
}

/* Closes slot's descriptor, and replaces it with fd. */
static void replace_slot(struct slot *slot, int fd, struct file *file)
{
	call_count++;
	file->reference_count++;
	if (slot->file) {
		slot->file->reference_count--;
		check_result(close(slot->fd), 0);
	}
	*slot = (struct slot){ fd, file };
}

static void open_into_slot(struct slot *slot, size_t node)
{
	char name[] = { 'a' + node, '\0' };
	struct file *file = files;
	int fd;

	while (file->reference_count)
		file++;
	if (node >= NODE_COUNT) {
		fd = open_device();
		*file = (struct file){ .key = get_cursor(fd).key,
				       .end = STREAM_END };
	} else if (nodes[node].is_node) {
		fd = open_node(name);
		*file = nodes[node];
	} else {
		check_result(open_node(name), -ENOENT);
		return;
	}
	replace_slot(slot, fd, file);
}

static void fuzz_open_or_dup(int fd, struct file *file)
{
	struct slot *slot = &slots[random_below(SLOT_COUNT)];

	if (random_below(4))
		open_into_slot(slot, random_below(2 * NODE_COUNT));
	else
		replace_slot(slot, dup(fd), file);
}

static void (*const actions[])(int fd, struct file *file) = {
	fuzz_read,	 fuzz_read,
	fuzz_read,	 fuzz_read_into_a_fault,
	fuzz_splice,	 fuzz_seek,
	fuzz_seek,	 fuzz_set_key,
	fuzz_set_cursor, fuzz_split,
	fuzz_mlx_bits,	 fuzz_unknown_ioctl,
	fuzz_node_call,	 fuzz_open_or_dup,
};

TEST(random_calls_match_the_model)
{
	prng_state = options.seed;
	buffer_end = (uint8_t *)alloc_guarded(2 * LENGTH_MAX) + 2 * LENGTH_MAX;
	assert_ok(pipe(pipe_fds));
	for (size_t i = 0; i < SLOT_COUNT; i++)
		open_into_slot(&slots[i], NODE_COUNT);

	while (call_count < options.call_count) {
		const struct slot *slot = &slots[random_below(SLOT_COUNT)];

		actions[random_below(ARRAY_SIZE(actions))](slot->fd,
							   slot->file);
		assert_cursor(slot->fd, &slot->file->key, slot->file->position);
	}
	printf("# seed %ju: %lu calls, of which %lu failed as expected\n",
	       (uintmax_t)options.seed, call_count, error_count);
}

int run_fuzz(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(random_calls_match_the_model),
	};

	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
