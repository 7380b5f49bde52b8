// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks that keyrand_key_locate() inverts keyrand_key_read(). */
#include <endian.h>

#include "support.h"

#define MAX_LEN 5000

/* The bytes end at a guard page. */
static uint8_t *read_guarded(struct keyrand_key key, uint64_t position,
			     size_t len)
{
	uint8_t *buf = get_guarded_buffer(len);

	assert_ok(keyrand_key_read(&key, position, buf, len));
	return buf;
}

static void assert_located(struct keyrand_key key, uint64_t position,
			   size_t len)
{
	const uint8_t *buf = read_guarded(key, position, len);
	struct keyrand_key other_stream = key;
	struct keyrand_cursor cursor;

	if (get_generator(key.generator)->has_stream)
		other_stream.stream = random_u64();
	assert_ok(keyrand_key_locate(&other_stream, buf, len, &cursor));
	assert_keys_equal(cursor.key, key);
	assert_int_equal(cursor.position, position);
}

static void assert_not_located(struct keyrand_key key, const void *buf,
			       size_t len)
{
	struct keyrand_cursor cursor;

	memset(&cursor, CANARY_BYTE, sizeof(cursor));
	assert_error(keyrand_key_locate(&key, buf, len, &cursor), -ENOENT,
		     "keyrand_key_locate", "buf");
	assert_canary_intact(&cursor, sizeof(cursor));
}

TEST(finds_the_stream_and_position_of_any_block)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		const size_t block = get_generator(g)->block_bytes;
		const uint64_t edges[] = { 0, block * UINT32_MAX,
					   STREAM_END - 2 * block };

		for (size_t i = 0; i < ARRAY_SIZE(edges); i++)
			assert_located(random_key(g), edges[i], 2 * block);
		for (int i = 0; i < 2000; i++) {
			uint64_t position =
				random_below(STREAM_END - MAX_LEN) >>
				random_below(62);

			assert_located(
				random_key(g), position - position % block,
				2 * block + random_below(MAX_LEN - 2 * block));
		}
	}
}

TEST(one_changed_bit_is_not_located)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		const struct keyrand_key key = random_key(g);
		const size_t len = 2001;
		uint8_t *buf = read_guarded(key, 4096, len);

		for (size_t i = 0; i < len; i++) {
			buf[i] ^= 1 << i % 8;
			assert_not_located(key, buf, len);
			buf[i] ^= 1 << i % 8;
		}
	}
}

TEST(bytes_of_another_key_or_alignment_are_not_located)
{
	static const uint8_t zeros[64];

	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		const struct keyrand_key key = random_key(g);

		assert_not_located(key, zeros, sizeof(zeros));
		for (int i = 0; i < 1000; i++)
			assert_not_located(
				key, read_guarded(random_key(g), 0, 64), 64);
		for (size_t offset = 1; offset < get_generator(g)->block_bytes;
		     offset++)
			assert_not_located(key, read_guarded(key, offset, 64),
					   64);
	}
}

/* Child keys are made from such blocks, but no stream contains them. */
TEST(blocks_outside_every_stream_are_not_located)
{
	const struct keyrand_key key = { .generator = KEYRAND_PHILOX4X64,
					 .key = { 42 } };
	const uint64_t first_counters[][4] = {
		{ STREAM_END / 32 - 1 }, { STREAM_END / 32 },
		{ 1ULL << 59 },		 { 0, 1 },
		{ 0, 0, 0, 1 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(first_counters); i++) {
		uint64_t counter[4], words[8];

		memcpy(counter, first_counters[i], sizeof(counter));
		for (int block = 0; block < 2; block++, counter[0]++)
			assert_ok(keyrand_block(key.generator, key.key, counter,
						words + 4 * block));
		for (size_t w = 0; w < ARRAY_SIZE(words); w++)
			words[w] = htole64(words[w]);
		assert_not_located(key, words, sizeof(words));
	}
}

TEST(invalid_arguments_are_named)
{
	static const uint8_t buf[64];
	const struct keyrand_key zeroed_key = {};
	struct keyrand_cursor cursor;

	assert_invalid(keyrand_key_locate, "key", NULL, buf, 64, &cursor);
	assert_invalid(keyrand_key_locate, "generator", &zeroed_key, buf, 64,
		       &cursor);
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		const struct keyrand_key key = random_key(g);

		assert_invalid(keyrand_key_locate, "buf", &key, NULL, 64,
			       &cursor);
		assert_invalid(keyrand_key_locate, "cursor", &key, buf, 64,
			       NULL);
		assert_invalid(keyrand_key_locate, "len", &key, buf,
			       2 * get_generator(g)->block_bytes - 1, &cursor);
	}
}

int main(void)
{
	const struct CMUnitTest locate[] = {
		cmocka_unit_test(finds_the_stream_and_position_of_any_block),
		cmocka_unit_test(one_changed_bit_is_not_located),
		cmocka_unit_test(
			bytes_of_another_key_or_alignment_are_not_located),
		cmocka_unit_test(blocks_outside_every_stream_are_not_located),
		cmocka_unit_test(invalid_arguments_are_named),
	};

	return cmocka_run_group_tests(locate, NULL, NULL);
}
