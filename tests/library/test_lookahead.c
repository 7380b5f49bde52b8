// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * An rng caches stream bytes, and precomputes values in a lookahead buffer
 * during consecutive single draws. After any sequence of operations, its output
 * must equal that of a new rng at the same cursor.
 */
#include "support.h"

#define DRAW_COUNT_MAX 300
#define STEP_COUNT 30000

/* The rng under test, its expected cursor and the current transform. */
struct test_state {
	struct keyrand_rng rng;
	struct keyrand_cursor cursor;
	struct transform t;
};

/* Four times in five, selects a transform that uses the lookahead buffer. */
static void select_random_transform(struct test_state *s)
{
	const bool needs_lookahead = random_below(5);

	do
		s->t = *get_transform(random_below(get_transform_count()));
	while (needs_lookahead && !s->t.has_lookahead);
}

static void check_draws(struct test_state *s, size_t n, bool use_single_draws)
{
	static uint64_t actual[VALUE_WORDS_MAX * DRAW_COUNT_MAX],
		expected[VALUE_WORDS_MAX * DRAW_COUNT_MAX];
	struct keyrand_rng fresh = make_rng(s->cursor.key, s->cursor.position);
	struct transform *t = &s->t;
	int error;

	if (t->has_lookahead)
		t->params.a = 1 + random_unit();
	error = transform_fill(t, &fresh, expected, 0, n);
	keyrand_rng_keep_going(&s->rng);
	if (use_single_draws)
		transform_draw(t, &s->rng, actual, 0, n);
	else
		assert_int_equal(transform_fill(t, &s->rng, actual, 0, n),
				 error);

	if (error) {
		assert_int_equal(error, -ENODATA);
		if (use_single_draws && t->stream_bytes)
			assert_int_equal(keyrand_rng_error(&s->rng), -ENODATA);
		assert_ok(keyrand_rng_restore(&s->rng, &s->cursor));
		return;
	}
	assert_that(!memcmp(actual, expected, n * t->value_size),
		    "%zu of %s at %#llx", n, t->label, s->cursor.position);
	s->cursor.position = get_position(&fresh);
}

/* Reaches s->cursor by reading up to it, so that the cache is not empty. */
static void read_up_to_cursor(struct test_state *s)
{
	uint8_t bytes[16];
	size_t len = random_below(sizeof(bytes));

	if (len > s->cursor.position)
		len = 0;
	assert_ok(keyrand_rng_seek(&s->rng, s->cursor.position - len));
	assert_ok(keyrand_bytes(&s->rng, bytes, len));
}

static void change_key(struct test_state *s)
{
	s->cursor.key = random_key(1 + random_below(get_generator_count()));
	if (random_below(2))
		assert_ok(keyrand_rng_init(&s->rng, &s->cursor.key));
	else
		assert_ok(keyrand_rng_restore(&s->rng, &s->cursor));
	if (get_position(&s->rng) != s->cursor.position || random_below(2))
		read_up_to_cursor(s);
}

static void change_position(struct test_state *s)
{
	uint64_t distance =
		random_below(6) * (random_below(4) ? s->t.stream_bytes : 1);
	void *bytes = get_guarded_buffer(distance);

	if (random_below(2) && distance <= s->cursor.position) {
		s->cursor.position -= distance;
		assert_ok(keyrand_rng_seek(&s->rng, s->cursor.position));
	} else if (distance <= STREAM_END - s->cursor.position) {
		s->cursor.position += distance;
		assert_ok(random_below(2) ?
				  keyrand_rng_skip(&s->rng, distance) :
				  keyrand_bytes(&s->rng, bytes, distance));
	}
}

static void run_random_operation(struct test_state *s)
{
	struct test_state copy;

	switch (random_below(12)) {
	case 0:
		select_random_transform(s);
		break;
	case 1:
		change_key(s);
		break;
	case 2:
		change_position(s);
		break;
	case 3:
		check_draws(s, random_below(40), false);
		break;
	case 4:
		/* Draws from another transform, then returns to the cursor. */
		copy = *s;
		select_random_transform(s);
		check_draws(s, random_below(DRAW_COUNT_MAX), random_below(2));
		s->cursor = copy.cursor;
		s->t = copy.t;
		read_up_to_cursor(s);
		break;
	case 5:
		/* Drawing from a copy must not affect the original. */
		copy = *s;
		check_draws(&copy, random_below(DRAW_COUNT_MAX), true);
		break;
	case 6:
		if (random_below(8))
			break;
		s->cursor.position = random_below(2) * (STREAM_END - 3000) +
				     random_below(3000);
		read_up_to_cursor(s);
		break;
	default:
		check_draws(s,
			    random_below(random_below(4) ? 20 : DRAW_COUNT_MAX),
			    true);
	}
}

TEST(output_is_independent_of_history)
{
	for (size_t b = 0; select_backend(b); b++) {
		struct test_state s = { .cursor.key = random_key(1) };

		s.rng = make_rng(s.cursor.key, 0);
		select_random_transform(&s);
		for (int i = 0; i < STEP_COUNT; i++) {
			run_random_operation(&s);
			assert_int_equal(get_position(&s.rng),
					 s.cursor.position);
		}
	}
}

static void lookahead_stops_at_end_or_on_error(void **state)
{
	const struct transform *t = *state;
	uint64_t actual[VALUE_WORDS_MAX * 200], expected[VALUE_WORDS_MAX * 200];

	for (size_t n = 1; n < 200; n += 1 + n / 8) {
		uint64_t start = STREAM_END - n * t->stream_bytes - n % 4;
		struct keyrand_rng rng, fresh;

		fresh = make_rng(random_key(1), t->stream_bytes ? start : 0);
		rng = fresh;
		keyrand_rng_keep_going(&rng);
		assert_ok(transform_fill(t, &fresh, expected, 0, n));
		transform_draw(t, &rng, actual, 0, n);
		assert_memory_equal(actual, expected, n * t->value_size);
		assert_int_equal(get_position(&rng), get_position(&fresh));

		/* A poisoned rng must not return lookahead values. */
		if (n % 2 || !t->stream_bytes) {
			assert_ok(keyrand_rng_seek(&rng, 0));
			transform_draw(t, &rng, actual, 0, n);
			keyrand_below(&rng, 0);
		}
		transform_draw(t, &rng, actual, 0, 1);
		assert_true(keyrand_rng_error(&rng));
		assert_true(!t->is_float ||
			    isnan(transform_get_value(t, actual, 0)));
	}
}

int main(void)
{
	const struct CMUnitTest lookahead[] = {
		cmocka_unit_test(output_is_independent_of_history),
	};

	return cmocka_run_group_tests(lookahead, NULL, NULL) +
	       run_for_transforms("lookahead invalidation",
				  lookahead_stops_at_end_or_on_error);
}
