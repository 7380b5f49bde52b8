/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Helpers for the suites of keyrand_kunit.ko. */
#ifndef KEYRAND_KUNIT_SUPPORT_H
#define KEYRAND_KUNIT_SUPPORT_H

#include <kunit/test.h>
#include <keyrand.h>

#include "generators.h"

#define ASSERT_ZERO(test, call) KUNIT_ASSERT_EQ(test, call, 0)

/* Whether keyrand.ko was loaded with a backend other than scalar. */
extern bool vector_backend;

/*
 * Returns len zeroed bytes before a guard page, freed when the test case ends.
 */
void *alloc_guarded(struct kunit *test, size_t len);

/* Returns a key in which every word that the generator uses is nonzero. */
struct keyrand_key get_test_key(u32 generator);

/* Returns the key of the threefry2x32 words (high, low). */
struct keyrand_key make_mlx_key(u32 high, u32 low);

/* Calls keyrand_block(), which is always scalar, with each word in a u64. */
void compute_block_words(struct kunit *test, u32 generator, const u64 key[4],
			 const u64 counter[4], u64 out[4]);

u64 get_position(struct kunit *test, const struct keyrand_rng *rng);

/* Large enough to use the vector backends. */
#define CALL_BYTES 2003
#define CALL_KEYS 70

/*
 * A call's arguments and results. Padding is zeroed, so memcmp() compares two.
 */
struct call_state {
	struct keyrand_key key, keys[CALL_KEYS];
	struct keyrand_cursor cursor;
	struct keyrand_rng rng;
	u64 words[4];
	u8 bytes[CALL_BYTES];
};

/* A call of exports that are valid in any context. */
struct call {
	const char *name;
	int (*run)(struct call_state *state);
};

/* Terminated by a NULL name. */
extern const struct call calls[];

void init_call_state(struct call_state *state, u32 generator);

#endif /* KEYRAND_KUNIT_SUPPORT_H */
