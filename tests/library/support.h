/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Assertions and fixtures for the library's cmocka programs. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <errno.h>
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "elements.h"
#include "generators.h"
#include "transforms.h"

#define STREAM_END KEYRAND_STREAM_BYTES
/* Fills a buffer, so that a write to it can be detected. */
#define CANARY_BYTE 0xaa

#define TEST(name) static void name([[maybe_unused]] void **state)
#define assert_ok(call) assert_ok_at(call, __FILE__, __LINE__)
#define assert_that(condition, ...) \
	assert_that_at(condition, __FILE__, __LINE__, __VA_ARGS__)
/*
 * call must return error, and keyrand_error() must contain the name of function
 * and one of the |-separated keywords.
 */
#define assert_error(call, error, function, keywords) \
	assert_error_at(call, error, function, keywords, __FILE__, __LINE__)
#define assert_invalid(function, keywords, ...) \
	assert_error(function(__VA_ARGS__), -EINVAL, #function, keywords)

void assert_ok_at(int result, const char *file, int line);
void assert_that_at(bool condition, const char *file, int line,
		    const char *format, ...)
	__attribute__((format(printf, 4, 5)));
void assert_error_at(int result, int error, const char *function,
		     const char *keywords, const char *file, int line);
void assert_canary_intact(const void *buf, size_t len);
void assert_keys_equal(struct keyrand_key a, struct keyrand_key b);

/* Seeded test inputs from SplitMix64, which is independent of keyrand. */
uint64_t splitmix64(uint64_t x);
uint64_t random_u64(void);
uint64_t random_below(uint64_t n);
double random_unit(void);
struct keyrand_key random_key(uint32_t generator);

struct keyrand_rng make_rng(struct keyrand_key key, uint64_t position);
uint64_t get_position(const struct keyrand_rng *rng);

/*
 * Returns len canary bytes that end at a guard page. The next call reuses the
 * memory.
 */
#define GUARDED_BYTES_MAX (1 << 20)
void *get_guarded_buffer(size_t len);

/*
 * Runs function(argument) in a child process and returns its wait status. Its
 * standard error is stored in stderr_text.
 */
int run_in_child(void (*function)(const void *), const void *argument,
		 char *stderr_text, size_t size);
/* The same, for a child that must be terminated by SIGABRT. */
void assert_aborts(void (*function)(const void *), const void *argument,
		   char *stderr_text, size_t size);

/*
 * Runs test once for each row of transforms.def, which it receives in *state.
 */
int run_for_transforms(const char *name, CMUnitTestFunction test);

#endif /* SUPPORT_H */
