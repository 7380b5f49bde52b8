// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Compares each transform bit for bit with a reference implementation, on
 * edge-case words and on random words.
 */
#include "mock.h"

#define N 2048

static uint32_t words32[N];
static uint64_t words64[N];

/*
 * Each power of two, its neighbours and their complements; then random words.
 */
static uint64_t make_test_word(size_t i, size_t bits)
{
	if (i >= 6 * bits)
		return random_u64();
	return (((uint64_t)1 << i / 6) + i % 3 - 1) ^ (i % 6 < 3 ? 0 : ~0ULL);
}

static int init_words(void **)
{
	for (size_t i = 0; i < N; i++) {
		words32[i] = make_test_word(i, 32);
		words64[i] = make_test_word(i, 64);
	}
	return 0;
}

/*
 * An attached rng has no cache, so its draws bypass the fast paths. To reach
 * them, this writes words into the private cache fields of a local rng.
 */
static void draw_from_cache(const struct transform *t, const void *words,
			    size_t len, void *out)
{
	struct keyrand_rng rng = make_rng(random_key(KEYRAND_PHILOX4X64), 0);

	for (size_t i = 0; i < N; i++) {
		uint64_t position = get_position(&rng);

		if (rng.cached_bytes < sizeof(rng.cache) / 2) {
			for (size_t j = 0; j < sizeof(rng.cache); j++)
				rng.cache[j] =
					((const uint8_t *)
						 words)[(position + j) % len];
			rng.cached_bytes = sizeof(rng.cache);
			rng.cursor_after_cache.position =
				position + rng.cached_bytes;
		}
		transform_draw(t, &rng, out, i, 1);
	}
}

enum method {
	CACHED_DRAWS,
	ATTACHED_FILL,
	ATTACHED_DRAWS,
	METHOD_COUNT
};

/* Every method on every backend must convert the words to expected. */
static void check_transform(const char *name, struct parameters p,
			    const void *expected)
{
	struct transform t = *get_transform_by_label(name);
	const void *words = t.stream_bytes == 4 ? (void *)words32 : words64;
	const size_t len = t.stream_bytes == 4 ? sizeof(words32) :
						 sizeof(words64);
	static uint64_t actual[N];

	t.params = p;
	for (size_t pass = 0; select_backend(pass / METHOD_COUNT); pass++) {
		const enum method method = pass % METHOD_COUNT;
		struct keyrand_rng rng = mock_attach_words(words, len);

		if (method == CACHED_DRAWS)
			draw_from_cache(&t, words, len, actual);
		else if (method == ATTACHED_FILL)
			assert_ok(transform_fill(&t, &rng, actual, 0, N));
		else
			transform_draw(&t, &rng, actual, 0, N);
		for (size_t i = 0; i < N; i++)
			assert_that(
				transform_get_value(&t, actual, i) ==
					transform_get_value(&t, expected, i),
				"method %d: %s(%a, %a, %#llx)[%zu] is %La, expected %La",
				method, name, p.a, p.b,
				(unsigned long long)p.count, i,
				transform_get_value(&t, actual, i),
				transform_get_value(&t, expected, i));
	}
}

static float reference_unit_f32(size_t i)
{
	return (words32[i] >> 8) * 0x1p-24f;
}

static double reference_unit_f64(size_t i)
{
	return (words64[i] >> 11) * 0x1p-53;
}

TEST(unit_floats)
{
	float floats[N];
	double doubles[N];

	for (size_t i = 0; i < N; i++) {
		floats[i] = reference_unit_f32(i);
		doubles[i] = reference_unit_f64(i);
	}
	check_transform("u32", (struct parameters){}, words32);
	check_transform("u64", (struct parameters){}, words64);
	check_transform("f32", (struct parameters){}, floats);
	check_transform("f64", (struct parameters){}, doubles);
}

static uint64_t reference_below(uint64_t bound, size_t *word_index)
{
	for (;;) {
		uint64_t x = words64[(*word_index)++ % N];

		if (!bound)
			return x;
		if (x >= -bound % bound)
			return x % bound;
	}
}

static void check_bound(uint64_t bound)
{
	uint64_t expected[N], lo = 1ULL << 63;
	size_t word_index = 0;

	for (size_t i = 0; i < N; i++)
		expected[i] = reference_below(bound, &word_index);
	if (bound) {
		check_transform("below", (struct parameters){ .count = bound },
				expected);
		assert_int_equal(mock.cursor.position, 8 * word_index);
		lo += random_below(-bound + 1 ? -bound + 1 : 1);
	}
	for (size_t i = 0; i < N; i++)
		expected[i] += lo;
	check_transform("range",
			(struct parameters){ .lo = lo, .hi = lo + bound - 1 },
			expected);
	assert_int_equal(mock.cursor.position, 8 * word_index);
}

TEST(bounded_integers)
{
	for (int bit = 0; bit < 64; bit++) {
		check_bound((1ULL << bit) - 1);
		check_bound(1ULL << bit);
		check_bound((1ULL << bit) + 1);
		check_bound(random_u64() >> bit);
	}
	check_bound(UINT64_MAX);
}

TEST(candidate_below_the_threshold_is_rejected)
{
	for (int i = 0; i < 1000; i++) {
		uint64_t bound = random_u64() >> random_below(62) | 3,
			 actual[2];
		uint64_t threshold = -bound % bound;
		uint64_t words[] = { threshold - 1, threshold, threshold - 1,
				     UINT64_MAX };
		struct keyrand_rng rng =
			mock_attach_words(words, sizeof(words));

		assert_int_equal(keyrand_below(&rng, bound), threshold);
		assert_int_equal(keyrand_below(&rng, bound), threshold - 1);
		assert_ok(keyrand_fill_below(&rng, actual, 2, bound));
		assert_int_equal(actual[0], threshold);
		assert_int_equal(actual[1], threshold - 1);
		assert_int_equal(get_position(&rng), 2 * sizeof(words));
	}
}

static void check_shuffle(const int64_t *order, size_t n, size_t size)
{
	struct keyrand_rng rng = mock_attach_words(words64, sizeof(words64));
	uint8_t *items = get_guarded_buffer(n * size);

	for (size_t i = 0; i < n * size; i++)
		items[i] = splitmix64(i);
	assert_ok(keyrand_shuffle(&rng, items, n, size));
	for (size_t i = 0; i < n * size; i++)
		assert_int_equal(
			items[i],
			(uint8_t)splitmix64(order[i / size] * size + i % size));
}

TEST(permutations_and_shuffles)
{
	static const size_t sizes[] = { 1, 2, 3, 4, 8, 12, 16, 65, 300 };
	int64_t expected[N], actual[N];

	for (size_t n = 0; n < N; n += 1 + n / 3) {
		struct keyrand_rng rng =
			mock_attach_words(words64, sizeof(words64));
		size_t word_index = 0;

		for (size_t i = 0; i < n; i++)
			expected[i] = i;
		for (size_t remaining = n; remaining > 1; remaining--) {
			size_t j = reference_below(remaining, &word_index);
			int64_t swapped = expected[j];

			expected[j] = expected[remaining - 1];
			expected[remaining - 1] = swapped;
		}
		assert_ok(keyrand_permutation(&rng, actual, n));
		assert_memory_equal(actual, expected, n * sizeof(*actual));
		assert_int_equal(get_position(&rng), 8 * word_index);
		for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
			check_shuffle(expected, n, sizes[i]);
			assert_int_equal(mock.cursor.position, 8 * word_index);
		}
	}
}

static void check_uniform(double lo, double hi)
{
	struct parameters p = { .a = lo, .b = hi };
	float lo32 = lo, hi32 = hi, floats[N];
	double doubles[N];

	for (size_t i = 0; i < N; i++) {
		floats[i] = fminf(lo32 + (hi32 - lo32) * reference_unit_f32(i),
				  nextafterf(hi32, lo32));
		doubles[i] = fmin(lo + (hi - lo) * reference_unit_f64(i),
				  nextafter(hi, lo));
	}
	if (isfinite(hi32 - lo32))
		check_transform("uniform_f32", p, floats);
	check_transform("uniform_f64", p, doubles);
}

TEST(uniform_is_unfused_and_stays_below_hi)
{
	static const double ranges[][2] = {
		{ 0, 1 },	  { 1, 2 },	    { -2, -1 },
		{ -1, 0 },	  { -1, -0.0 },	    { 3, 3 },
		{ -0.0, 0 },	  { 0, -0.0 },	    { 1, 1 + 0x1p-23 },
		{ 0, 0x1p-149 },  { -0x1p-149, 0 }, { 1, 1 + 0x1p-52 },
		{ 0, 0x1p-1074 }, { 0, FLT_MAX },   { -DBL_MAX, 0 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(ranges); i++)
		check_uniform(ranges[i][0], ranges[i][1]);
	for (int i = 0; i < 100; i++) {
		double lo = ldexp(random_unit() - 0.5, random_below(40));

		check_uniform(lo, lo + ldexp(random_unit(), random_below(40)));
	}
}

TEST(uniform_spans_a_range_wider_than_its_type)
{
	for (size_t i = 0; i < 2 * N; i++) {
		struct keyrand_rng rng = mock_attach_words(&words32[i % N], 4);
		double fraction = i < N ? 1 : 0.3,
		       unit = reference_unit_f32(i % N);
		double x =
			keyrand_uniform_f32(&rng, -FLT_MAX, fraction * FLT_MAX);

		assert_true(x >= -FLT_MAX && x < (float)(fraction * FLT_MAX));
		assert_true(fabs(x / FLT_MAX + 1 - (1 + fraction) * unit) <
			    3e-7);

		rng = mock_attach_words(&words64[i % N], 8);
		unit = reference_unit_f64(i % N);
		x = keyrand_uniform_f64(&rng, -DBL_MAX, fraction * DBL_MAX);
		assert_true(x >= -DBL_MAX && x < fraction * DBL_MAX);
		assert_true(fabs(x / DBL_MAX + 1 - (1 + fraction) * unit) <
			    1e-15);
	}
}

/* Returns a probability within one step of threshold. */
static double random_probability_near(double threshold, double step)
{
	static const double offsets[] = {
		-1, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1
	};

	return fmax(0,
		    fmin(1, threshold + step * offsets[random_below(
						       ARRAY_SIZE(offsets))]));
}

TEST(bernoulli_thresholds)
{
	bool expected32[N], expected64[N];
	double p64[N];
	float p32[N];

	for (size_t i = 0; i < N; i++) {
		p32[i] = random_probability_near(words32[i] * 0x1p-32, 0x1p-32);
		p64[i] =
			random_probability_near(reference_unit_f64(i), 0x1p-53);
		expected32[i] = words32[i] < round(p32[i] * 0x1p32);
		expected64[i] = reference_unit_f64(i) < p64[i];
	}
	check_transform("bernoulli_each_f32",
			(struct parameters){ .row.values = p32 }, expected32);
	check_transform("bernoulli_each_f64",
			(struct parameters){ .row.values = p64 }, expected64);

	for (size_t j = 0; j < 400; j++) {
		for (size_t i = 0; i < N; i++) {
			expected32[i] = words32[i] < round(p32[j] * 0x1p32);
			expected64[i] = reference_unit_f64(i) < p64[j];
		}
		check_transform("bernoulli_f32",
				(struct parameters){ .a = p32[j] }, expected32);
		check_transform("bernoulli_f64",
				(struct parameters){ .a = p64[j] }, expected64);
	}
}

/* With p * 2^32 = word + 1/2, word must produce true, whether even or odd. */
TEST(bernoulli_f32_rounds_halves_upward)
{
	bool expected[N];
	float p[N];

	for (size_t tie = 0; words32[tie / 3 * 6] < 1 << 22; tie++) {
		const uint32_t word = words32[tie / 3 * 6 + tie % 3];

		for (size_t i = 0; i < N; i++) {
			p[i] = (word + 0.5f) * 0x1p-32f;
			expected[i] = words32[i] <= word;
		}
		check_transform("bernoulli_f32",
				(struct parameters){ .a = p[0] }, expected);
		check_transform("bernoulli_each_f32",
				(struct parameters){ .row.values = p },
				expected);
	}
}

TEST(bernoulli_results_may_overwrite_their_probabilities)
{
	static float p[20000];
	static bool expected[ARRAY_SIZE(p)];
	struct keyrand_rng rng = make_rng(random_key(1), 0), single = rng;

	for (size_t i = 0; i < ARRAY_SIZE(p); i++) {
		p[i] = random_unit();
		expected[i] = keyrand_bernoulli_f32(&single, p[i]);
	}
	assert_ok(keyrand_fill_bernoulli_each_f32(&rng, (bool *)p,
						  ARRAY_SIZE(p), p));
	assert_memory_equal(p, expected, sizeof(expected));
}

static void fill_from_words(const char *name, struct parameters p, void *out)
{
	struct transform t = *get_transform_by_label(name);
	struct keyrand_rng rng =
		t.stream_bytes == 4 ?
			mock_attach_words(words32, sizeof(words32)) :
			mock_attach_words(words64, sizeof(words64));

	t.params = p;
	assert_ok(transform_fill(&t, &rng, out, 0, N));
}

TEST(scaling_is_unfused)
{
	float z32[N], expected32[N], rounded[N];
	double z64[N], expected64[N];

	fill_from_words("normal_f32", (struct parameters){ .b = 1 }, z32);
	fill_from_words("normal_f64", (struct parameters){ .b = 1 }, z64);
	for (int trial = 0; trial < 20; trial++) {
		struct parameters p = { .a = 10 * random_unit() - 5,
					.b = trial * random_unit() };

		for (size_t i = 0; i < N; i++) {
			expected32[i] = (float)p.a + (float)p.b * z32[i];
			expected64[i] = p.a + p.b * z64[i];
			rounded[i] = (float)p.a + (float)p.b * (float)z64[i];
		}
		check_transform("normal_f32", p, expected32);
		check_transform("normal_f64", p, expected64);
		check_transform("boxmuller_f32", p, rounded);
	}
}

static void check_against_fill(const char *name, struct parameters p)
{
	static uint64_t expected[N];

	fill_from_words(name, p, expected);
	check_transform(name, p, expected);
}

/* test_accuracy.c checks the values of the fills. */
TEST(single_draws_equal_the_fill_on_edge_words)
{
	const struct parameters ones = { .a = 1, .b = 1 };
	const struct transform *t;

	for (size_t i = 0; (t = get_transform(i)); i++) {
		if (t->value_size <= sizeof(uint64_t))
			check_against_fill(t->label, t->params);
		/* A scale of 1 can take a separate code path. */
		if (t->has_lookahead)
			check_against_fill(t->label, ones);
	}
}

TEST(extreme_words_give_finite_samples)
{
	static const uint64_t patterns[][2] = {
		{ 0, 0 }, { ~0ULL, ~0ULL }, { 0, ~0ULL }, { ~0ULL, 0 }
	};
	const struct transform *t;
	uint64_t out[67];

	for (size_t i = 0; (t = get_transform(i)); i++)
		for (size_t j = 0; t->is_float && select_backend(j / 4); j++) {
			struct keyrand_rng rng =
				mock_attach_words(patterns[j % 4], 16);

			transform_draw(t, &rng, out, 0, 2);
			assert_ok(transform_fill(t, &rng, out, 2, 65));
			for (size_t k = 0; k < ARRAY_SIZE(out); k++) {
				long double x = transform_get_value(t, out, k);

				assert_that(isfinite(x), "%s", t->label);
				if (t->is_positive)
					assert_true(x > 0);
			}
		}
}

int main(void)
{
	const struct CMUnitTest reference[] = {
		cmocka_unit_test(unit_floats),
		cmocka_unit_test(bounded_integers),
		cmocka_unit_test(candidate_below_the_threshold_is_rejected),
		cmocka_unit_test(permutations_and_shuffles),
		cmocka_unit_test(uniform_is_unfused_and_stays_below_hi),
		cmocka_unit_test(uniform_spans_a_range_wider_than_its_type),
		cmocka_unit_test(bernoulli_thresholds),
		cmocka_unit_test(bernoulli_f32_rounds_halves_upward),
		cmocka_unit_test(
			bernoulli_results_may_overwrite_their_probabilities),
		cmocka_unit_test(scaling_is_unfused),
		cmocka_unit_test(single_draws_equal_the_fill_on_edge_words),
		cmocka_unit_test(extreme_words_give_finite_samples),
	};

	return cmocka_run_group_tests(reference, init_words, NULL);
}
