// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Invalid keys, positions, pointers and file descriptors. Each call must fail,
 * name the argument, and leave its output and the rng unchanged.
 */
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support.h"

#define START_POSITION 12345

static void check_invalid_key(struct keyrand_key key, const char *keywords)
{
	struct keyrand_cursor cursor = { key, 0 };
	struct keyrand_rng rng = make_rng(random_key(1), START_POSITION);
	size_t size = KEYRAND_TEXT_MAX;
	void *out = get_guarded_buffer(size);

	assert_invalid(keyrand_key_read, keywords, &key, 0, out, 1);
	assert_invalid(keyrand_key_child, keywords, &key, 0, out);
	assert_invalid(keyrand_key_split, keywords, &key, out, 2);
	assert_invalid(keyrand_key_next, keywords, &key, out);
	assert_invalid(keyrand_key_format, keywords, &key, out, size);
	assert_invalid(keyrand_cursor_format, keywords, &cursor, out, size);
	assert_canary_intact(out, size);
	assert_keys_equal(key, cursor.key);

	assert_invalid(keyrand_rng_restore, keywords, &rng, &cursor);
	assert_int_equal(get_position(&rng), START_POSITION);
	assert_invalid(keyrand_rng_init, keywords, &rng, &key);
	assert_true(keyrand_rng_error(&rng));
	rng = make_rng(random_key(1), START_POSITION);
	assert_invalid(keyrand_rng_init_child, keywords, &rng, &key, 0);
	assert_true(keyrand_rng_error(&rng));
}

TEST(invalid_keys)
{
	const uint32_t unknown[] = { 0, get_generator_count() + 1, 257,
				     UINT32_MAX };
	struct keyrand_key key;
	uint64_t words[4] = {};

	for (size_t i = 0; i < ARRAY_SIZE(unknown); i++) {
		check_invalid_key((struct keyrand_key){ .generator =
								unknown[i] },
				  "generator");
		assert_invalid(keyrand_key_init, "generator", &key, unknown[i],
			       1, 0);
		assert_invalid(keyrand_block, "generator", unknown[i], words,
			       words, words);
	}
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		for (size_t i = 1; i < 4; i++) {
			key = random_key(g);
			if (key.key[i])
				continue;
			key.key[i] = 1ULL << 63;
			check_invalid_key(key, "key");
		}
		check_invalid_key((struct keyrand_key){ g, .reserved = 1 },
				  "reserved");
	}
	check_invalid_key((struct keyrand_key){ KEYRAND_THREEFRY2X32,
						.stream = 1 },
			  "stream");
	assert_invalid(keyrand_key_init, "stream", &key, KEYRAND_THREEFRY2X32,
		       1, 1ULL << 32);
}

TEST(invalid_positions_and_sizes)
{
	struct keyrand_cursor past_end = { random_key(1), STREAM_END + 1 };
	struct keyrand_rng rng = make_rng(past_end.key, START_POSITION);
	void *out = get_guarded_buffer(16);

	assert_invalid(keyrand_rng_restore, "position", &rng, &past_end);
	assert_invalid(keyrand_rng_seek, "position", &rng, past_end.position);
	assert_error(keyrand_rng_skip(&rng, STREAM_END - START_POSITION + 1),
		     -ENODATA, "keyrand_rng_skip", "stream");
	assert_int_equal(keyrand_rng_skip(&rng, UINT64_MAX), -ENODATA);
	assert_invalid(keyrand_shuffle, "size", &rng, out, 2, 0);
	assert_invalid(keyrand_shuffle, "n|size", &rng, out, 3, SIZE_MAX / 2);
	assert_invalid(keyrand_key_split, "n", &past_end.key, out,
		       SIZE_MAX / 2);
	assert_true(keyrand_permutation(&rng, out, SIZE_MAX / 4) < 0);
	assert_invalid(keyrand_fill_categorical_rows, "count", &rng, out, 2,
		       keyrand_weights_f32(out, SIZE_MAX / 4 + 2));
	assert_invalid(keyrand_key_next, "subkey", &past_end.key,
		       &past_end.key);
	assert_canary_intact(out, 16);
	assert_int_equal(get_position(&rng), START_POSITION);
	assert_ok(keyrand_rng_skip(&rng, STREAM_END - START_POSITION));
}

TEST(null_pointers)
{
	struct keyrand_key key = random_key(1);
	struct keyrand_rng rng = make_rng(key, 0);
	struct keyrand_cursor cursor = { key, 0 };

	assert_invalid(keyrand_key_init, "key", NULL, 1, 0, 0);
	assert_invalid(keyrand_key_random, "key", NULL);
	assert_invalid(keyrand_key_read, "key", NULL, 0, &key, 1);
	assert_invalid(keyrand_key_read, "buf", &key, 0, NULL, 1);
	assert_invalid(keyrand_key_child, "child", &key, 0, NULL);
	assert_invalid(keyrand_key_split, "children", &key, NULL, 1);
	assert_invalid(keyrand_key_next, "subkey", &key, NULL);
	assert_invalid(keyrand_rng_seed, "rng", NULL, 0);
	assert_invalid(keyrand_rng_freeze, "cursor", &rng, NULL);
	assert_invalid(keyrand_rng_restore, "cursor", &rng, NULL);
	assert_invalid(keyrand_rng_restore, "rng", NULL, &cursor);
	assert_invalid(keyrand_bytes, "buf", &rng, NULL, 1);
	assert_invalid(keyrand_shuffle, "base", &rng, NULL, 2, 1);
	assert_invalid(keyrand_permutation, "out", &rng, NULL, 2);
	assert_invalid(keyrand_fill_bernoulli_each_f32, "p", &rng,
		       get_guarded_buffer(1), 1, NULL);
	assert_invalid(keyrand_key_parse, "text", &key, NULL);
	assert_invalid(keyrand_cursor_parse, "text", &cursor, NULL);
	assert_invalid(keyrand_normal_entropy, "out", NULL, 1);
	keyrand_rng_keep_going(NULL);
	assert_keys_equal(key, cursor.key);
}

TEST(other_devices_are_rejected)
{
	int fds[] = { open("/dev/zero", O_RDONLY), memfd_create("file", 0) };
	struct keyrand_cursor cursor;
	struct keyrand_rng rng;

	for (size_t i = 0; i < ARRAY_SIZE(fds); i++) {
		assert_ok(keyrand_rng_seed(&rng, 1));
		assert_error(keyrand_rng_attach(&rng, fds[i]), -ENOTTY,
			     "keyrand_rng_attach", "device");
		assert_true(keyrand_rng_error(&rng));
		assert_int_equal(keyrand_device_get_cursor(fds[i], &cursor),
				 -ENOTTY);
		close(fds[i]);
	}
	assert_int_equal(keyrand_rng_attach(&rng, -1), -EBADF);
	assert_error(keyrand_device_open("/dev/zero"), -ENOTTY,
		     "keyrand_device_open", "/dev/zero");
	assert_error(keyrand_device_open("/dev/keyrand-.none"), -ENOENT,
		     "keyrand_device_open", "/dev/keyrand-.none");
}

static void *fail_in_thread(void *unused)
{
	keyrand_key_random(NULL);
	return unused;
}

TEST(error_message_is_thread_local)
{
	struct keyrand_key key;
	int error = keyrand_key_init(&key, 0, 0, 0);
	pthread_t thread;

	assert_ok(pthread_create(&thread, NULL, fail_in_thread, NULL));
	assert_ok(pthread_join(thread, NULL));
	assert_error(error, -EINVAL, "keyrand_key_init", "generator");
}

int main(void)
{
	const struct CMUnitTest errors[] = {
		cmocka_unit_test(invalid_keys),
		cmocka_unit_test(invalid_positions_and_sizes),
		cmocka_unit_test(null_pointers),
		cmocka_unit_test(other_devices_are_rejected),
		cmocka_unit_test(error_message_is_thread_local),
	};

	return cmocka_run_group_tests(errors, NULL, NULL);
}
