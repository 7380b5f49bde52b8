/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Helpers for all groups of device tests. The tests use system calls, never
 * libkeyrand, and run as root in a guest.
 */
#ifndef DEVICE_H
#define DEVICE_H

#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model.h"

/* cmocka.h requires <setjmp.h>, <stdarg.h> and <stddef.h> to come first. */
#include <cmocka.h>

#define DEVICE "/dev/keyrand"
#define SYSFS_CLASS "/sys/class/keyrand"
#define BACKEND_PARAMETER "/sys/module/keyrand/parameters/backend"
#define STREAM_END ((int64_t)KEYRAND_STREAM_BYTES)
#define PAGE_BYTES ((size_t)getpagesize())
#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
/* The initial value of output buffers, to detect which bytes a call wrote. */
#define CANARY 0xAA

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))

/* teardown_test() releases a test's files, mappings and nodes. */
#define TEST(name) static void name([[maybe_unused]] void **state)
#define CASE(name) cmocka_unit_test_teardown(name, teardown_test)
int teardown_test(void **state);

struct options {
	const char *module_path;
	/* Divides the large sizes, for slow guests. */
	unsigned int size_divisor;
	unsigned int race_seconds;
	unsigned long call_count;
	uint64_t seed;
};

extern struct options options;

int run_buffers(const char *name);
int run_disk(const char *name);
int run_faults(const char *name);
int run_fuzz(const char *name);
int run_ioctls(const char *name);
int run_known_answers(const char *name);
int run_large(const char *name);
int run_loading(const char *name);
int run_nodes(const char *name);
int run_races(const char *name);
int run_read_paths(const char *name);
int run_reads(const char *name);
int run_sharing(const char *name);

/* Returns result, or -errno if result is -1. */
static inline int64_t get_result_or_errno(int64_t result)
{
	return result == -1 ? -errno : result;
}

#define assert_returns(call, value) \
	assert_int_equal(get_result_or_errno(call), value)
#define assert_ok(call) assert_returns(call, 0)
#define assert_fails(call, error) assert_returns(call, -(error))

/* cmocka 1.1 and 2 have no range assertion in common. */
#define assert_between(value, low, high) \
	check_between(value, low, high, __FILE__, __LINE__)
void check_between(int64_t value, int64_t low, int64_t high, const char *file,
		   int line);

/* device.c. These four functions fail the test on an error. */
int open_path(const char *path, int flags);
int open_device(void);
int open_at(const struct keyrand_key *key, uint64_t position);
struct keyrand_cursor get_cursor(int fd);

/* These ioctl wrappers return -1 and set errno on an error. */
int set_cursor(int fd, const struct keyrand_key *key, uint64_t position);
int64_t ioctl_seek(int fd, int64_t offset, int whence);
int ioctl_split(int fd, uint64_t first, uint64_t count, void *keys);
int ioctl_mlx_bits(int fd, void *data, uint64_t length);
int add_node(int fd, const char *name, const struct keyrand_key *key,
	     uint64_t length);
int remove_node(int fd, const char *name);
/* Opens /dev/keyrand-NAME. Returns a descriptor, or -1 with errno set. */
int open_node(const char *name);

void assert_cursor(int fd, const struct keyrand_key *key, uint64_t position);
void assert_stream(const void *buf, const struct keyrand_key *key,
		   uint64_t position, size_t len);
/* Reads len bytes from fd, and compares them with key's stream at position. */
void assert_read_matches(int fd, const struct keyrand_key *key,
			 uint64_t position, size_t len);
void assert_children(const struct keyrand_key *children,
		     const struct keyrand_key *key, uint64_t first, size_t n);
void assert_mlx_bits(const void *buf, const struct keyrand_key *key,
		     size_t len);
void assert_canary(const void *buf, size_t len);
void assert_unloaded(void);

/* system.c: memory, processes, small files and the module. */
void *map_memory(size_t len, int protection, int flags, int fd);
/* Returns len CANARY bytes that are followed by an inaccessible page. */
void *alloc_guarded(size_t len);
/* Returns len zeroed bytes that are shared with child processes. */
void *alloc_shared(size_t len);
void unmap_all(void);
int create_memfd(size_t len);

/* Calls function(context) in a child process, where any thread may assert. */
pid_t spawn_child(void (*function)(void *context), void *context);
void wait_for_child(pid_t child);
void become_user(uid_t uid);
void pin_to_cpu(unsigned int index);
double get_monotonic_time(void);

/* The returned text is valid until this thread's next call. */
const char *read_text_file(const char *path);
void write_text_file(const char *path, const char *text);
/* Returns the number after label, in a file such as /proc/meminfo. */
uint64_t read_labeled_number(const char *path, const char *label);

int load_module(const char *parameters);
int unload_module(void);
bool cpu_supports_backend(const char *backend);

#endif /* DEVICE_H */
