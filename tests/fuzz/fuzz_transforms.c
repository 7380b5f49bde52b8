// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * For any arguments, a fill either fails without side effects, or writes finite
 * samples in range that equal the single draws of the scalar backend.
 */
#include "fuzz.h"

enum {
	FLAG_F64 = 1,
	FLAG_LOGITS = 2,
	/* The position is measured back from the end of the stream. */
	FLAG_FROM_END = 4
};

struct test_case {
	uint8_t transform, backend, generator, n, count, flags;
	uint16_t position;
	double a, b, temperature;
	int64_t lo, hi;
};

static double get_row_value(struct keyrand_row row, size_t i)
{
	return row.is_f64 ? ((const double *)row.values)[i] :
			    ((const float *)row.values)[i];
}

static void check_sample(const struct transform *t, const void *out, size_t i)
{
	long double x = transform_get_value(t, out, i);
	long double lo = t->value_size == 4 ? (float)t->params.a : t->params.a;
	long double hi = t->value_size == 4 ? (float)t->params.b : t->params.b;
	struct keyrand_row row = t->params.row;

	assert(isfinite(x));
	if (strstr(t->name, "uniform"))
		assert(x == lo || (x > lo && x < hi));
	if (strstr(t->name, "range"))
		assert(x >= t->params.lo && x <= t->params.hi);
	if (strstr(t->name, "below"))
		assert((uint64_t)(int64_t)x < t->params.count);
	if (strstr(t->name, "categorical")) {
		size_t first = t->stride ? i * row.count : 0;

		assert(x >= 0 && x < row.count);
		assert(get_row_value(row, first + (size_t)x) >
		       (row.is_logits ? -INFINITY : 0));
	}
}

static uint64_t get_position(const struct keyrand_rng *rng)
{
	struct keyrand_cursor cursor;

	assert(!keyrand_rng_freeze(rng, &cursor));
	return cursor.position;
}

static void check_draws(const struct transform *t, const struct test_case *test)
{
	struct keyrand_cursor start = {
		.key.generator = 1 + test->generator % get_generator_count(),
		.position = test->position
	};
	size_t len = test->n * t->value_size;
	uint8_t *filled = calloc(1, len + !len), *drawn = calloc(1, len + !len);
	struct keyrand_rng rng = {}, draw_rng;
	int error;

	if (test->flags & FLAG_FROM_END)
		start.position = KEYRAND_STREAM_BYTES - test->position;
	assert(!keyrand_rng_restore(&rng, &start));
	draw_rng = rng;
	select_backend(test->backend % 4);
	error = transform_fill(t, &rng, filled, 0, test->n);
	if (!error) {
		keyrand_backend_select("scalar");
		transform_draw(t, &draw_rng, drawn, 0, test->n);
		for (size_t i = 0; i < test->n; i++)
			check_sample(t, filled, i);
	}
	if (keyrand_rng_error(&rng)) {
		assert(error == -ENODATA && !t->stream_bytes);
	} else {
		assert(!memcmp(filled, drawn, len));
		assert(get_position(&rng) == get_position(&draw_rng));
	}
	free(drawn);
	free(filled);
}

static void check_information(const struct test_case *test,
			      struct keyrand_row p)
{
	struct keyrand_row q = p;
	double x;

	q.is_logits = true;
	q.temperature = test->a;
	assert(keyrand_categorical_entropy(&x, p) || (x >= 0 && isfinite(x)));
	assert(keyrand_categorical_log_prob(&x, test->lo, p) || x <= 0);
	assert(keyrand_categorical_kl(&x, p, q) || x >= 0);
	assert(keyrand_normal_log_prob(&x, test->temperature, test->a,
				       test->b) ||
	       !isnan(x));
	assert(keyrand_normal_kl(&x, test->a, test->b, test->lo,
				 test->temperature) ||
	       x >= 0);
	assert(keyrand_bernoulli_kl(&x, test->a, test->b) || x >= 0);
	assert(keyrand_bernoulli_logit_kl(&x, test->a, test->b) || x >= 0);
	assert(keyrand_bernoulli_logit_entropy(&x, test->a) ||
	       (x >= 0 && x < 1));
	x = keyrand_sigmoid(test->a);
	assert(isnan(test->a) || (x >= 0 && x <= 1));
}

int fuzz_one_input(const uint8_t *data, size_t size)
{
	struct fuzz_input input = { data, size };
	struct transform t;
	struct test_case test;
	size_t row_bytes;
	void *values;

	consume_bytes(&input, &test, sizeof(test));
	t = *get_transform(test.transform % get_transform_count());
	t.params = (struct parameters){
		test.a,
		test.b,
		test.lo,
		test.hi,
		test.lo,
		.row = { NULL, test.count, test.temperature,
			 test.flags & FLAG_F64, test.flags & FLAG_LOGITS },
	};
	row_bytes = test.count *
		    (t.params.row.is_f64 ? sizeof(double) : sizeof(float));
	if (strstr(t.name, "permutation"))
		t.params.count = t.value_size / sizeof(int64_t);
	if (strstr(t.name, "rows"))
		t.stride = row_bytes;
	if (strstr(t.name, "each")) {
		t.params.row.count = 0;
		row_bytes = 0;
	}
	values = consume_array(&input, t.stride && test.n ? test.n * t.stride :
							    row_bytes);
	t.params.row.values = values;
	if (strstr(t.name, "table"))
		keyrand_table_new(&t.params.table, t.params.row);

	check_draws(&t, &test);
	check_information(&test, t.params.row);
	keyrand_table_free(t.params.table);
	free(values);
	return 0;
}
