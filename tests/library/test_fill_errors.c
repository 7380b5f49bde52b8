// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Invalid arguments of the fills and single draws. Each call must fail, name
 * the argument, and leave its output and the rng's position unchanged.
 */
#include "mock.h"

#define N 100
#define START_POSITION 12345

static void assert_fill_fails(const struct transform *t, struct keyrand_rng rng,
			      size_t n, int error, const char *keywords)
{
	uint64_t start = get_position(&rng);
	void *out = get_guarded_buffer(n * t->value_size);
	char name[64];

	snprintf(name, sizeof(name), "keyrand_fill_%s", t->name);
	assert_error(transform_fill(t, &rng, out, 0, n), error, name, keywords);
	assert_canary_intact(out, n * t->value_size);
	assert_int_equal(get_position(&rng), start);
}

static void draw_once(const void *t)
{
	struct keyrand_rng rng = make_rng(random_key(1), START_POSITION);
	uint64_t out;

	transform_draw(t, &rng, &out, 0, 1);
}

static void assert_draw_fails(const struct transform *t, const char *keywords)
{
	struct keyrand_rng rng = make_rng(random_key(1), START_POSITION);
	char name[64], stderr_text[512];
	uint64_t out;

	snprintf(name, sizeof(name), "keyrand_%s", t->name);
	keyrand_rng_keep_going(&rng);
	transform_draw(t, &rng, &out, 0, 1);
	assert_error(keyrand_rng_error(&rng), -EINVAL, name, keywords);
	assert_true(transform_is_failure_value(t, &out));

	assert_aborts(draw_once, t, stderr_text, sizeof(stderr_text));
	assert_non_null(strstr(stderr_text, name));
}

static void check_invalid_params(const char *name, struct parameters p,
				 const char *keywords)
{
	struct keyrand_cursor start = { random_key(1), START_POSITION };
	struct transform t = *get_transform_by_label(name);

	t.params = p;
	for (size_t b = 0; select_backend(b); b++) {
		assert_fill_fails(&t, make_rng(start.key, START_POSITION), 1,
				  -EINVAL, keywords);
		assert_fill_fails(&t,
				  mock_attach((struct mock){ .cursor = start }),
				  N, -EINVAL, keywords);
	}
	assert_draw_fails(&t, keywords);
}

static void check_invalid_floats(const char *name, double a, double b,
				 const char *keywords)
{
	check_invalid_params(name, (struct parameters){ .a = a, .b = b },
			     keywords);
}

static double get_type_max(const char *name)
{
	return strstr(name, "f32") ? FLT_MAX : DBL_MAX;
}

TEST(invalid_integer_ranges)
{
	check_invalid_params("below", (struct parameters){ .count = 0 },
			     "n|bound");
	check_invalid_params("range", (struct parameters){ .lo = 5, .hi = 4 },
			     "lo");
	check_invalid_params(
		"range",
		(struct parameters){ .lo = INT64_MAX, .hi = INT64_MIN }, "lo");
}

TEST(invalid_uniform_ranges)
{
	static const char *const names[] = { "uniform_f32", "uniform_f64" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		check_invalid_floats(names[i], 2, 1, "lo");
		check_invalid_floats(names[i], NAN, 1, "lo");
		check_invalid_floats(names[i], 0, NAN, "hi");
		check_invalid_floats(names[i], -INFINITY, 0, "lo");
		check_invalid_floats(names[i], 0, INFINITY, "hi");
		check_invalid_floats(names[i], INFINITY, INFINITY, "lo|hi");
	}
}

TEST(invalid_normal_parameters)
{
	static const char *const names[] = { "normal_f32", "normal_f64",
					     "boxmuller_f32" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		double max = get_type_max(names[i]);

		check_invalid_floats(names[i], NAN, 1, "mean");
		check_invalid_floats(names[i], INFINITY, 1, "mean");
		check_invalid_floats(names[i], -INFINITY, 0, "mean");
		check_invalid_floats(names[i], 0, NAN, "stddev");
		check_invalid_floats(names[i], 0, -0x1p-149, "stddev");
		check_invalid_floats(names[i], 0, INFINITY, "stddev");
		check_invalid_floats(names[i], 0, max / (i ? 8.5 : 6.3),
				     "stddev");
		check_invalid_floats(names[i], -max, max / 1000, "mean|stddev");
	}
}

TEST(invalid_rates_and_probabilities)
{
	static const double rates[] = { 0, -0.0, -1, NAN, INFINITY, -INFINITY };
	static const double probabilities[] = { -0x1p-149, 1 + 0x1p-23, NAN,
						INFINITY };

	for (size_t i = 0; i < ARRAY_SIZE(rates); i++) {
		check_invalid_floats("exponential_f32", rates[i], 0, "rate");
		check_invalid_floats("exponential_f64", rates[i], 0, "rate");
	}
	check_invalid_floats("exponential_f32", 16.6 / FLT_MAX, 0, "rate");
	check_invalid_floats("exponential_f64", 36.7 / DBL_MAX, 0, "rate");
	for (size_t i = 0; i < ARRAY_SIZE(probabilities); i++) {
		check_invalid_floats("bernoulli_f32", probabilities[i], 0, "p");
		check_invalid_floats("bernoulli_f64", probabilities[i], 0, "p");
	}
}

/* An invalid element anywhere in row must fail the fill before any output. */
static void check_invalid_array(const char *name, struct keyrand_row row,
				size_t n, const char *keywords)
{
	struct transform t = *get_transform_by_label(name);

	t.params.row = row;
	for (size_t b = 0; select_backend(b); b++)
		assert_fill_fails(&t, make_rng(random_key(1), START_POSITION),
				  n, -EINVAL, keywords);
}

TEST(one_invalid_element_fails_the_fill)
{
	static const double invalid_values[] = { NAN, -NAN, -0x1p-149,
						 INFINITY };
	static double doubles[9000];
	static float floats[9000];
	struct keyrand_row f32 = keyrand_weights_f32(floats, 3);
	struct keyrand_row f64 = keyrand_weights_f64(doubles, 3);

	for (size_t trial = 0; trial < 40; trial++) {
		size_t n = 3 * (1 + random_below(ARRAY_SIZE(floats) / 3));
		size_t invalid_index = trial % 3 ? random_below(n) : n - 1;

		for (size_t i = 0; i < n; i++) {
			doubles[i] = i == invalid_index ?
					     invalid_values[trial % 4] :
					     0.5;
			floats[i] = doubles[i];
		}
		check_invalid_array("bernoulli_each_f32", f32, n, "p");
		check_invalid_array("bernoulli_each_f64", f64, n, "p");
		check_invalid_array("categorical_rows", f32, n / 3,
				    "weight|weights");
		check_invalid_array("categorical_rows", f64, n / 3,
				    "weight|weights");
	}
}

static void check_invalid_row(struct keyrand_row row, const char *keywords)
{
	struct keyrand_table *table = NULL;
	double out = 7;

	check_invalid_params("categorical", (struct parameters){ .row = row },
			     keywords);
	check_invalid_array("categorical_rows", row, 1, keywords);
	assert_invalid(keyrand_table_new, keywords, &table, row);
	assert_null(table);
	assert_invalid(keyrand_categorical_entropy, keywords, &out, row);
	assert_invalid(keyrand_categorical_log_prob, keywords, &out, 0, row);
	assert_invalid(keyrand_categorical_kl, keywords, &out, row, row);
	assert_true(out == 7);
}

static void check_invalid_element(double valid_value, double invalid_value,
				  double temperature, const char *keywords)
{
	static const size_t counts[] = { 1, 5, 64, 1100 };
	double doubles[1100];
	float floats[1100];

	for (size_t c = 0; c < ARRAY_SIZE(counts); c++) {
		struct keyrand_row row = { floats, counts[c], temperature,
					   .is_logits = temperature != 1 };
		size_t invalid_index = random_below(row.count);

		for (size_t i = 0; i < row.count; i++) {
			doubles[i] = i == invalid_index ? invalid_value :
							  valid_value;
			floats[i] = doubles[i];
		}
		check_invalid_row(row, keywords);
		row.values = doubles;
		row.is_f64 = true;
		check_invalid_row(row, keywords);
	}
}

TEST(invalid_rows)
{
	static const double invalid_values[] = { -1, DBL_MIN / 2, NAN,
						 INFINITY };
	const char *weights = "weight|weights", *logits = "logit|logits";
	float one = 1;

	check_invalid_element(1, NAN, 1, weights);
	check_invalid_element(1, -0x1p-149, 1, weights);
	check_invalid_element(1, INFINITY, 1, weights);
	check_invalid_element(0, -0.0, 1, "weight|weights|row");
	check_invalid_element(1, NAN, 2, logits);
	check_invalid_element(-INFINITY, -NAN, 2, logits);
	check_invalid_element(1, INFINITY, 2, logits);
	check_invalid_element(-INFINITY, -INFINITY, 2, "logit|logits|row");
	check_invalid_element(1, NAN, 0, logits);
	check_invalid_element(1, INFINITY, 0, logits);
	check_invalid_element(-INFINITY, -INFINITY, 0, "logit|logits|row");
	for (size_t i = 0; i < ARRAY_SIZE(invalid_values); i++)
		check_invalid_row(keyrand_logits_f32(&one, 1,
						     invalid_values[i]),
				  "temperature");
	check_invalid_row(keyrand_weights_f32(&one, 0), "empty|count");
	check_invalid_row(keyrand_logits_f32(&one, 0, 1), "empty|count");
	check_invalid_row(keyrand_weights_f64(NULL, 3), "NULL");
	check_invalid_params("categorical_table", (struct parameters){},
			     "table");
	keyrand_table_free(NULL);
}

static void failed_fill_has_no_effect(void **state)
{
	const struct transform *t = *state;
	size_t min_bytes = t->stream_bytes ? t->stream_bytes : 8;
	struct keyrand_cursor near_end = { random_key(1),
					   STREAM_END - N * min_bytes + 1 };
	struct keyrand_rng rng = make_rng(near_end.key, START_POSITION),
			   zeroed = {};
	void *out = get_guarded_buffer(t->value_size);

	assert_ok(t->fill(&rng, NULL, 0, &t->params));
	assert_int_equal(t->fill(&rng, NULL, 1, &t->params), -EINVAL);
	assert_int_equal(t->fill(NULL, out, 1, &t->params), -EINVAL);
	assert_int_equal(t->fill(&zeroed, out, 1, &t->params), -EBADFD);
	/* Values of n whose product with the value size overflows. */
	for (int shift = 0; shift < 5 && !t->stride; shift++)
		if ((SIZE_MAX >> shift) >= STREAM_END / min_bytes)
			assert_true(t->fill(&rng, out,
					    (SIZE_MAX >> shift) + !!shift,
					    &t->params) < 0);
	assert_canary_intact(out, t->value_size);
	assert_int_equal(get_position(&rng), START_POSITION);

	rng = make_rng(near_end.key, STREAM_END);
	assert_ok(t->fill(&rng, out, 0, &t->params));
	if (!t->stream_bytes)
		return;
	assert_fill_fails(t, make_rng(near_end.key, near_end.position), N,
			  -ENODATA, "stream");
	assert_fill_fails(t, mock_attach((struct mock){ .cursor = near_end }),
			  N, -ENODATA, "stream");
}

TEST(nan_parameters)
{
	const struct transform *t;

	for (size_t i = 0; (t = get_transform(i)); i++) {
		if (t->parameter_names[0])
			check_invalid_floats(t->label, NAN, t->params.b,
					     t->parameter_names[0]);
		if (t->parameter_names[1])
			check_invalid_floats(t->label, t->params.a, NAN,
					     t->parameter_names[1]);
	}
}

int main(void)
{
	const struct CMUnitTest fill_errors[] = {
		cmocka_unit_test(nan_parameters),
		cmocka_unit_test(invalid_integer_ranges),
		cmocka_unit_test(invalid_uniform_ranges),
		cmocka_unit_test(invalid_normal_parameters),
		cmocka_unit_test(invalid_rates_and_probabilities),
		cmocka_unit_test(one_invalid_element_fails_the_fill),
		cmocka_unit_test(invalid_rows),
	};

	return cmocka_run_group_tests(fill_errors, NULL, NULL) +
	       run_for_transforms("failed fill", failed_fill_has_no_effect);
}
