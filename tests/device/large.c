// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Long calls: their memory use, signal handling and effect on other tasks. */
#include <sys/sysinfo.h>
#include <sys/time.h>

#include "device.h"

/* The size of the largest KEYRAND_IOC_SPLIT output. */
#define ARRAY_MIB (KEYRAND_SPLIT_MAX * sizeof(struct keyrand_key) / MIB)

static struct keyrand_key key;

TEST(bytes_do_not_depend_on_read_size)
{
	static const size_t read_sizes[] = { 1, 3, 15, 17, 511, 513, 4097, MIB };
	size_t total = 8 * MIB / options.size_divisor;
	uint8_t *expected = alloc_guarded(total), *buf = alloc_guarded(total);

	model_read(&key, 0, expected, total);
	for (size_t i = 0; i < ARRAY_SIZE(read_sizes); i++) {
		size_t len = MIN(total,
				 (uint64_t)read_sizes[i] * options.call_count);
		int fd = open_at(&key, 0);

		memset(buf, CANARY, len);
		for (size_t done = 0; done < len; done += read_sizes[i]) {
			size_t chunk_len = MIN(read_sizes[i], len - done);

			assert_returns(read(fd, buf + done, chunk_len),
				       chunk_len);
		}
		assert_true(memcmp(buf, expected, len) == 0);
		assert_cursor(fd, &key, len);
	}
}

/* A call that writes size_mib MiB, each of them to the same 1 MiB window. */
struct long_call {
	int fd;
	uint8_t *window;
	size_t size_mib;
};

static struct long_call prepare_long_call(size_t size_mib)
{
	return (struct long_call){ open_at(&key, 0), alloc_shared(MIB),
				   size_mib };
}

static void run_long_readv(void *context)
{
	const struct long_call *call = context;
	struct iovec segments[IOV_MAX];

	for (size_t i = 0; i < IOV_MAX; i++)
		segments[i] = (struct iovec){ call->window, MIB };
	assert_returns(readv(call->fd, segments, call->size_mib),
		       call->size_mib * MIB);
}

static uint64_t get_free_memory(void)
{
	struct sysinfo info;

	assert_ok(sysinfo(&info));
	return (uint64_t)info.freeram * info.mem_unit;
}

static bool has_exited(pid_t child)
{
	siginfo_t info = {};

	assert_ok(waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT));
	return info.si_pid;
}

TEST(large_read_uses_bounded_memory)
{
	struct long_call call = prepare_long_call(1024 / options.size_divisor);
	uint64_t initial_free = get_free_memory(), min_free = initial_free;
	pid_t reader = spawn_child(run_long_readv, &call);

	while (!has_exited(reader)) {
		uint64_t current_free = get_free_memory();

		min_free = MIN(min_free, current_free);
		usleep(5000);
	}
	wait_for_child(reader);
	/* The reader process and the per-CPU page lists use some memory. */
	assert_between(initial_free - min_free, 0, 16 * MIB);
	assert_cursor(call.fd, &key, call.size_mib * MIB);
	assert_stream(call.window, &key, (call.size_mib - 1) * MIB, MIB);
}

/*
 * Runs function in a child, and kills it once it starts writing to the window.
 * With one CPU and no preemption, that works only if its system call yields.
 */
static void kill_during_call(void (*function)(void *), struct long_call *call)
{
	pid_t child = spawn_child(function, call);
	int status;

	while (!__atomic_load_n((uint32_t *)call->window, __ATOMIC_RELAXED) &&
	       !has_exited(child))
		usleep(1000);
	assert_ok(kill(child, SIGKILL));
	assert_returns(waitpid(child, &status, 0), child);
	assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

TEST(killed_read_stops_early)
{
	struct long_call call = prepare_long_call(1024);

	kill_during_call(run_long_readv, &call);
	assert_between(get_cursor(call.fd).position, 1, 1024 * MIB - 1);
}

/* Maps an array in which every MiB but the last aliases the same memory. */
static uint8_t *map_aliased_array(void)
{
	uint8_t *array =
		map_memory(ARRAY_MIB * MIB, PROT_NONE, MAP_PRIVATE, -1);
	int file = create_memfd(2 * MIB);

	for (size_t i = 0; i < ARRAY_MIB; i++)
		assert_ptr_equal(mmap(array + i * MIB, MIB,
				      PROT_READ | PROT_WRITE,
				      MAP_SHARED | MAP_FIXED, file,
				      i == ARRAY_MIB - 1 ? MIB : 0),
				 array + i * MIB);
	return array;
}

static void run_long_split(void *context)
{
	const struct long_call *call = context;

	assert_ok(ioctl_split(call->fd, 0, KEYRAND_SPLIT_MAX, call->window));
}

static void run_long_mlx_bits(void *context)
{
	const struct long_call *call = context;

	assert_ok(ioctl_mlx_bits(call->fd, call->window, ARRAY_MIB * MIB));
}

TEST(killed_ioctl_stops_early)
{
	struct keyrand_key mlx_key = model_make_key(KEYRAND_THREEFRY2X32, 1);

	for (int i = 0; i < 2; i++) {
		struct long_call call = { open_at(&mlx_key, 5),
					  map_aliased_array(), 0 };
		uint64_t *end = (uint64_t *)(call.window + ARRAY_MIB * MIB);

		kill_during_call(i ? run_long_split : run_long_mlx_bits, &call);
		/* This is key[0] of the last child. */
		assert_int_equal(end[-4], 0);
		assert_cursor(call.fd, &mlx_key, 5);
	}
}

static volatile sig_atomic_t signal_count;

static void count_signal([[maybe_unused]] int signal)
{
	signal_count++;
}

static void call_with_timer_signals([[maybe_unused]] void *context)
{
	struct keyrand_key mlx_key = model_make_key(KEYRAND_THREEFRY2X32, 1);
	struct itimerval timer = { { 0, 1000 }, { 0, 1000 } };
	struct sigaction action = { .sa_handler = count_signal };
	size_t len = 32 * MIB / options.size_divisor, n = len / sizeof(key);
	int fd = open_at(&key, 5), mlx_fd = open_at(&mlx_key, 0);
	void *buf = alloc_guarded(len);

	assert_ok(sigaction(SIGALRM, &action, NULL));
	assert_ok(setitimer(ITIMER_REAL, &timer, NULL));
	for (size_t i = 0; i < 8; i++) {
		assert_returns(read(fd, buf, len), len);
		assert_stream(buf, &key, 5 + i * len, len);
	}
	assert_cursor(fd, &key, 5 + 8 * len);
	assert_ok(ioctl_split(fd, 0, n, buf));
	assert_children(buf, &key, 0, n);
	assert_ok(ioctl_mlx_bits(mlx_fd, buf, len));
	assert_mlx_bits(buf, &mlx_key, len);
	assert_true(signal_count > 0);
}

TEST(signals_do_not_shorten_calls)
{
	wait_for_child(spawn_child(call_with_timer_signals, NULL));
}

#define REGISTER_COUNT 12
#define VECTOR __attribute__((vector_size(16)))

/*
 * Any corrupted register bit changes the checksum. Every architecture has
 * 16-byte vectors, so the state stays in registers; wider vectors would spill.
 */
static uint32_t compute_vector_checksum(uint32_t seed)
{
	uint32_t VECTOR state[REGISTER_COUNT];
	uint32_t VECTOR sum = { 1, 2, 3, 4 };

#pragma GCC unroll 12
	for (int i = 0; i < REGISTER_COUNT; i++)
		state[i] = sum * (seed + i);
	for (int round = 0; round < 100000; round++) {
#pragma GCC unroll 12
		for (int i = 0; i < REGISTER_COUNT; i++)
			state[i] += state[(i + 1) % REGISTER_COUNT] >> 3;
	}
#pragma GCC unroll 12
	for (int i = 0; i < REGISTER_COUNT; i++)
		sum += state[i];
	return sum[0] + sum[1] + sum[2] + sum[3];
}

static void check_registers_during_read([[maybe_unused]] void *context)
{
	struct long_call call = prepare_long_call(512 / options.size_divisor);
	uint32_t expected = compute_vector_checksum(getpid());
	pid_t reader;

	pin_to_cpu(0);
	reader = spawn_child(run_long_readv, &call);
	do
		assert_int_equal(compute_vector_checksum(getpid()), expected);
	while (!has_exited(reader));
	wait_for_child(reader);
	assert_stream(call.window, &key, (call.size_mib - 1) * MIB, MIB);
}

TEST(read_preserves_vector_registers)
{
	wait_for_child(spawn_child(check_registers_during_read, NULL));
}

int run_large(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(bytes_do_not_depend_on_read_size),
		CASE(large_read_uses_bounded_memory),
		CASE(killed_read_stops_early),
		CASE(killed_ioctl_stops_early),
		CASE(signals_do_not_shorten_calls),
		CASE(read_preserves_vector_registers),
	};

	key = model_make_key(KEYRAND_PHILOX4X32, 1);
	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
