// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A draw that fails aborts or poisons the rng, which then rejects every call.
 */
#include "mock.h"

static void assert_poisoned(struct keyrand_rng *rng, int error)
{
	struct keyrand_cursor cursor;
	void *out = get_guarded_buffer(16);

	assert_int_equal(keyrand_rng_error(rng), error);
	assert_error(keyrand_rng_freeze(rng, &cursor), -EBADFD,
		     "keyrand_rng_freeze", "rng");
	assert_int_equal(keyrand_rng_seek(rng, 0), -EBADFD);
	assert_int_equal(keyrand_rng_skip(rng, 0), -EBADFD);
	assert_int_equal(keyrand_bytes(rng, out, 1), -EBADFD);
	assert_int_equal(keyrand_fill_u32(rng, out, 1), -EBADFD);
	assert_int_equal(keyrand_shuffle(rng, out, 2, 1), -EBADFD);
	assert_int_equal(keyrand_permutation(rng, out, 2), -EBADFD);
	assert_canary_intact(out, 16);

	keyrand_rng_keep_going(rng);
	assert_true(isnan(keyrand_f32(rng)));
	assert_int_equal(keyrand_range(rng, -3, 9), -3);
	assert_int_equal(keyrand_rng_error(rng), error);
}

static void draw_past_end(const void *t)
{
	struct keyrand_rng rng = make_rng(random_key(1), STREAM_END - 3);
	uint64_t out[VALUE_WORDS_MAX];

	transform_draw(t, &rng, out, 0, 1);
}

static void draw_past_end_fails(void **state)
{
	const struct transform *t = *state;
	struct keyrand_cursor start = { random_key(1), STREAM_END - 3 };
	struct keyrand_rng rng = make_rng(start.key, start.position);
	char stderr_text[512];
	uint64_t out[VALUE_WORDS_MAX];

	if (!strcmp(t->name, "permutation")) {
		assert_int_equal(keyrand_permutation(&rng,
						     get_guarded_buffer(40), 5),
				 -ENODATA);
		return;
	}
	assert_aborts(draw_past_end, t, stderr_text, sizeof(stderr_text));
	assert_non_null(strstr(stderr_text, "stream"));

	for (int attached = 0; attached < 2; attached++) {
		keyrand_rng_keep_going(&rng);
		transform_draw(t, &rng, out, 0, 1);
		assert_true(transform_is_failure_value(t, out));
		assert_non_null(strstr(stderr_text, keyrand_error()));
		assert_poisoned(&rng, -ENODATA);
		rng = mock_attach((struct mock){ .cursor = start });
	}
}

static void failed_read_poisons_the_rng(void **state)
{
	const struct transform *t = *state;
	static uint64_t expected[1000 * VALUE_WORDS_MAX],
		actual[1000 * VALUE_WORDS_MAX];
	struct keyrand_cursor start = { random_key(1), 0 };
	struct keyrand_rng rng = make_rng(start.key, 0);

	assert_ok(transform_fill(t, &rng, expected, 0, 1000));
	rng = mock_attach((struct mock){
		.cursor = start, .fail_position = 3001, .error = EIO });
	assert_int_equal(transform_fill(t, &rng, actual, 0, 1000), -EIO);
	assert_poisoned(&rng, -EIO);

	/* A short read is not an error. */
	mock = (struct mock){ .cursor = mock.cursor, .max_read_len = 7 };
	assert_ok(keyrand_rng_restore(&rng, &start));
	transform_draw(t, &rng, actual, 0, 10);
	assert_ok(transform_fill(t, &rng, actual, 10, 990));
	assert_memory_equal(actual, expected, 1000 * t->value_size);
	assert_int_equal(mock.cursor.position, get_position(&rng));
}

TEST(rejection_past_end_poisons_the_rng)
{
	uint64_t out[64], bound = (1ULL << 63) + 1;
	struct keyrand_rng rng =
		make_rng(random_key(1), STREAM_END - sizeof(out));

	assert_error(keyrand_fill_below(&rng, out, ARRAY_SIZE(out), bound),
		     -ENODATA, "keyrand_fill_below", "stream");
	assert_poisoned(&rng, -ENODATA);
}

TEST(early_end_of_file_poisons_the_rng)
{
	struct keyrand_rng rng =
		mock_attach((struct mock){ .fail_position = 6 });

	keyrand_rng_keep_going(&rng);
	assert_true(isnan(keyrand_f64(&rng)));
	assert_poisoned(&rng, -ENODATA);
}

TEST(a_zeroed_rng_is_poisoned_until_restored_or_seeded)
{
	struct keyrand_cursor cursor = { random_key(1), 3 };
	struct keyrand_rng rng = {}, fresh = make_rng(cursor.key, 3);

	assert_poisoned(&rng, -EBADFD);
	assert_ok(keyrand_rng_restore(&rng, &cursor));
	assert_ok(keyrand_rng_error(&rng));
	assert_int_equal(keyrand_u64(&rng), keyrand_u64(&fresh));

	/* keep_going survives the restore, and cached bytes are not used. */
	keyrand_below(&rng, 0);
	assert_poisoned(&rng, -EINVAL);
	assert_ok(keyrand_rng_seed(&rng, 1));
	assert_ok(keyrand_rng_error(&rng));
}

static void fail_after_reseeding(const void *)
{
	struct keyrand_rng rng = {};

	keyrand_rng_keep_going(&rng);
	keyrand_rng_seed(&rng, 1);
	keyrand_below(&rng, 0);
}

static void draw_from_zeroed(const void *)
{
	keyrand_u32(&(struct keyrand_rng){});
}

TEST(failed_draw_aborts_by_default)
{
	char stderr_text[512];

	assert_aborts(fail_after_reseeding, NULL, stderr_text,
		      sizeof(stderr_text));
	assert_aborts(draw_from_zeroed, NULL, stderr_text, sizeof(stderr_text));
	assert_non_null(strstr(stderr_text, "keyrand_u32"));
}

int main(void)
{
	const struct CMUnitTest poison[] = {
		cmocka_unit_test(rejection_past_end_poisons_the_rng),
		cmocka_unit_test(early_end_of_file_poisons_the_rng),
		cmocka_unit_test(
			a_zeroed_rng_is_poisoned_until_restored_or_seeded),
		cmocka_unit_test(failed_draw_aborts_by_default),
	};

	return cmocka_run_group_tests(poison, NULL, NULL) +
	       run_for_transforms("end of stream", draw_past_end_fails) +
	       run_for_transforms("failed read", failed_read_poisons_the_rng);
}
