// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * An rng's output depends only on its key and position, and not on its cache.
 */
#include <linux/prandom.h>
#include <linux/unaligned.h>

#include "support.h"

#define WINDOW_BYTES 4096
#define OPERATION_BYTES_MAX 300

static u64 decode_reference_u64(u32 generator, const u8 *bytes)
{
	u64 word = get_unaligned_le64(bytes);

	return get_word_bytes(generator) == 4 ? rol64(word, 32) : word;
}

/*
 * Runs one random operation on rng, whose next bytes must be those at expected.
 * Returns the number of bytes consumed.
 */
static size_t check_random_operation(struct kunit *test,
				     struct keyrand_rng *rng, u32 generator,
				     const u8 *expected, struct rnd_state *prng)
{
	size_t len = prandom_u32_state(prng) % OPERATION_BYTES_MAX >>
		     prandom_u32_state(prng) % 6;
	struct keyrand_cursor cursor;
	u8 bytes[OPERATION_BYTES_MAX];

	switch (prandom_u32_state(prng) % 8) {
	case 0 ... 1:
		KUNIT_ASSERT_EQ(test, keyrand_u32(rng),
				get_unaligned_le32(expected));
		return 4;
	case 2 ... 3:
		KUNIT_ASSERT_EQ(test, keyrand_u64(rng),
				decode_reference_u64(generator, expected));
		return 8;
	case 4 ... 5:
		ASSERT_ZERO(test, keyrand_bytes(rng, bytes, len));
		ASSERT_ZERO(test, memcmp(bytes, expected, len));
		return len;
	case 6:
		ASSERT_ZERO(test, keyrand_rng_skip(rng, len));
		return len;
	default:
		ASSERT_ZERO(test, keyrand_rng_freeze(rng, &cursor));
		memset(rng, 0, sizeof(*rng));
		ASSERT_ZERO(test, keyrand_rng_restore(rng, &cursor));
		return 0;
	}
}

static void mixed_draws_follow_the_stream(struct kunit *test)
{
	u8 *window = alloc_guarded(test, WINDOW_BYTES);
	struct keyrand_rng rng;
	struct rnd_state prng;

	prandom_seed_state(&prng, 1);
	for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
		u64 start =
			BIT_ULL(32) * get_block_bytes(id) - WINDOW_BYTES / 2;
		struct keyrand_key key = get_test_key(id);

		ASSERT_ZERO(test, keyrand_key_read(&key, start, window,
						   WINDOW_BYTES));
		ASSERT_ZERO(test, keyrand_rng_init(&rng, &key));
		for (size_t first = 0; first < 33; first++) {
			ASSERT_ZERO(test,
				    keyrand_rng_seek(&rng, start + first));
			for (size_t offset = first;
			     offset < WINDOW_BYTES - OPERATION_BYTES_MAX;) {
				offset += check_random_operation(
					test, &rng, id, window + offset, &prng);
				KUNIT_ASSERT_EQ(test, get_position(test, &rng),
						start + offset);
			}
		}
	}
}

static void assignment_copies_the_state(struct kunit *test)
{
	struct keyrand_rng rng, copy;
	u64 drawn[40];

	ASSERT_ZERO(test, keyrand_rng_seed(&rng, 42));
	keyrand_u32(&rng);
	copy = rng;
	for (size_t i = 0; i < ARRAY_SIZE(drawn); i++)
		drawn[i] = keyrand_u64(&rng);
	for (size_t i = 0; i < ARRAY_SIZE(drawn); i++)
		KUNIT_ASSERT_EQ(test, keyrand_u64(&copy), drawn[i]);
}

static void draws_reach_the_last_byte(struct kunit *test)
{
	const u64 start = KEYRAND_STREAM_BYTES - 200;
	struct keyrand_rng rng;
	u8 tail[200];

	for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
		struct keyrand_key key = get_test_key(id);

		ASSERT_ZERO(test,
			    keyrand_key_read(&key, start, tail, sizeof(tail)));
		ASSERT_ZERO(test, keyrand_rng_init(&rng, &key));
		ASSERT_ZERO(test, keyrand_rng_seek(&rng, start));
		for (size_t offset = 0; offset < sizeof(tail); offset += 8)
			KUNIT_ASSERT_EQ(test, keyrand_u64(&rng),
					decode_reference_u64(id,
							     tail + offset));
		KUNIT_EXPECT_EQ(test, get_position(test, &rng),
				KEYRAND_STREAM_BYTES);
	}
}

static void check_shuffle(struct kunit *test, u32 generator, size_t size)
{
	const size_t n = 41;
	u8 *actual = alloc_guarded(test, n * size);
	u8 *expected = alloc_guarded(test, n * size);
	struct keyrand_key key = get_test_key(generator);
	struct keyrand_rng rng, reference_rng;

	ASSERT_ZERO(test, keyrand_rng_init(&rng, &key));
	ASSERT_ZERO(test, keyrand_bytes(&rng, actual, n * size));
	memcpy(expected, actual, n * size);
	reference_rng = rng;
	for (size_t i = n - 1; i; i--) {
		size_t swap_index = keyrand_below(&reference_rng, i + 1);

		for (size_t byte = 0; byte < size; byte++)
			swap(expected[i * size + byte],
			     expected[swap_index * size + byte]);
	}
	ASSERT_ZERO(test, keyrand_shuffle(&rng, actual, n, size));
	KUNIT_EXPECT_MEMEQ(test, actual, expected, n * size);
	KUNIT_EXPECT_EQ(test, get_position(test, &rng),
			get_position(test, &reference_rng));
}

static void shuffles_of_every_element_size(struct kunit *test)
{
	for (u32 id = 1; id <= GENERATOR_COUNT; id++)
		for (size_t size = 1; size <= 17; size++)
			check_shuffle(test, id, size);
}

static void random_keys_differ(struct kunit *test)
{
	struct keyrand_key first, second;

	memset(&first, 0xaa, sizeof(first));
	ASSERT_ZERO(test, keyrand_key_random(&first));
	ASSERT_ZERO(test, keyrand_key_random(&second));
	KUNIT_EXPECT_NE(test, first.key[0], second.key[0]);

	ASSERT_ZERO(test, keyrand_key_init(&second, KEYRAND_PHILOX4X32,
					   first.key[0], 0));
	KUNIT_EXPECT_MEMEQ(test, &first, &second, sizeof(first));
}

static struct kunit_case cases[] = {
	KUNIT_CASE(mixed_draws_follow_the_stream),
	KUNIT_CASE(assignment_copies_the_state),
	KUNIT_CASE(draws_reach_the_last_byte),
	KUNIT_CASE(shuffles_of_every_element_size),
	KUNIT_CASE(random_keys_differ),
	{},
};

static struct kunit_suite rng_suite = {
	.name = "keyrand_rng",
	.test_cases = cases,
};

kunit_test_suite(rng_suite);
