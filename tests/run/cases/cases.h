/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The cases run under "keyrand run --seed 42", each in a new child process, and
 * compare what they receive with streams that the library computes.
 */
#ifndef KEYRAND_TESTS_RUN_CASES_H
#define KEYRAND_TESTS_RUN_CASES_H

#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <keyrand.h>

enum {
	TASKS,
	DEVICES,
	EXECS,
	UUIDS
};

/* Defines and registers a case. key is the key of the case's process. */
#define CASE(name)                                             \
	static void name(struct keyrand_key key);              \
	[[gnu::constructor]] static void register_##name(void) \
	{                                                      \
		add_case(#name, name);                         \
	}                                                      \
	static void name([[maybe_unused]] struct keyrand_key key)

#define assert_errno(call, expected) assert((call) == -1 && errno == (expected))

void add_case(const char *name, void (*function)(struct keyrand_key key));

/* Returns key/source/index. */
struct keyrand_key derive_key(struct keyrand_key key, int source,
			      uint64_t index);
void assert_stream(struct keyrand_key key, uint64_t position, const void *data,
		   size_t len);
/* These assert that the next 16 bytes are those of key at position. */
void assert_getrandom(struct keyrand_key key, uint64_t position);
void assert_read(int fd, struct keyrand_key key, uint64_t position);
void assert_child_succeeds(pid_t pid);

/*
 * Fills argv for this program, which then asserts that AT_RANDOM is from the key
 * of exec exec_index, and that getrandom() continues key's stream at position.
 * The strings are static.
 */
void build_check_arguments(char *argv[5], struct keyrand_key key,
			   int exec_index, int position);

#endif /* KEYRAND_TESTS_RUN_CASES_H */
