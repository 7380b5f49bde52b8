// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Nodes: fixed streams under /dev, and the permission to add and remove them.
 */
#include <ctype.h>
#include <linux/capability.h>
#include <linux/major.h>
#include <sched.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>

#include "device.h"

#define LENGTH 1000

/* Each test starts with /dev/keyrand open, and a node "a" of LENGTH bytes. */
static struct keyrand_key key;
static int control_fd;

#define NODE_CASE(name) \
	cmocka_unit_test_setup_teardown(name, add_initial_node, teardown_test)

static int add_initial_node([[maybe_unused]] void **state)
{
	key = model_make_key(KEYRAND_PHILOX4X64, 1);
	control_fd = open_device();
	return add_node(control_fd, "a", &key, LENGTH);
}

static dev_t get_device_number(const char *name)
{
	int fd = open_node(name);
	struct stat status;

	assert_ok(fstat(fd, &status));
	assert_int_equal(status.st_mode, S_IFCHR | 0444);
	assert_ok(close(fd));
	return status.st_rdev;
}

TEST(every_open_starts_at_byte_0)
{
	for (uint32_t id = 1; id <= generator_count; id++) {
		const char *name = model_generators[id].name;

		key = model_make_key(id, 2);
		assert_ok(add_node(control_fd, name, &key, 0));
		for (int i = 0; i < 2; i++) {
			int fd = open_node(name);

			assert_cursor(fd, &key, 0);
			assert_read_matches(fd, &key, 0, 5000);
			assert_returns(lseek(fd, 0, SEEK_END), STREAM_END);
		}
	}
}

TEST(node_ends_at_its_length)
{
	int fd = open_node("a"), file = create_memfd(0);
	uint8_t *buf = alloc_guarded(MIB);

	assert_returns(read(fd, buf, MIB), LENGTH);
	assert_returns(read(fd, buf, MIB), 0);
	assert_returns(pread(fd, buf, MIB, LENGTH + 1), 0);
	assert_stream(buf, &key, 0, LENGTH);
	assert_canary(buf + LENGTH, MIB - LENGTH);

	assert_returns(lseek(fd, -10, SEEK_END), LENGTH - 10);
	assert_returns(ioctl_seek(fd, -20, SEEK_END), LENGTH - 20);
	assert_fails(lseek(fd, LENGTH + 1, SEEK_SET), EINVAL);
	assert_fails(ioctl_seek(fd, LENGTH + 1, SEEK_SET), EINVAL);
	assert_fails(set_cursor(fd, &key, LENGTH + 1), EINVAL);
	assert_returns(sendfile(file, fd, NULL, MIB), 20);
	assert_ok(lseek(file, 0, SEEK_SET));
	assert_read_matches(file, &key, LENGTH - 20, 20);
	assert_cursor(fd, &key, LENGTH);
}

TEST(lengths_are_not_truncated)
{
	assert_fails(add_node(control_fd, "b", &key, STREAM_END + 1), EINVAL);
	assert_fails(add_node(control_fd, "b", &key, UINT64_MAX), EINVAL);
	assert_ok(add_node(control_fd, "b", &key, STREAM_END));
	assert_returns(lseek(open_node("b"), 0, SEEK_END), STREAM_END);
	assert_ok(add_node(control_fd, "c", &key, (1ULL << 32) + 1));
	assert_returns(lseek(open_node("c"), 0, SEEK_END), (1ULL << 32) + 1);
	assert_string_equal(read_text_file(SYSFS_CLASS "/keyrand-c/length"),
			    "4294967297\n");
}

TEST(node_key_is_immutable)
{
	struct keyrand_key child;
	int fd = open_node("a");

	assert_ok(set_cursor(fd, &key, 5));
	assert_fails(ioctl(fd, KEYRAND_IOC_SET_KEY, &key), EPERM);
	for (int i = 0; i < 4; i++) {
		struct keyrand_key other_key = key;

		other_key.key[0] ^= i == 0;
		other_key.key[1] ^= i == 1;
		other_key.stream ^= i == 2;
		other_key.generator += i == 3;
		assert_fails(ioctl(fd, KEYRAND_IOC_SET_KEY, &other_key), EPERM);
		assert_fails(set_cursor(fd, &other_key, 0), EPERM);
	}
	assert_ok(ioctl_split(fd, 3, 1, &child));
	assert_children(&child, &key, 3, 1);
	assert_read_matches(fd, &key, 5, 10);
}

TEST(sysfs_shows_key_and_length)
{
	char text[MODEL_TEXT_MAX], line[MODEL_TEXT_MAX + 1];

	assert_string_equal(read_text_file(SYSFS_CLASS "/keyrand-a/length"),
			    "1000\n");
	for (uint32_t id = 1; id <= generator_count; id++) {
		key = model_make_key(id, 3);
		model_format_key(&key, text);
		snprintf(line, sizeof(line), "%s\n", text);
		assert_ok(add_node(control_fd, "b", &key, 0));
		assert_string_equal(
			read_text_file(SYSFS_CLASS "/keyrand-b/key"), line);
		assert_string_equal(
			read_text_file(SYSFS_CLASS "/keyrand-b/length"), "0\n");
		assert_fails(open(SYSFS_CLASS "/keyrand-b/key", O_WRONLY),
			     EACCES);
		assert_ok(remove_node(control_fd, "b"));
		assert_fails(access(SYSFS_CLASS "/keyrand-b", F_OK), ENOENT);
	}
}

TEST(names_are_validated)
{
	static const char *const invalid_names[] = {
		"", "..", "../null", "%s", "abcdefghijklmnopqrstuvwxyz012345"
	};
	const char *longest = invalid_names[4] + 1;

	for (size_t i = 0; i < ARRAY_SIZE(invalid_names); i++) {
		assert_fails(add_node(control_fd, invalid_names[i], &key, 0),
			     EINVAL);
		assert_fails(remove_node(control_fd, invalid_names[i]), EINVAL);
	}
	for (int c = 1; c < 256; c++) {
		char name[] = { 'x', c, '\0' };
		int expected = isalnum(c) || strchr("_-", c) ? 0 : -EINVAL;

		assert_returns(add_node(control_fd, name, &key, 0), expected);
		assert_returns(remove_node(control_fd, name), expected);
	}
	assert_ok(add_node(control_fd, longest, &key, 0));
	assert_read_matches(open_node(longest), &key, 0, 10);
}

TEST(names_are_unique)
{
	struct keyrand_key other_key = model_make_key(KEYRAND_PHILOX4X32, 4);

	assert_fails(add_node(control_fd, "a", &other_key, 0), EEXIST);
	assert_fails(remove_node(control_fd, "A"), ENOENT);
	assert_fails(remove_node(control_fd, "aa"), ENOENT);
	assert_ok(add_node(control_fd, "aa", &other_key, 0));
	assert_ok(add_node(control_fd, "A", &other_key, 0));
	assert_read_matches(open_node("a"), &key, 0, LENGTH);
	assert_ok(remove_node(control_fd, "a"));
	assert_fails(remove_node(control_fd, "a"), ENOENT);
	assert_read_matches(open_node("aa"), &other_key, 0, 10);
}

TEST(open_files_survive_removal)
{
	struct keyrand_key other_key = model_make_key(KEYRAND_PHILOX4X32, 4);
	int fd = open_node("a");

	assert_read_matches(fd, &key, 0, 10);
	assert_ok(remove_node(control_fd, "a"));
	assert_fails(open_node("a"), ENOENT);
	assert_ok(add_node(control_fd, "a", &other_key, 0));
	assert_read_matches(open_node("a"), &other_key, 0, 10);
	assert_read_matches(fd, &key, 10, 10);
	assert_returns(lseek(fd, 0, SEEK_END), LENGTH);
	assert_fails(ioctl(fd, KEYRAND_IOC_SET_KEY, &other_key), EPERM);
}

/* A container may keep a node's device number after the node is removed. */
TEST(freed_device_number_is_not_reused_immediately)
{
	dev_t stale = get_device_number("a");

	assert_int_not_equal(major(stale), MISC_MAJOR);
	assert_ok(remove_node(control_fd, "a"));
	for (int i = 0; i < 10; i++) {
		assert_ok(add_node(control_fd, "a", &key, 0));
		assert_int_not_equal(get_device_number("a"), stale);
		assert_ok(remove_node(control_fd, "a"));
	}
	assert_ok(mknod("/dev/stale", S_IFCHR | 0444, stale));
	assert_fails(open("/dev/stale", O_RDONLY), ENXIO);
	assert_ok(unlink("/dev/stale"));
}

static void assert_node_ioctls_denied(void)
{
	assert_fails(add_node(control_fd, "b", &key, 0), EPERM);
	assert_fails(remove_node(control_fd, "a"), EPERM);
	assert_fails(open_node("b"), ENOENT);
	assert_read_matches(open_node("a"), &key, 0, LENGTH);
}

static void check_unprivileged_user([[maybe_unused]] void *context)
{
	become_user(1000);
	assert_node_ioctls_denied();
	assert_fails(open(DEVICE "-a", O_RDWR), EACCES);
}

static void check_user_namespace([[maybe_unused]] void *context)
{
	assert_ok(unshare(CLONE_NEWUSER));
	/* This succeeds only with CAP_SYS_ADMIN in the new user namespace. */
	assert_ok(unshare(CLONE_NEWNS));
	assert_node_ioctls_denied();
}

static void check_root_without_capability([[maybe_unused]] void *context)
{
	struct __user_cap_header_struct self = { _LINUX_CAPABILITY_VERSION_3,
						 0 };
	struct __user_cap_data_struct sets[2];

	assert_ok(syscall(SYS_capget, &self, sets));
	sets[0].effective &= ~CAP_TO_MASK(CAP_SYS_ADMIN);
	assert_ok(syscall(SYS_capset, &self, sets));
	assert_node_ioctls_denied();
}

/*
 * A descriptor that root opened grants no privilege to a process inheriting it.
 */
TEST(node_ioctls_require_cap_sys_admin)
{
	wait_for_child(spawn_child(check_unprivileged_user, NULL));
	wait_for_child(spawn_child(check_user_namespace, NULL));
	wait_for_child(spawn_child(check_root_without_capability, NULL));
}

TEST(node_count_is_limited)
{
	char name[KEYRAND_NAME_SIZE];

	for (int i = 2; i <= KEYRAND_NODES_MAX; i++) {
		snprintf(name, sizeof(name), "%d", i);
		assert_ok(add_node(control_fd, name, &key, i));
	}
	assert_fails(add_node(control_fd, "more", &key, 0), ENOSPC);
	assert_fails(open_node("more"), ENOENT);
	assert_ok(remove_node(control_fd, "500"));
	assert_ok(add_node(control_fd, "more", &key, 7));
	assert_fails(add_node(control_fd, "500", &key, 0), ENOSPC);
	assert_returns(lseek(open_node("more"), 0, SEEK_END), 7);
	assert_returns(lseek(open_node("1024"), 0, SEEK_END), 1024);
}

int run_nodes(const char *name)
{
	const struct CMUnitTest tests[] = {
		NODE_CASE(every_open_starts_at_byte_0),
		NODE_CASE(node_ends_at_its_length),
		NODE_CASE(lengths_are_not_truncated),
		NODE_CASE(node_key_is_immutable),
		NODE_CASE(sysfs_shows_key_and_length),
		NODE_CASE(names_are_validated),
		NODE_CASE(names_are_unique),
		NODE_CASE(open_files_survive_removal),
		NODE_CASE(freed_device_number_is_not_reused_immediately),
		NODE_CASE(node_ioctls_require_cap_sys_admin),
		NODE_CASE(node_count_is_limited),
	};

	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
