// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: test_chunking [DEVICE]
 * Any sequence of fills and single draws, on any backend, local or attached,
 * produces the values and the final position of one fill on the scalar backend.
 * Without DEVICE, the attached rng uses the mock.
 */
#include <sys/param.h>

#include "mock.h"

#define VALUES_MAX 9000

static int device_fd = -1;

struct reference_fill {
	const struct transform *t;
	struct keyrand_cursor start;
	size_t n;
	uint64_t end;
	uint64_t values[GUARDED_BYTES_MAX / 8];
};

static struct keyrand_rng attach_at(struct keyrand_cursor cursor)
{
	struct keyrand_rng rng;

	if (device_fd < 0)
		return mock_attach((struct mock){ .cursor = cursor });
	assert_ok(keyrand_device_set_cursor(device_fd, &cursor));
	assert_ok(keyrand_rng_attach(&rng, device_fd));
	return rng;
}

/*
 * Generates chunks of at most max_chunk values. 1 selects only single draws,
 * and 0 selects one fill.
 */
static void check_chunking(const struct reference_fill *expected,
			   struct keyrand_rng rng, size_t max_chunk)
{
	const struct transform *t = expected->t;
	void *actual = get_guarded_buffer(expected->n * t->value_size);

	for (size_t done = 0, n; done < expected->n; done += n) {
		n = max_chunk ? random_below(max_chunk + 1) : expected->n;
		n = MIN(n, expected->n - done);
		if (max_chunk == 1 || (max_chunk && n < 40 && random_below(2)))
			transform_draw(t, &rng, actual, done, n);
		else
			assert_ok(transform_fill(t, &rng, actual, done, n));
	}
	assert_that(
		!memcmp(actual, expected->values, expected->n * t->value_size),
		"generator %u: %zu values from %#llx in chunks of at most %zu",
		expected->start.key.generator, expected->n,
		expected->start.position, max_chunk);
	assert_int_equal(get_position(&rng), expected->end);
}

static const struct reference_fill *compute_reference(const struct transform *t,
						      uint32_t generator,
						      uint64_t position,
						      size_t n)
{
	static struct reference_fill reference;
	struct keyrand_rng rng;

	reference.t = t;
	reference.start =
		(struct keyrand_cursor){ random_key(generator), position };
	reference.n = n;
	rng = make_rng(reference.start.key, position);
	assert_ok(keyrand_backend_select("scalar"));
	assert_ok(transform_fill(t, &rng, reference.values, 0, n));
	reference.end = get_position(&rng);
	if (t->stream_bytes)
		assert_int_equal(reference.end, position + n * t->stream_bytes);
	return &reference;
}

static void output_is_independent_of_chunking(void **state)
{
	static const size_t max_chunks[] = { 0, 1, 5, 70, 3000 };
	const struct transform *t = *state;

	for (size_t trial = 0; trial < (device_fd < 0 ? 72 : 8); trial++) {
		uint64_t starts[] = { 0, random_below(64), random_u64() >> 3,
				      (1ULL << 36) - random_below(2000),
				      STREAM_END - 100 * VALUES_MAX };
		size_t n = trial % 9 > 1 ? trial : random_below(VALUES_MAX);
		uint64_t start = starts[trial % ARRAY_SIZE(starts)];
		const struct reference_fill *expected;

		if (t->stream_bytes && trial % 7 == 6)
			start = STREAM_END - n * t->stream_bytes;
		expected = compute_reference(
			t, 1 + trial % get_generator_count(), start, n);
		for (size_t b = 0; select_backend(b); b++) {
			for (size_t i = 0; i < ARRAY_SIZE(max_chunks); i++)
				check_chunking(expected,
					       make_rng(expected->start.key,
							start),
					       max_chunks[i]);
			/* System calls are slow in a guest. */
			check_chunking(expected, attach_at(expected->start),
				       n > 100 ? 3000 * (b % 2) :
						 1 + 4 * (b % 2));
		}
	}
}

struct mixed_draws {
	float normal;
	uint8_t bytes[4];
	double normals[3];
};

static void draw_mixed_values(struct keyrand_rng *rng,
			      struct mixed_draws *draws)
{
	memset(draws, 0, sizeof(*draws));
	draws->normal = keyrand_boxmuller_f32(rng, 0, 1);
	assert_ok(keyrand_fill_normal_f64(rng, draws->normals, 3, 0, 1));
	assert_ok(keyrand_bytes(rng, draws->bytes, 3));
}

static void format_checkpoint(const struct keyrand_rng *rng, char *text)
{
	struct keyrand_cursor cursor;

	assert_ok(keyrand_rng_freeze(rng, &cursor));
	assert_ok(keyrand_cursor_format(&cursor, text, KEYRAND_TEXT_MAX));
}

/* Resumes from checkpoint on the device, and prints the next checkpoint. */
static void resume_on_device(const void *checkpoint)
{
	struct keyrand_cursor cursor = { random_key(1), 0 };
	struct keyrand_rng rng = attach_at(cursor), local;
	char text[KEYRAND_TEXT_MAX];
	struct mixed_draws actual, expected;

	assert_ok(keyrand_cursor_parse(&cursor, checkpoint));
	assert_ok(keyrand_rng_restore(&rng, &cursor));
	local = make_rng(cursor.key, cursor.position);
	draw_mixed_values(&rng, &actual);
	draw_mixed_values(&local, &expected);
	assert_memory_equal(&actual, &expected, sizeof(actual));
	format_checkpoint(&rng, text);
	fputs(text, stderr);
}

TEST(checkpoint_holds_the_complete_state)
{
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		struct keyrand_rng uninterrupted = make_rng(random_key(g), 0),
				   resumed;
		char parent_text[KEYRAND_TEXT_MAX],
			child_text[KEYRAND_TEXT_MAX];
		struct keyrand_cursor cursor;
		struct mixed_draws actual, expected;

		keyrand_normal_f64(&uninterrupted, 0, 1);
		assert_ok(keyrand_bytes(&uninterrupted, &expected, 3));
		format_checkpoint(&uninterrupted, parent_text);
		assert_ok(run_in_child(resume_on_device, parent_text,
				       child_text, sizeof(child_text)));
		assert_ok(keyrand_cursor_parse(&cursor, child_text));
		resumed = make_rng(cursor.key, cursor.position);

		draw_mixed_values(&uninterrupted, &expected);
		draw_mixed_values(&uninterrupted, &expected);
		draw_mixed_values(&resumed, &actual);
		assert_memory_equal(&actual, &expected, sizeof(actual));
	}
}

TEST(seek_and_skip_act_on_the_file)
{
	struct keyrand_cursor start = { random_key(KEYRAND_PHILOX4X32), 5 };
	struct keyrand_rng rng = attach_at(start), other = rng;
	struct keyrand_rng local = make_rng(start.key, (1ULL << 40) + 7);

	assert_ok(keyrand_rng_seek(&rng, 1ULL << 40));
	assert_ok(keyrand_rng_skip(&rng, 7));
	assert_int_equal(keyrand_u64(&other), keyrand_u64(&local));
	assert_int_equal(keyrand_rng_skip(&rng, STREAM_END), -ENODATA);
	assert_int_equal(keyrand_rng_skip(&rng, UINT64_MAX), -ENODATA);
	assert_int_equal(keyrand_rng_seek(&rng, STREAM_END + 1), -EINVAL);
	assert_int_equal(get_position(&rng), get_position(&local));

	assert_ok(keyrand_rng_seed(&rng, 1));
	keyrand_u32(&rng);
	assert_int_equal(get_position(&other), get_position(&local));
}

TEST(draws_use_the_current_key_of_the_file)
{
	struct keyrand_cursor start = { random_key(KEYRAND_PHILOX4X32), 0 };
	struct keyrand_rng rng = attach_at(start), local;

	keyrand_u64(&rng);
	start.key = random_key(KEYRAND_THREEFRY4X64);
	attach_at(start);
	local = make_rng(start.key, 0);
	assert_int_equal(keyrand_u64(&rng), keyrand_u64(&local));
}

int main(int argc, char **argv)
{
	const struct CMUnitTest attached[] = {
		cmocka_unit_test(checkpoint_holds_the_complete_state),
		cmocka_unit_test(seek_and_skip_act_on_the_file),
		cmocka_unit_test(draws_use_the_current_key_of_the_file),
	};

	if (argc > 1) {
		device_fd = keyrand_device_open(argv[1]);
		if (device_fd < 0) {
			printf("Bail out! %s\n", keyrand_error());
			return 1;
		}
	}
	return cmocka_run_group_tests(attached, NULL, NULL) +
	       run_for_transforms("chunking",
				  output_is_independent_of_chunking);
}
