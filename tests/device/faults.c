// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Fault injection: makes each allocation and user copy of a call fail in turn,
 * with the kernel's fail-nth. The call must succeed completely, or fail and
 * change nothing.
 */
#include <sys/syscall.h>

#include "device.h"

#define START 1000
#define DEBUGFS "/sys/kernel/debug/"

static struct keyrand_key key, other_key;
static int fail_nth_fd, fd;
/*
 * fail-nth counts down from fault_index at each fault point. remaining_count is
 * its value after a call, and is 0 if the fault was injected.
 */
static unsigned long fault_index, remaining_count;
static uint8_t *buf;
static size_t len;

static void arm_fault(void)
{
	fail_nth_fd = open_path("/proc/thread-self/fail-nth", O_RDWR);
	assert_true(dprintf(fail_nth_fd, "%lu", fault_index) > 0);
}

/*
 * Returns result or -errno. A fault that is still armed may be injected into
 * the pread() or write() here.
 */
static int64_t disarm_fault(int64_t result)
{
	char text[16] = "1";

	result = get_result_or_errno(result);
	if (pread(fail_nth_fd, text, sizeof(text) - 1, 0) < 0)
		assert_int_equal(errno, EFAULT);
	remaining_count = strtoul(text, NULL, 10);
	while (write(fail_nth_fd, "0", 1) != 1)
		assert_int_equal(errno, EFAULT);
	close(fail_nth_fd);
	return result;
}

#define call_with_fault(call) (arm_fault(), disarm_fault(call))

/* Also fails the test on any error that an injected fault does not explain. */
static bool call_succeeded(int64_t result)
{
	if (result < 0 &&
	    (remaining_count || (result != -ENOMEM && result != -EFAULT)))
		fail_msg("fault %lu: %s", fault_index, strerror(-result));
	return result >= 0;
}

/* Repeats attempt() with each fault index from first, until none is reached. */
static void inject_faults_from(unsigned long first, const char *label,
			       void (*attempt)(void))
{
	for (fault_index = first;; fault_index++) {
		attempt();
		if (remaining_count)
			break;
	}
	printf("# %s: %lu faults\n", label, fault_index - first);
	assert_true(fault_index > first);
}

static void inject_faults(const char *label, void (*attempt)(void))
{
	inject_faults_from(1, label, attempt);
}

/* The attempt that inject_file_faults() is repeating. */
static void (*file_attempt)(void);

static void attempt_on_file(void)
{
	memset(buf, CANARY, len);
	assert_ok(set_cursor(fd, &key, START));
	file_attempt();
}

/* Each attempt starts with fd at START, and with size CANARY bytes in buf. */
static void inject_file_faults(const char *label, void (*attempt)(void),
			       size_t size)
{
	fd = open_device();
	len = size;
	buf = alloc_guarded(len);
	file_attempt = attempt;
	inject_faults(label, attempt_on_file);
}

static void attempt_open(void)
{
	int result = call_with_fault(open(DEVICE, O_RDONLY));

	if (call_succeeded(result)) {
		struct keyrand_cursor cursor = get_cursor(result);

		assert_read_matches(result, &cursor.key, 0, 100);
		assert_ok(close(result));
	}
}

TEST(faults_in_open)
{
	inject_faults("open", attempt_open);
}

static void attempt_read(void)
{
	int64_t count = call_with_fault(read(fd, buf, len));

	assert_int_not_equal(count, -ENOMEM);
	assert_int_not_equal(count, 0);
	count = call_succeeded(count) ? count : 0;
	assert_true(!remaining_count || count == (int64_t)len);
	assert_stream(buf, &key, START, count);
	assert_cursor(fd, &key, START + count);
}

static void attempt_read_into_new_pages(void)
{
	assert_ok(madvise(buf, len, MADV_DONTNEED));
	attempt_read();
}

static void attempt_splice(void)
{
	int64_t count;
	int pipe_fds[2];

	assert_ok(pipe(pipe_fds));
	count = call_with_fault(splice(fd, NULL, pipe_fds[1], NULL, len, 0));
	count = call_succeeded(count) ? count : 0;
	assert_read_matches(pipe_fds[0], &key, START, count);
	assert_cursor(fd, &key, START + count);
	close(pipe_fds[0]);
	close(pipe_fds[1]);
}

TEST(faults_in_read)
{
	inject_file_faults("small read", attempt_read, 16);
	inject_file_faults("medium read", attempt_read, 3000);
	inject_file_faults("large read", attempt_read, 256 * KIB + 100);
	inject_file_faults("read into new pages", attempt_read_into_new_pages,
			   256 * KIB);
	inject_file_faults("splice", attempt_splice, 32 * KIB);
}

static void attempt_info(void)
{
	if (call_succeeded(call_with_fault(ioctl(fd, KEYRAND_IOC_INFO, buf))))
		assert_int_equal(((struct keyrand_info *)buf)->generators,
				 model_get_generator_mask());
}

static void attempt_get_cursor(void)
{
	struct keyrand_cursor expected = { key, START };

	if (call_succeeded(
		    call_with_fault(ioctl(fd, KEYRAND_IOC_GET_CURSOR, buf))))
		assert_memory_equal(buf, &expected, len);
	assert_cursor(fd, &key, START);
}

static void assert_cursor_changed_if(bool changed,
				     const struct keyrand_key *new_key,
				     uint64_t position)
{
	assert_cursor(fd, changed ? new_key : &key, changed ? position : START);
}

static void attempt_set_key(void)
{
	int result =
		call_with_fault(ioctl(fd, KEYRAND_IOC_SET_KEY, &other_key));

	assert_cursor_changed_if(call_succeeded(result), &other_key, 0);
}

static void attempt_set_cursor(void)
{
	assert_cursor_changed_if(
		call_succeeded(call_with_fault(set_cursor(fd, &other_key, 5))),
		&other_key, 5);
}

static void attempt_seek(void)
{
	assert_cursor_changed_if(
		call_succeeded(call_with_fault(ioctl_seek(fd, 5, SEEK_SET))),
		&key, 5);
}

TEST(faults_in_cursor_ioctls)
{
	inject_file_faults("INFO", attempt_info, sizeof(struct keyrand_info));
	inject_file_faults("GET_CURSOR", attempt_get_cursor,
			   sizeof(struct keyrand_cursor));
	inject_file_faults("SET_KEY", attempt_set_key, 0);
	inject_file_faults("SET_CURSOR", attempt_set_cursor, 0);
	inject_file_faults("SEEK", attempt_seek, 0);
}

static void attempt_split(void)
{
	size_t n = len / sizeof(key);

	if (call_succeeded(call_with_fault(ioctl_split(fd, 3, n, buf))))
		assert_children((void *)buf, &key, 3, n);
	assert_cursor(fd, &key, START);
}

static void attempt_mlx_bits(void)
{
	if (call_succeeded(call_with_fault(ioctl_mlx_bits(fd, buf, len))))
		assert_mlx_bits(buf, &key, len);
	assert_cursor(fd, &key, START);
}

TEST(faults_in_array_ioctls)
{
	inject_file_faults("SPLIT", attempt_split, 1000 * sizeof(key));
	inject_file_faults("MLX_BITS", attempt_mlx_bits, 40001);
}

static void assert_node(bool present)
{
	int node_fd = get_result_or_errno(open_node("a"));

	assert_returns(access(SYSFS_CLASS "/keyrand-a/key", R_OK),
		       present ? 0 : -ENOENT);
	if (!present) {
		assert_int_equal(node_fd, -ENOENT);
		return;
	}
	assert_read_matches(node_fd, &other_key, 0, 100);
	assert_ok(close(node_fd));
}

static void attempt_node_add(void)
{
	bool added = call_succeeded(
		call_with_fault(add_node(fd, "a", &other_key, 0)));

	assert_node(added);
	assert_returns(remove_node(fd, "a"), added ? 0 : -ENOENT);
	assert_node(false);
}

static void attempt_node_open(void)
{
	int node_fd = call_with_fault(open_node("a"));

	if (call_succeeded(node_fd)) {
		assert_read_matches(node_fd, &other_key, 0, 100);
		assert_ok(close(node_fd));
	}
}

static void attempt_node_remove(void)
{
	bool removed = call_succeeded(call_with_fault(remove_node(fd, "a")));

	assert_node(!removed);
	assert_returns(add_node(fd, "a", &other_key, 0), removed ? 0 : -EEXIST);
}

TEST(faults_in_node_calls)
{
	inject_file_faults("NODE_ADD", attempt_node_add, 0);
	assert_ok(add_node(fd, "a", &other_key, 0));
	inject_faults("open of a node", attempt_node_open);
	inject_faults("NODE_REMOVE", attempt_node_remove);
}

static void attempt_load(void)
{
	if (call_succeeded(
		    call_with_fault(syscall(SYS_finit_module, fd, "", 0)))) {
		int control_fd = open_at(&key, 0);

		assert_read_matches(control_fd, &key, 0, 100);
		assert_ok(add_node(control_fd, "a", &other_key, 0));
		assert_node(true);
		assert_ok(close(control_fd));
		assert_ok(unload_module());
	}
	assert_unloaded();
}

/* The module's own allocations come last, so size_divisor omits early ones. */
TEST(faults_in_module_load)
{
	unsigned long count;

	assert_ok(unload_module());
	fd = open_path(options.module_path, O_RDONLY);
	/* The first load also fills caches, so count the second's allocations. */
	fault_index = INT_MAX;
	attempt_load();
	attempt_load();
	count = fault_index - remaining_count;
	inject_faults_from(1 + count - count / options.size_divisor, "load",
			   attempt_load);
	assert_ok(load_module(""));
}

/* By default, allocations that may sleep and single pages never fail. */
static int allow_all_faults([[maybe_unused]] void **state)
{
	write_text_file(DEBUGFS "failslab/ignore-gfp-wait", "N");
	write_text_file(DEBUGFS "failslab/verbose", "0");
	write_text_file(DEBUGFS "fail_page_alloc/ignore-gfp-wait", "N");
	write_text_file(DEBUGFS "fail_page_alloc/ignore-gfp-highmem", "N");
	write_text_file(DEBUGFS "fail_page_alloc/min-order", "0");
	write_text_file(DEBUGFS "fail_page_alloc/verbose", "0");
	write_text_file(DEBUGFS "fail_usercopy/verbose", "0");
	return 0;
}

int run_faults(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(faults_in_open),	       CASE(faults_in_read),
		CASE(faults_in_cursor_ioctls), CASE(faults_in_array_ioctls),
		CASE(faults_in_node_calls),    CASE(faults_in_module_load),
	};

	key = model_make_key(KEYRAND_THREEFRY2X32, 1);
	other_key = model_make_key(KEYRAND_PHILOX4X64, 2);
	return cmocka_run_group_tests_name(name, tests, allow_all_faults, NULL);
}
