// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Compares streams and child keys, on every backend, with a reference that
 * computes one block at a time with keyrand_block(), which calls the plain block
 * functions of <keyrand/detail/>. The known-answer tests verify those.
 */
#include <sys/param.h>

#include "support.h"

/* The shift of the generator's 32-bit word i within its 64-bit word. */
static int get_half_shift(const struct generator *g, size_t i)
{
	return i % 2 == g->is_high_word_first ? 0 : 32;
}

static void reference_block(struct keyrand_key key, uint64_t index, void *out)
{
	const struct generator *g = get_generator(key.generator);
	const uint64_t counter64[] = { index, 0, key.stream, 0 };
	uint32_t key32[4], counter32[4];

	if (g->word_bytes == 8) {
		assert_ok(
			keyrand_block(key.generator, key.key, counter64, out));
		return;
	}
	for (size_t i = 0; i < 4; i++) {
		key32[i] = key.key[i / 2] >> get_half_shift(g, i);
		counter32[i] = (i < 2 ? index : key.stream) >>
			       get_half_shift(g, i);
	}
	assert_ok(keyrand_block(key.generator, key32, counter32, out));
}

static void reference_read(struct keyrand_key key, uint64_t position,
			   uint8_t *out, size_t len)
{
	size_t block_size = get_generator(key.generator)->block_bytes;
	size_t word_size = get_generator(key.generator)->word_bytes;
	uint64_t block[4];

	for (size_t i = 0; i < len; i++, position++) {
		size_t offset = position % block_size;

		if (!i || !offset)
			reference_block(key, position / block_size, block);
		out[i] = get_element(block, offset / word_size, word_size) >>
			 8 * (offset % word_size);
	}
}

/* The block's 64-bit words become the key words, and then the stream. */
static struct keyrand_key reference_key_from_block(struct keyrand_key key,
						   uint64_t index)
{
	const struct generator *g = get_generator(key.generator);
	struct keyrand_key derived = { .generator = key.generator };
	uint64_t block[4], words[5] = {};

	reference_block(key, index, block);
	if (g->word_bytes == 8)
		memcpy(words, block, g->block_bytes);
	else
		for (size_t i = 0; i < g->block_bytes / 4; i++)
			words[i / 2] |= get_element(block, i, 4)
					<< get_half_shift(g, i);
	memcpy(derived.key, words, g->key_word_count * sizeof(*words));
	derived.stream = words[g->key_word_count];
	return derived;
}

static struct keyrand_key reference_child(struct keyrand_key key,
					  uint64_t index)
{
	return reference_key_from_block(
		reference_key_from_block(key, UINT64_MAX), index);
}

/* The buffer ends gap bytes before a guard page. */
static void check_read(struct keyrand_key key, uint64_t position, size_t len,
		       size_t gap)
{
	static uint8_t expected[GUARDED_BYTES_MAX];

	reference_read(key, position, expected, len);
	for (size_t b = 0; select_backend(b); b++) {
		uint8_t *actual =
			(uint8_t *)get_guarded_buffer(64 + len + gap) + 64;

		assert_ok(keyrand_key_read(&key, position, actual, len));
		assert_that(!memcmp(actual, expected, len),
			    "generator %u: %zu bytes at %#llx", key.generator,
			    len, (unsigned long long)position);
		assert_canary_intact(actual - 64, 64);
		assert_canary_intact(actual + len, gap);
	}
}

TEST(short_reads_at_every_alignment)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		for (size_t len = 0; len <= 2200; len++) {
			check_read(random_key(g), 0, len, 0);
			check_read(random_key(g), random_below(4096), len,
				   random_below(64));
		}
		for (size_t start = 0; start <= 64; start++)
			for (size_t len = 0; len <= 70; len++)
				check_read(random_key(g), start, len, 0);
	}
}

TEST(long_reads_at_random_positions)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++)
		for (int i = 0; i < 10; i++)
			check_read(random_key(g), random_below(STREAM_END / 2),
				   random_below(200000),
				   i % 2 * random_below(64));
}

TEST(reads_across_counter_carries)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		uint64_t wrap = (uint64_t)get_generator(g)->block_bytes << 32;
		uint64_t boundaries[] = { 1ULL << 31, 1ULL << 32, wrap / 2,
					  wrap, STREAM_END - wrap };

		for (size_t e = 0; e < ARRAY_SIZE(boundaries); e++)
			for (size_t distance = 1; distance < 2400;
			     distance += distance < 70 ? 1 : 7)
				check_read(random_key(g),
					   boundaries[e] - distance,
					   distance + random_below(2400), 0);
	}
}

TEST(read_past_end_fails)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		struct keyrand_key key = random_key(g);
		uint64_t past_end[] = { STREAM_END + 1, 1ULL << 63,
					UINT64_MAX };
		void *buf;

		for (size_t remaining = 0; remaining < 1100; remaining++) {
			check_read(key, STREAM_END - remaining, remaining, 0);
			buf = get_guarded_buffer(remaining + 1);
			assert_error(keyrand_key_read(&key,
						      STREAM_END - remaining,
						      buf, remaining + 1),
				     -ENODATA, "keyrand_key_read", "stream");
			assert_canary_intact(buf, remaining + 1);
		}
		for (size_t i = 0; i < ARRAY_SIZE(past_end); i++) {
			buf = get_guarded_buffer(2);
			assert_true(
				keyrand_key_read(&key, past_end[i], buf, 2));
			assert_canary_intact(buf, 2);
		}
	}
}

TEST(bytes_are_independent_of_chunk_size)
{
	static const size_t chunk_sizes[] = { 1,   3,	15,   17,
					      511, 513, 4097, 1 << 20 };
	static uint8_t expected[8 << 20], actual[sizeof(expected)];

	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		struct keyrand_key key = random_key(g);

		reference_read(key, 0, expected, sizeof(expected));
		for (size_t i = 0; i < ARRAY_SIZE(chunk_sizes); i++) {
			struct keyrand_rng rng = make_rng(key, 0);
			int error = 0;

			memset(actual, 0, sizeof(actual));
			for (size_t offset = 0; offset < sizeof(actual);
			     offset += chunk_sizes[i])
				error |= keyrand_bytes(
					&rng, actual + offset,
					MIN(chunk_sizes[i],
					    sizeof(actual) - offset));
			assert_ok(error);
			assert_ok(memcmp(actual, expected, sizeof(actual)));
			assert_int_equal(get_position(&rng), sizeof(actual));
		}
	}
}

static void run_random_operation(struct keyrand_rng *rng,
				 struct keyrand_cursor *cursor)
{
	static uint8_t expected[4000], actual[sizeof(expected)];
	size_t len = random_below(random_below(2) ? 20 : sizeof(expected));
	uint64_t word;

	reference_read(cursor->key, cursor->position, expected, MAX(len, 8));
	memcpy(&word, expected, 8);
	word = le64toh(word);
	switch (random_below(6)) {
	case 0:
		assert_int_equal(keyrand_u32(rng), (uint32_t)word);
		len = 4;
		break;
	case 1:
		if (get_generator(cursor->key.generator)->word_bytes == 4)
			word = word << 32 | word >> 32;
		assert_int_equal(keyrand_u64(rng), word);
		len = 8;
		break;
	case 2:
		assert_ok(keyrand_bytes(rng, actual, len));
		assert_memory_equal(actual, expected, len);
		break;
	case 3:
		assert_ok(keyrand_rng_skip(rng, len));
		break;
	case 4:
		cursor->position -= random_below(sizeof(expected));
		assert_ok(keyrand_rng_seek(rng, cursor->position + len));
		break;
	default:
		len = 0;
		if (random_below(4))
			break;
		cursor->key =
			random_key(1 + random_below(get_generator_count()));
		assert_ok(keyrand_rng_restore(rng, cursor));
	}
	cursor->position += len;
}

TEST(output_is_independent_of_cache)
{
	for (size_t b = 0; select_backend(b); b++) {
		struct keyrand_cursor expected = { random_key(1), 1ULL << 32 },
				      actual;
		struct keyrand_rng rng =
			make_rng(expected.key, expected.position);

		for (int step = 0; step < 10000; step++) {
			struct keyrand_rng copy = rng;

			/* The copy must not refer to the original. */
			memset(&rng, CANARY_BYTE, sizeof(rng));
			run_random_operation(&copy, &expected);
			rng = copy;
			assert_ok(keyrand_rng_freeze(&rng, &actual));
			assert_memory_equal(&actual, &expected, sizeof(actual));
		}
	}
}

TEST(split_returns_the_children_in_order)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++)
		for (size_t b = 0; select_backend(b); b++)
			for (size_t n = 0; n < 3000; n += 1 + n / 40 * 7) {
				struct keyrand_key key = random_key(g),
						   *children;

				children = get_guarded_buffer(n * sizeof(key));
				assert_ok(keyrand_key_split(&key, children, n));
				for (size_t i = 0; i < n; i++)
					assert_keys_equal(children[i],
							  reference_child(key,
									  i));
			}
}

TEST(results_may_overwrite_the_parent)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		struct keyrand_key parent = random_key(g), key = parent;
		struct keyrand_key keys[300] = {};
		uint64_t index = random_u64();

		assert_ok(keyrand_key_child(&key, index, &key));
		assert_keys_equal(key, reference_child(parent, index));

		keys[1] = parent;
		assert_ok(keyrand_key_split(&keys[1], keys, ARRAY_SIZE(keys)));
		for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
			assert_keys_equal(keys[i], reference_child(parent, i));

		key = parent;
		assert_ok(keyrand_key_next(&key, keys));
		assert_keys_equal(key, reference_child(parent, 0));
		assert_keys_equal(keys[0], reference_child(parent, 1));
	}
}

TEST(seeds_and_indexes_keep_all_64_bits)
{
	static const uint64_t values[] = { 1, (1ULL << 32) + 1,
					   (1ULL << 63) + 1, UINT64_MAX };

	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		struct keyrand_key parent = random_key(g), key;
		uint64_t first_words[2 * ARRAY_SIZE(values)];
		struct keyrand_rng rng;

		for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
			struct keyrand_key expected = { g,
							.key[0] = values[i] };

			assert_ok(keyrand_key_init(&key, g, values[i], 0));
			assert_keys_equal(key, expected);
			assert_ok(keyrand_rng_init(&rng, &key));
			first_words[2 * i] = keyrand_u64(&rng);
			assert_ok(keyrand_rng_init_child(&rng, &parent,
							 values[i]));
			first_words[2 * i + 1] = keyrand_u64(&rng);
		}
		for (size_t i = 0; i < ARRAY_SIZE(first_words); i++)
			for (size_t j = 0; j < i; j++)
				assert_int_not_equal(first_words[i],
						     first_words[j]);
	}
}

TEST(word_10000_matches_cxx26)
{
	struct keyrand_rng rng;

	assert_ok(keyrand_rng_seed(&rng, 20111115));
	assert_ok(keyrand_rng_skip(&rng, 4 * 9999ULL));
	assert_int_equal(keyrand_u32(&rng), 1955073260);
}

TEST(random_keys_are_distinct_philox_seeds)
{
	struct keyrand_key a, b, expected;

	memset(&a, CANARY_BYTE, sizeof(a));
	assert_ok(keyrand_key_random(&a));
	assert_ok(keyrand_key_random(&b));
	assert_int_not_equal(a.key[0], b.key[0]);
	assert_ok(keyrand_key_init(&expected, KEYRAND_PHILOX4X32, a.key[0], 0));
	assert_keys_equal(a, expected);
}

int main(void)
{
	const struct CMUnitTest streams[] = {
		cmocka_unit_test(short_reads_at_every_alignment),
		cmocka_unit_test(long_reads_at_random_positions),
		cmocka_unit_test(reads_across_counter_carries),
		cmocka_unit_test(read_past_end_fails),
		cmocka_unit_test(bytes_are_independent_of_chunk_size),
		cmocka_unit_test(output_is_independent_of_cache),
		cmocka_unit_test(split_returns_the_children_in_order),
		cmocka_unit_test(results_may_overwrite_the_parent),
		cmocka_unit_test(seeds_and_indexes_keep_all_64_bits),
		cmocka_unit_test(word_10000_matches_cxx26),
		cmocka_unit_test(random_keys_are_distinct_philox_seeds),
	};

	return cmocka_run_group_tests(streams, NULL, NULL);
}
