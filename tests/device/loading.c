// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Loading and unloading. On the debug kernel, the runner then looks for leaked
 * memory with kmemleak.
 */
#include "device.h"

/* Fastest first. */
static const char *const backends[] = { "avx512", "avx2", "neon", "scalar" };

static void assert_backend(const char *name)
{
	struct keyrand_info info;
	int fd = open_device();
	char line[32];

	snprintf(line, sizeof(line), "%s\n", name);
	assert_string_equal(read_text_file(BACKEND_PARAMETER), line);
	assert_ok(ioctl(fd, KEYRAND_IOC_INFO, &info));
	assert_string_equal(info.backend, name);
	assert_ok(close(fd));
}

TEST(fastest_backend_is_the_default)
{
	size_t i = 0;

	while (!cpu_supports_backend(backends[i]))
		i++;
	/* /proc/cpuinfo omits X86_FEATURE_PREFER_YMM; tests/kunit covers it. */
	if (i == 0 && strstr(read_text_file("/proc/cpuinfo"), "GenuineIntel") &&
	    !strcmp(read_text_file(BACKEND_PARAMETER), "avx2\n"))
		i++;
	assert_backend(backends[i]);
	assert_fails(open(BACKEND_PARAMETER, O_WRONLY), EACCES);
}

static void assert_load_rejected(const char *parameter)
{
	assert_fails(load_module(parameter), EINVAL);
	assert_unloaded();
}

TEST(backend_parameter_is_applied_or_rejected)
{
	char parameter[32];

	assert_ok(unload_module());
	for (size_t i = 0; i < ARRAY_SIZE(backends); i++) {
		snprintf(parameter, sizeof(parameter), "backend=%s",
			 backends[i]);
		if (!cpu_supports_backend(backends[i])) {
			assert_load_rejected(parameter);
			continue;
		}
		assert_ok(load_module(parameter));
		assert_backend(backends[i]);
		assert_ok(unload_module());
	}
	assert_load_rejected("backend=fastest");
	assert_load_rejected("backend=scala");
	assert_load_rejected("backend=scalar2");
	assert_ok(load_module(""));
}

TEST(open_files_prevent_unloading)
{
	struct keyrand_key key = model_make_key(KEYRAND_PHILOX4X32, 1);
	int fd = open_device(), node_fd;

	assert_fails(unload_module(), EWOULDBLOCK);
	assert_ok(add_node(fd, "a", &key, 0));
	node_fd = open_node("a");
	assert_ok(remove_node(fd, "a"));
	assert_ok(close(fd));
	assert_fails(unload_module(), EWOULDBLOCK);
	assert_read_matches(node_fd, &key, 0, 100);
	assert_ok(close(node_fd));
	assert_ok(unload_module());
	assert_ok(load_module(""));
}

TEST(repeated_unloading_removes_all_devices)
{
	for (unsigned int i = 0; i < 100 / options.size_divisor; i++) {
		struct keyrand_key key =
			model_make_key(1 + i % generator_count, i);
		int fd = open_device(), node_fd, attribute_fd;

		assert_ok(add_node(fd, "a", &key, 0));
		assert_ok(add_node(fd, "b", &key, 5));
		node_fd = open_node("a");
		assert_read_matches(node_fd, &key, 0, 20 * KIB);
		attribute_fd =
			open_path(SYSFS_CLASS "/keyrand-a/key", O_RDONLY);
		assert_ok(close(node_fd));
		assert_ok(close(fd));

		assert_ok(unload_module());
		assert_unloaded();
		assert_fails(open_node("a"), ENOENT);
		assert_fails(open_node("b"), ENOENT);
		assert_fails(read(attribute_fd, &key, sizeof(key)), ENODEV);
		assert_ok(close(attribute_fd));
		assert_ok(load_module(""));
	}
}

static int reload_module(int fd)
{
	assert_ok(close(fd));
	assert_ok(unload_module());
	assert_ok(load_module(""));
	return open_device();
}

/* This fails spuriously once in 2^20 runs, if two loads get the same minor. */
TEST(device_number_from_an_earlier_load_fails_to_open)
{
	struct keyrand_key key = model_make_key(KEYRAND_PHILOX4X32, 1);
	int fd = open_device(), stale;
	struct stat status;

	fd = reload_module(fd);
	assert_ok(add_node(fd, "a", &key, 0));
	assert_ok(stat(DEVICE "-a", &status));
	fd = reload_module(fd);
	key.key[0]++;
	assert_ok(add_node(fd, "b", &key, 0));

	assert_ok(mknod("/dev/stale", S_IFCHR | 0444, status.st_rdev));
	stale = get_result_or_errno(open("/dev/stale", O_RDONLY));
	assert_ok(unlink("/dev/stale"));
	assert_int_equal(stale, -ENXIO);
}

int run_loading(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(fastest_backend_is_the_default),
		CASE(backend_parameter_is_applied_or_rejected),
		CASE(open_files_prevent_unloading),
		CASE(repeated_unloading_removes_all_devices),
		CASE(device_number_from_an_earlier_load_fails_to_open),
	};

	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
