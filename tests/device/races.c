// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Race tests. In each, the threads of two processes repeat one step until a
 * deadline, and check every result against the keys that were set.
 */
#include <pthread.h>

#include "device.h"

#define PROCESS_COUNT 2
#define THREAD_COUNT 3
#define WORKER_COUNT (PROCESS_COUNT * THREAD_COUNT)
#define KEY_COUNT (2 * generator_count)

/*
 * Positions and lengths are multiples of UNIT_BYTES, so that a read's first
 * bytes identify its position. A worker seeks before each read, which keeps the
 * file position below RANGE_BYTES.
 */
#define UNIT_BYTES 509
#define UNITS_MAX 160
#define RANGE_BYTES ((size_t)(WORKER_COUNT + 1) * UNITS_MAX * UNIT_BYTES)

struct worker {
	pthread_t thread;
	uint64_t prng_state;
	uint8_t buf[UNITS_MAX * UNIT_BYTES];
};

struct totals {
	unsigned long step_count, event_count;
};

static struct {
	void (*step)(struct worker *worker);
	double deadline;
	unsigned int process_index;
	/* Shared by all processes. */
	struct totals *totals;
} race;

static struct keyrand_key *keys;
static uint8_t (*streams)[RANGE_BYTES];
/* files[1] is replaced by dup2() while it is in use. */
static int files[2];

static unsigned int random_below(struct worker *worker, unsigned int bound)
{
	return model_next_random(&worker->prng_state) % bound;
}

/* Counts a step that exercised the operation under test. */
static void record_event(void)
{
	__atomic_fetch_add(&race.totals->event_count, 1, __ATOMIC_RELAXED);
}

static void *run_thread(void *context)
{
	unsigned long step_count = 0;

	for (;
	     get_monotonic_time() < race.deadline || !race.totals->event_count;
	     step_count++)
		race.step(context);
	__atomic_fetch_add(&race.totals->step_count, step_count,
			   __ATOMIC_RELAXED);
	return NULL;
}

static void run_process([[maybe_unused]] void *context)
{
	static struct worker workers[THREAD_COUNT];

	for (unsigned int i = 0; i < THREAD_COUNT; i++) {
		workers[i].prng_state =
			(options.seed * PROCESS_COUNT + race.process_index) *
				THREAD_COUNT +
			i;
		assert_ok(pthread_create(&workers[i].thread, NULL, run_thread,
					 &workers[i]));
	}
	for (unsigned int i = 0; i < THREAD_COUNT; i++)
		assert_ok(pthread_join(workers[i].thread, NULL));
}

/*
 * Runs past the deadline until an event is recorded, so that it tests
 * something.
 */
static void run_race(void (*step)(struct worker *worker),
		     const char *event_label)
{
	pid_t children[PROCESS_COUNT];

	race.step = step;
	race.totals = alloc_shared(sizeof(*race.totals));
	race.deadline = get_monotonic_time() + options.race_seconds;
	for (race.process_index = 0; race.process_index < PROCESS_COUNT;
	     race.process_index++)
		children[race.process_index] = spawn_child(run_process, NULL);
	for (size_t i = 0; i < PROCESS_COUNT; i++)
		wait_for_child(children[i]);
	printf("# %lu steps, %lu %s\n", race.totals->step_count,
	       race.totals->event_count, event_label);
}

static unsigned int find_key_index(const struct keyrand_key *key)
{
	unsigned int i = 0;

	while (memcmp(key, &keys[i], sizeof(*key)) != 0)
		assert_between(++i, 0, KEY_COUNT - 1);
	return i;
}

/* Asserts that buf matches one key's stream, at a position in [first, last]. */
static void assert_one_stream(const uint8_t *buf, size_t len, size_t first,
			      size_t last)
{
	for (size_t i = 0; i < KEY_COUNT; i++) {
		for (size_t position = first; position <= last;
		     position += UNIT_BYTES) {
			if (streams[i][position] == buf[0] &&
			    memcmp(&streams[i][position], buf, len) == 0) {
				record_event();
				return;
			}
		}
	}
	fail_msg("%zu bytes match no stream of a key that was set", len);
}

static void check_split(int fd, struct worker *worker)
{
	struct keyrand_key *children = (void *)worker->buf;
	unsigned int first = random_below(worker, 1000),
		     n = 1 + random_below(worker, 400);
	unsigned int i = 0;

	assert_ok(ioctl_split(fd, first, n, children));
	while (model_derive_child(&keys[i], first).key[0] != children->key[0])
		assert_between(++i, 0, KEY_COUNT - 1);
	assert_children(children, &keys[i], first, n);
}

static void check_mlx_bits(int fd, struct worker *worker)
{
	size_t len = 8 + random_below(worker, 20000);
	uint8_t *expected = worker->buf + len;
	unsigned int i = KEYRAND_THREEFRY2X32 - 1;

	if (ioctl_mlx_bits(fd, worker->buf, len)) {
		assert_int_equal(errno, EINVAL);
		return;
	}
	model_fill_mlx_bits(&keys[i], expected, len);
	if (memcmp(worker->buf, expected, len) != 0)
		assert_mlx_bits(worker->buf, &keys[i + generator_count], len);
}

static void seek_or_set_key(int fd, struct worker *worker)
{
	const struct keyrand_key *key = &keys[random_below(worker, KEY_COUNT)];
	int position = UNIT_BYTES * random_below(worker, UNITS_MAX);

	switch (random_below(worker, 4)) {
	case 0:
		assert_returns(lseek(fd, position, SEEK_SET), position);
		break;
	case 1:
		assert_returns(ioctl_seek(fd, position, SEEK_SET), position);
		break;
	case 2:
		assert_ok(set_cursor(fd, key, position));
		break;
	default:
		assert_ok(ioctl(fd, KEYRAND_IOC_SET_KEY, key));
	}
}

static void access_shared_file(struct worker *worker)
{
	size_t len =
		(size_t)UNIT_BYTES *
		(1 +
		 random_below(worker, random_below(worker, 2) ? 4 : UNITS_MAX));
	size_t position = (size_t)UNIT_BYTES * random_below(worker, UNITS_MAX);
	struct iovec segments[] = { { worker->buf, 100 },
				    { worker->buf + 100, len - 100 } };
	int fd = files[random_below(worker, 2)];

	seek_or_set_key(fd, worker);
	switch (random_below(worker, 8)) {
	case 0:
	case 1:
		assert_returns(read(fd, worker->buf, len), len);
		assert_one_stream(worker->buf, len, 0, RANGE_BYTES - len);
		break;
	case 2:
		assert_returns(readv(fd, segments, 2), len);
		assert_one_stream(worker->buf, len, 0, RANGE_BYTES - len);
		break;
	case 3:
	case 4:
		assert_returns(pread(fd, worker->buf, len, position), len);
		assert_one_stream(worker->buf, len, position, position);
		break;
	case 5:
		check_split(fd, worker);
		break;
	case 6:
		check_mlx_bits(fd, worker);
		break;
	default:
		fd = open_at(&keys[random_below(worker, KEY_COUNT)], 0);
		assert_returns(dup2(fd, files[1]), files[1]);
		assert_ok(close(fd));
	}
}

TEST(reads_never_mix_two_keys)
{
	streams = alloc_guarded(KEY_COUNT * RANGE_BYTES);
	for (size_t i = 0; i < KEY_COUNT; i++)
		model_read(&keys[i], 0, streams[i], RANGE_BYTES);
	files[0] = open_at(&keys[0], 0);
	files[1] = open_at(&keys[0], 0);
	run_race(access_shared_file, "reads checked");
}

/* Key i is only ever set with position i << 40, and never read far from it. */
static void check_cursor_consistency(struct worker *worker)
{
	uint64_t i = random_below(worker, KEY_COUNT);
	struct keyrand_cursor cursor;

	switch (random_below(worker, 5)) {
	case 0:
		assert_ok(set_cursor(files[0], &keys[i], i << 40));
		break;
	case 1:
		assert_ok(ioctl(files[0], KEYRAND_IOC_SET_KEY, &keys[0]));
		break;
	case 2:
		assert_true(lseek(files[0], 1, SEEK_CUR) > 0);
		break;
	case 3:
		assert_true(ioctl_seek(files[0], 1, SEEK_CUR) > 0);
		break;
	default:
		assert_returns(read(files[0], worker->buf, 3000), 3000);
	}
	cursor = get_cursor(files[0]);
	assert_int_equal(cursor.position >> 40, find_key_index(&cursor.key));
	record_event();
}

TEST(key_and_position_change_atomically)
{
	files[0] = open_at(&keys[0], 0);
	run_race(check_cursor_consistency, "cursors checked");
}

/*
 * Permits only the errors of opening a device that is being added or removed.
 */
static bool open_succeeded(int fd)
{
	if (fd < 0 && errno != ENOENT && errno != ENXIO && errno != ENODEV)
		fail_msg("open: %s", strerror(errno));
	return fd >= 0;
}

/* Node "i" always has keys[i], so a stale device number yields wrong bytes. */
static bool access_node(int control_fd, struct worker *worker)
{
	unsigned int i = random_below(worker, 3);
	char name[] = { '0' + i, '\0' }, path[64], text[MODEL_TEXT_MAX];
	ssize_t len;
	int fd;

	switch (random_below(worker, 5)) {
	case 0:
		if (add_node(control_fd, name, &keys[i], 100))
			assert_int_equal(errno, EEXIST);
		return false;
	case 1:
		if (remove_node(control_fd, name))
			assert_int_equal(errno, ENOENT);
		return false;
	case 2:
		snprintf(path, sizeof(path), SYSFS_CLASS "/keyrand-%s/key",
			 name);
		fd = open(path, O_RDONLY);
		if (!open_succeeded(fd))
			return false;
		model_format_key(&keys[i], text);
		len = get_result_or_errno(read(fd, worker->buf, sizeof(text)));
		if (len != -ENODEV)
			assert_memory_equal(worker->buf, text, strlen(text));
		break;
	default:
		fd = open_node(name);
		if (!open_succeeded(fd))
			return false;
		assert_read_matches(fd, &keys[i], 0, 100);
	}
	assert_ok(close(fd));
	return true;
}

static void add_remove_or_read_node(struct worker *worker)
{
	if (access_node(files[0], worker))
		record_event();
}

TEST(node_changes_race_with_open)
{
	files[0] = open_device();
	run_race(add_remove_or_read_node, "nodes read");
}

static void reload_module_or_read(struct worker *worker)
{
	unsigned int i = random_below(worker, KEY_COUNT);
	int fd;

	if (!random_below(worker, 3)) {
		if (!unload_module()) {
			usleep(random_below(worker, 2000));
			assert_ok(load_module(""));
			record_event();
		}
		return;
	}
	fd = open(DEVICE, O_RDONLY);
	if (open_succeeded(fd)) {
		assert_ok(set_cursor(fd, &keys[i], 0));
		assert_read_matches(fd, &keys[i], 0, 5000);
		access_node(fd, worker);
		assert_ok(close(fd));
	}
	fd = open_node("0");
	if (open_succeeded(fd)) {
		assert_read_matches(fd, &keys[0], 0, 100);
		assert_ok(close(fd));
	}
	/*
	 * An open file prevents unloading, so leave intervals with none open.
	 */
	usleep(random_below(worker, 30000));
}

TEST(module_reload_races_with_reads)
{
	run_race(reload_module_or_read, "unloads");
}

int run_races(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(reads_never_mix_two_keys),
		CASE(key_and_position_change_atomically),
		CASE(node_changes_race_with_open),
		CASE(module_reload_races_with_reads),
	};
	int failed;

	keys = calloc(KEY_COUNT, sizeof(*keys));
	for (uint32_t i = 0; i < KEY_COUNT; i++)
		keys[i] = model_make_key(1 + i % generator_count, i);
	failed = cmocka_run_group_tests_name(name, tests, NULL, NULL);
	free(keys);
	return failed;
}
