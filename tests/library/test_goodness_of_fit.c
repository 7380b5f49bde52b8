// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Seeded chi-square tests of a million samples of each distribution. */
#include "support.h"

#define N 1000000
#define BIN_COUNT 256
/* A correct sampler exceeds this z-score for one seed in 150,000. */
#define Z_LIMIT 4.5

static uint64_t samples[N];

/*
 * The z-score of the chi-square statistic, by the Wilson-Hilferty
 * transformation. p holds the probabilities of the bins, or is NULL if they are
 * equal.
 */
static double compute_z_score(const size_t *observed, const double *p,
			      size_t bin_count)
{
	double sum = 0, n = 0, degrees_of_freedom = -1, variance;

	for (size_t i = 0; i < bin_count; i++)
		n += observed[i];
	for (size_t i = 0; i < bin_count; i++) {
		double expected = p ? n * p[i] : n / bin_count;

		if (!expected) {
			assert_int_equal(observed[i], 0);
			continue;
		}
		sum += pow(observed[i] - expected, 2) / expected;
		degrees_of_freedom++;
	}
	variance = 2 / (9 * degrees_of_freedom);
	return (cbrt(sum / degrees_of_freedom) - 1 + variance) / sqrt(variance);
}

static void assert_fits(const char *name, double z)
{
	assert_that(fabs(z) < Z_LIMIT, "%s has z-score %g", name, z);
}

static const struct transform *generate_samples(const char *name,
						struct parameters p)
{
	static struct transform t;
	static unsigned int call_count;
	struct keyrand_rng rng = make_rng(
		random_key(1 + call_count++ % get_generator_count()), 0);

	t = *get_transform_by_label(name);
	t.params = p;
	assert_ok(transform_fill(&t, &rng, samples, 0, N));
	return &t;
}

/*
 * The probability integral transform of samples[i], which is uniform in [0, 1]
 * if the samples follow t->cdf. For an integer it is randomised within the step
 * of the CDF.
 */
static double map_to_uniform(const struct transform *t, size_t i)
{
	long double x = transform_get_value(t, samples, i);
	double u = t->cdf(x, &t->params);

	if (!t->is_float)
		u -= random_unit() * (u - t->cdf(x - 1, &t->params));
	assert_true(u >= 0 && u <= 1);
	return u;
}

/* The largest |z| of three histograms: values, consecutive pairs and tails. */
static double compute_cdf_score(const struct transform *t)
{
	size_t values[BIN_COUNT] = {}, pairs[BIN_COUNT] = {},
	       tails[BIN_COUNT] = {};
	size_t previous_bin = 0;

	for (size_t i = 0; i < N; i++) {
		double u = map_to_uniform(t, i);
		size_t bin = fmin(u * BIN_COUNT, BIN_COUNT - 1);

		values[bin]++;
		if (i % 2)
			pairs[previous_bin / 16 * 16 + bin / 16]++;
		previous_bin = bin;
		if (bin == 0 || bin == BIN_COUNT - 1)
			tails[(size_t)(u * BIN_COUNT * BIN_COUNT / 2) %
			      BIN_COUNT]++;
	}
	return fmax(fmax(fabs(compute_z_score(values, NULL, BIN_COUNT)),
			 fabs(compute_z_score(pairs, NULL, BIN_COUNT))),
		    fabs(compute_z_score(tails, NULL, BIN_COUNT)));
}

TEST(samples_follow_the_cdf_of_their_row)
{
	const struct transform *t;

	for (size_t i = 0; (t = get_transform(i)); i++) {
		/* Permutations and categorical rows are tested below. */
		if (t->value_size > sizeof(*samples) || t->params.row.values)
			continue;
		assert_that(t->cdf, "%s has no cdf in transforms.def",
			    t->label);
		assert_fits(t->label, compute_cdf_score(generate_samples(
					      t->label, t->params)));
	}
}

/* Negative controls, for a continuous and a discrete distribution. */
TEST(a_two_percent_parameter_error_is_detected)
{
	struct transform normal = *get_transform_by_label("normal_f32");
	struct transform bernoulli = *get_transform_by_label("bernoulli_f32");

	generate_samples(normal.label, normal.params);
	normal.params.b /= 1.02;
	assert_true(compute_cdf_score(&normal) > Z_LIMIT);

	bernoulli.params.a = 0.5;
	generate_samples(bernoulli.label, bernoulli.params);
	bernoulli.params.a /= 1.02;
	assert_true(compute_cdf_score(&bernoulli) > Z_LIMIT);
}

/*
 * Tests the quotients and the remainders of sample - lo. bin_count must divide
 * the size of the range.
 */
static void check_integers(const char *name, int64_t lo, int64_t hi,
			   size_t bin_count)
{
	uint64_t max_offset = (uint64_t)hi - lo;
	size_t quotients[1024] = {}, remainders[1024] = {};

	generate_samples(name, (struct parameters){ .lo = lo,
						    .hi = hi,
						    .count = max_offset + 1 });
	for (size_t i = 0; i < N; i++) {
		uint64_t offset = samples[i] - lo;

		assert_true(offset <= max_offset);
		quotients[offset / (max_offset / bin_count + 1)]++;
		remainders[offset % bin_count]++;
	}
	assert_fits(name, compute_z_score(quotients, NULL, bin_count));
	assert_fits(name, compute_z_score(remainders, NULL, bin_count));
}

TEST(integers_beyond_float_precision)
{
	check_integers("range", 1 << 24, (1 << 24) + 1, 2);
	check_integers("range", 1LL << 40, (1LL << 40) + 1023, 1024);
	check_integers("range", -5, 4, 10);
	check_integers("range", 0, (3LL << 30) - 1, 768);
	check_integers("range", INT64_MIN, INT64_MAX, 1024);
	check_integers("range", INT64_MIN, (1LL << 62) - 1, 768);
	check_integers("below", 0, (3LL << 30) - 1, 768);
	check_integers("below", 0, (3LL << 61) - 1, 768);
	check_integers("u64", 0, -1, 1024);
}

static void check_outcomes(const struct transform *t, const double *p,
			   size_t count)
{
	size_t observed[BIN_COUNT] = {};

	for (size_t i = 0; i < N; i++) {
		uint64_t outcome = get_element(samples, i, t->value_size);

		assert_true(outcome < count);
		observed[outcome]++;
	}
	assert_fits(t->name, compute_z_score(observed, p, count));
}

TEST(bernoulli_frequencies)
{
	static const double probabilities[] = { 1e-4, 0.3, 0.5, 0.999 };

	for (size_t i = 0; i < ARRAY_SIZE(probabilities); i++) {
		struct parameters p = { .a = probabilities[i] };
		double outcome_probabilities[] = { 1 - p.a, p.a };

		check_outcomes(generate_samples("bernoulli_f32", p),
			       outcome_probabilities, 2);
		check_outcomes(generate_samples("bernoulli_f64", p),
			       outcome_probabilities, 2);
	}
}

TEST(categorical_frequencies)
{
	static double p[100], logits[100];
	struct parameters params = { .row = keyrand_weights_f64(p, 100) };

	for (size_t i = 0; i < 100; i++) {
		p[i] = i / 4950.0;
		logits[i] = 0.7 * log(p[i]) + 40;
	}
	check_outcomes(generate_samples("categorical", params), p, 100);
	params.row = keyrand_logits_f64(logits, 100, 0.7);
	check_outcomes(generate_samples("categorical", params), p, 100);

	for (int sign = -1; sign <= 1; sign += 2) {
		for (size_t i = 0; i < 5; i++)
			logits[i] = sign * 1000;
		params.row = keyrand_logits_f64(logits, 5, 1);
		check_outcomes(generate_samples("categorical", params), NULL,
			       5);
	}
}

TEST(permutations_are_equiprobable)
{
	struct keyrand_rng rng = make_rng(random_key(1), 0);
	size_t observed[120] = {};
	int64_t order[5];

	for (size_t i = 0; i < N; i++) {
		size_t rank = 0;

		assert_ok(keyrand_permutation(&rng, order, 5));
		for (size_t j = 0; j < 5; j++) {
			rank *= 5 - j;
			for (size_t k = j + 1; k < 5; k++)
				rank += order[k] < order[j];
		}
		observed[rank]++;
	}
	assert_fits("permutation", compute_z_score(observed, NULL, 120));
}

int main(void)
{
	const struct CMUnitTest fit[] = {
		cmocka_unit_test(samples_follow_the_cdf_of_their_row),
		cmocka_unit_test(a_two_percent_parameter_error_is_detected),
		cmocka_unit_test(integers_beyond_float_precision),
		cmocka_unit_test(bernoulli_frequencies),
		cmocka_unit_test(categorical_frequencies),
		cmocka_unit_test(permutations_are_equiprobable),
	};

	return cmocka_run_group_tests(fit, NULL, NULL);
}
