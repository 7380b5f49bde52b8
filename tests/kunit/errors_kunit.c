// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Invalid arguments and poisoning. The failed draws trigger the WARN_ONCE in
 * keyrand.ko, so this suite is a separate module.
 */
#include <linux/module.h>

#include "support.h"

#define STREAM_END KEYRAND_STREAM_BYTES
#define CANARY 0xaa
#define EXPECT_RESULT(call, result) KUNIT_EXPECT_EQ(test, call, result)

static const struct keyrand_key philox = { KEYRAND_PHILOX4X32 };
static const struct keyrand_key threefry = { KEYRAND_THREEFRY2X32 };

/*
 * Outputs that no failing call may modify, and an rng at position 4 of philox.
 */
static struct {
	struct keyrand_key keys[2];
	struct keyrand_cursor cursor;
	u8 bytes[16];
} out;
static struct keyrand_rng rng;

static int init_test(struct kunit *test)
{
	memset(&out, CANARY, sizeof(out));
	keyrand_rng_init(&rng, &philox);
	keyrand_u32(&rng);
	return keyrand_rng_error(&rng);
}

static void expect_no_output(struct kunit *test)
{
	KUNIT_EXPECT_NULL(test, memchr_inv(&out, CANARY, sizeof(out)));
}

static void expect_rng_position(struct kunit *test, u64 position)
{
	struct keyrand_cursor cursor = {};

	EXPECT_RESULT(keyrand_rng_freeze(&rng, &cursor), 0);
	EXPECT_RESULT(cursor.position, position);
	KUNIT_EXPECT_MEMEQ(test, &cursor.key, &philox, sizeof(philox));
}

/* Every call must fail until keyrand_rng_restore(). */
static void expect_poisoned(struct kunit *test, int error)
{
	struct keyrand_cursor start = { philox, 0 };

	EXPECT_RESULT(keyrand_rng_error(&rng), error);
	EXPECT_RESULT(keyrand_u32(&rng), 0);
	EXPECT_RESULT(keyrand_u64(&rng), 0);
	EXPECT_RESULT(keyrand_below(&rng, U64_MAX), 0);
	EXPECT_RESULT(keyrand_bytes(&rng, out.bytes, 1), -EBADFD);
	EXPECT_RESULT(keyrand_shuffle(&rng, out.bytes, 2, 1), -EBADFD);
	EXPECT_RESULT(keyrand_rng_freeze(&rng, &out.cursor), -EBADFD);
	EXPECT_RESULT(keyrand_rng_seek(&rng, 0), -EBADFD);
	EXPECT_RESULT(keyrand_rng_skip(&rng, 0), -EBADFD);
	EXPECT_RESULT(keyrand_rng_error(&rng), error);

	EXPECT_RESULT(keyrand_rng_restore(&rng, &start), 0);
	EXPECT_RESULT(keyrand_rng_error(&rng), 0);
	/* Random123's first word for the zero key and counter. */
	EXPECT_RESULT(keyrand_u32(&rng), 0x6627e8d5);
}

static void invalid_keys(struct kunit *test)
{
	static const struct keyrand_key keys[] = {
		{ 0 },
		{ GENERATOR_COUNT + 1 },
		{ U32_MAX },
		{ KEYRAND_PHILOX4X32, .reserved = 1 },
		{ KEYRAND_PHILOX4X32, .key[1] = 1 },
		{ KEYRAND_PHILOX4X32, .key[3] = BIT_ULL(63) },
		{ KEYRAND_THREEFRY2X32, .reserved = 1 },
		{ KEYRAND_THREEFRY2X32, .stream = BIT_ULL(32) },
		{ KEYRAND_THREEFRY2X32, .key[1] = 1 },
		{ KEYRAND_PHILOX4X64, .key[2] = 1 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		struct keyrand_cursor cursor = { keys[i], 0 };
		struct keyrand_key *key = &cursor.key;

		EXPECT_RESULT(keyrand_key_read(key, 0, out.bytes, 1), -EINVAL);
		EXPECT_RESULT(keyrand_key_child(key, 0, out.keys), -EINVAL);
		EXPECT_RESULT(keyrand_key_split(key, out.keys, 2), -EINVAL);
		EXPECT_RESULT(keyrand_key_next(key, out.keys), -EINVAL);
		EXPECT_RESULT(keyrand_mlx_bits(key, out.bytes, 1), -EINVAL);
		EXPECT_RESULT(keyrand_mlx_split(key, out.keys, 2), -EINVAL);
		KUNIT_EXPECT_MEMEQ(test, key, &keys[i], sizeof(*key));

		EXPECT_RESULT(keyrand_rng_restore(&rng, &cursor), -EINVAL);
		expect_rng_position(test, 4);
		EXPECT_RESULT(keyrand_rng_init(&rng, key), -EINVAL);
		expect_poisoned(test, -EINVAL);
		EXPECT_RESULT(keyrand_rng_init_child(&rng, key, 0), -EINVAL);
		expect_poisoned(test, -EINVAL);
	}
}

static void invalid_generators(struct kunit *test)
{
	const u64 words[4] = {};

	EXPECT_RESULT(keyrand_key_init(out.keys, 0, 1, 0), -EINVAL);
	EXPECT_RESULT(keyrand_key_init(out.keys, GENERATOR_COUNT + 1, 1, 0),
		      -EINVAL);
	EXPECT_RESULT(keyrand_key_init(out.keys, KEYRAND_THREEFRY2X32, 1, 1),
		      -EINVAL);
	EXPECT_RESULT(keyrand_block(0, words, words, out.keys), -EINVAL);
	EXPECT_RESULT(keyrand_block(GENERATOR_COUNT + 1, words, words,
				    out.keys),
		      -EINVAL);
	EXPECT_RESULT(keyrand_mlx_bits(&philox, out.bytes, 1), -EINVAL);
	EXPECT_RESULT(keyrand_mlx_split(&philox, out.keys, 2), -EINVAL);
}

/* No suite covers a generator that has no row in generators[]. */
static void every_accepted_generator_has_a_row(struct kunit *test)
{
	struct keyrand_key key;

	/* keyrand_info.generators has one bit for each possible id. */
	for (u32 id = 0; id < BITS_PER_TYPE(u64); id++) {
		bool has_row = id <= GENERATOR_COUNT && generators[id].block_op;

		KUNIT_EXPECT_EQ_MSG(test, keyrand_key_init(&key, id, 1, 0),
				    has_row ? 0 : -EINVAL, "generator %u", id);
	}
}

static void null_pointers(struct kunit *test)
{
	struct keyrand_key key = philox;

	EXPECT_RESULT(keyrand_key_init(NULL, KEYRAND_PHILOX4X32, 1, 0),
		      -EINVAL);
	EXPECT_RESULT(keyrand_key_random(NULL), -EINVAL);
	EXPECT_RESULT(keyrand_key_read(NULL, 0, out.bytes, 1), -EINVAL);
	EXPECT_RESULT(keyrand_key_read(&key, 0, NULL, 1), -EINVAL);
	EXPECT_RESULT(keyrand_key_read(&key, 0, NULL, 0), 0);
	EXPECT_RESULT(keyrand_key_child(&key, 0, NULL), -EINVAL);
	EXPECT_RESULT(keyrand_key_split(&key, NULL, 1), -EINVAL);
	EXPECT_RESULT(keyrand_key_next(&key, NULL), -EINVAL);
	EXPECT_RESULT(keyrand_block(KEYRAND_PHILOX4X32, NULL, &key, out.keys),
		      -EINVAL);
	EXPECT_RESULT(keyrand_block(KEYRAND_PHILOX4X32, &key, NULL, out.keys),
		      -EINVAL);
	EXPECT_RESULT(keyrand_block(KEYRAND_PHILOX4X32, &key, &key, NULL),
		      -EINVAL);
	EXPECT_RESULT(keyrand_mlx_bits(NULL, out.bytes, 1), -EINVAL);
	EXPECT_RESULT(keyrand_mlx_split(NULL, out.keys, 2), -EINVAL);
	EXPECT_RESULT(keyrand_rng_seed(NULL, 1), -EINVAL);
	EXPECT_RESULT(keyrand_rng_init(NULL, &key), -EINVAL);
	EXPECT_RESULT(keyrand_rng_error(NULL), -EINVAL);
	EXPECT_RESULT(keyrand_rng_freeze(&rng, NULL), -EINVAL);
	EXPECT_RESULT(keyrand_rng_restore(&rng, NULL), -EINVAL);
	EXPECT_RESULT(keyrand_bytes(&rng, NULL, 1), -EINVAL);
	EXPECT_RESULT(keyrand_shuffle(&rng, NULL, 2, 1), -EINVAL);
	expect_rng_position(test, 4);
}

static void sizes_past_a_limit(struct kunit *test)
{
	const size_t overflowing_count = SIZE_MAX / sizeof(philox) + 1;

	EXPECT_RESULT(keyrand_key_split(&philox, out.keys, overflowing_count),
		      -EINVAL);
	EXPECT_RESULT(keyrand_mlx_split(&threefry, out.keys, BIT(31)), -EINVAL);
	if (IS_ENABLED(CONFIG_64BIT))
		EXPECT_RESULT(
			keyrand_mlx_bits(&threefry, out.bytes,
					 (size_t)KEYRAND_MLX_BYTES_MAX + 1),
			-EINVAL);
	EXPECT_RESULT(keyrand_shuffle(&rng, out.bytes, 2, 0), -EINVAL);
	EXPECT_RESULT(keyrand_shuffle(&rng, out.bytes, 2, SIZE_MAX / 2 + 1),
		      -EINVAL);
	expect_rng_position(test, 4);
}

static void ranges_past_the_end(struct kunit *test)
{
	struct keyrand_cursor past_end = { philox, STREAM_END + 1 };

	EXPECT_RESULT(keyrand_key_read(&philox, STREAM_END, out.bytes, 0), 0);
	EXPECT_RESULT(keyrand_key_read(&philox, STREAM_END - 7, out.bytes, 8),
		      -ENODATA);
	EXPECT_RESULT(keyrand_key_read(&philox, STREAM_END + 1, out.bytes, 0),
		      -EINVAL);
	EXPECT_RESULT(keyrand_key_read(&philox, U64_MAX, out.bytes, 2),
		      -EINVAL);
	EXPECT_RESULT(keyrand_rng_seek(&rng, STREAM_END + 1), -EINVAL);
	EXPECT_RESULT(keyrand_rng_restore(&rng, &past_end), -EINVAL);
	EXPECT_RESULT(keyrand_rng_skip(&rng, STREAM_END - 3), -ENODATA);
	EXPECT_RESULT(keyrand_rng_skip(&rng, U64_MAX), -ENODATA);
	expect_rng_position(test, 4);

	EXPECT_RESULT(keyrand_rng_skip(&rng, STREAM_END - 19), 0);
	EXPECT_RESULT(keyrand_bytes(&rng, out.bytes, 16), -ENODATA);
	EXPECT_RESULT(keyrand_shuffle(&rng, out.bytes, 3, 1), -ENODATA);
	expect_rng_position(test, STREAM_END - 15);
}

static void zeroed_rng_is_poisoned(struct kunit *test)
{
	memset(&rng, 0, sizeof(rng));
	expect_poisoned(test, -EBADFD);
}

static void zero_bound_poisons(struct kunit *test)
{
	EXPECT_RESULT(keyrand_below(&rng, 0), 0);
	expect_poisoned(test, -EINVAL);
	KUNIT_EXPECT_TRUE(test, test_taint(TAINT_WARN));
}

static void draw_past_the_end_poisons(struct kunit *test)
{
	EXPECT_RESULT(keyrand_rng_seek(&rng, STREAM_END - 3), 0);
	EXPECT_RESULT(keyrand_u32(&rng), 0);
	expect_poisoned(test, -ENODATA);

	/* Here the cache holds half of the draw. */
	EXPECT_RESULT(keyrand_rng_seek(&rng, STREAM_END - 8), 0);
	keyrand_u32(&rng);
	EXPECT_RESULT(keyrand_u64(&rng), 0);
	expect_poisoned(test, -ENODATA);

	EXPECT_RESULT(keyrand_rng_seek(&rng, STREAM_END), 0);
	EXPECT_RESULT(keyrand_below(&rng, 6), 0);
	expect_poisoned(test, -ENODATA);
}

static void reseeding_clears_poison(struct kunit *test)
{
	keyrand_below(&rng, 0);
	EXPECT_RESULT(keyrand_rng_seed(&rng, 0), 0);
	expect_rng_position(test, 0);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(invalid_keys),
	KUNIT_CASE(invalid_generators),
	KUNIT_CASE(every_accepted_generator_has_a_row),
	KUNIT_CASE(null_pointers),
	KUNIT_CASE(sizes_past_a_limit),
	KUNIT_CASE(ranges_past_the_end),
	KUNIT_CASE(zeroed_rng_is_poisoned),
	KUNIT_CASE(zero_bound_poisons),
	KUNIT_CASE(draw_past_the_end_poisons),
	KUNIT_CASE(reseeding_clears_poison),
	{},
};

static struct kunit_suite errors_suite = {
	.name = "keyrand_errors",
	.init = init_test,
	.exit = expect_no_output,
	.test_cases = cases,
};

kunit_test_suite(errors_suite);

MODULE_DESCRIPTION("Tests of how keyrand's exports fail");
MODULE_LICENSE("Dual MIT/GPL");
