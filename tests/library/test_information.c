// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Log-probability, entropy and KL, against closed forms and Monte Carlo. */
#include "support.h"

#define HALF_LOG_2PI 0.91893853320467274178L
#define TRIAL_COUNT 200000

static double result;

/* Calls keyrand_FUNCTION(), and returns the value that it stores in *out. */
#define EVALUATE(function, ...) \
	get_result(keyrand_##function(&result, __VA_ARGS__))
#define assert_near(actual, expected) assert_near_at(actual, expected, __LINE__)
#define assert_rejected(function, keywords, ...) \
	assert_invalid(keyrand_##function, keywords, &result, __VA_ARGS__)

static double get_result(int error)
{
	assert_ok(error);
	return result;
}

/* The tolerance is relative to expected, or absolute if expected is 0. */
static void assert_near_at(double actual, double expected, int line)
{
	double tolerance = expected ? 1e-11 * fabs(expected) : 1e-15;

	assert_that_at(actual == expected ||
			       (isfinite(expected) &&
				fabs(actual - expected) <= tolerance),
		       __FILE__, line, "actual %.17g, expected %.17g", actual,
		       expected);
}

static struct keyrand_row make_weight_row(const double *values, size_t count)
{
	return keyrand_weights_f64(values, count);
}

static struct keyrand_row make_logit_row(const double *values, size_t count)
{
	return keyrand_logits_f64(values, count, 1);
}

TEST(normal_closed_forms)
{
	static const double stddevs[] = { 1e-300, 1e-3, 1, 2.5, 1e200 };

	for (size_t i = 0; i < ARRAY_SIZE(stddevs); i++) {
		double s = stddevs[i];

		assert_near(EVALUATE(normal_entropy, s),
			    0.5 + HALF_LOG_2PI + logl(s));
		assert_near(EVALUATE(normal_log_prob, 4 * s, s, s),
			    -4.5 - HALF_LOG_2PI - logl(s));
		assert_near(EVALUATE(normal_kl, 3, s, 3, s), 0);
		assert_near(EVALUATE(normal_kl, 0, s, s, 2 * s), M_LN2 - 0.25);
	}
	assert_near(EVALUATE(normal_log_prob, INFINITY, 0, 1), -INFINITY);
	assert_near(EVALUATE(normal_log_prob, 1e308, -1e308, 1e308),
		    -2 - HALF_LOG_2PI - logl(1e308));
	assert_near(EVALUATE(normal_kl, 1e308, 1e308, -1e308, 1e308), 2);
	assert_near(EVALUATE(normal_kl, 0, 1e-300, 0, 1e300),
		    600 * M_LN10 - 0.5);
	assert_near(EVALUATE(normal_kl, 0, 1e300, 0, 1e-300), INFINITY);
}

TEST(bernoulli_closed_forms)
{
	static const double probabilities[] = { 1e-300, 1e-20, 0.01,
						0.5,	0.75,  1 - 1e-9 };

	for (size_t i = 0; i < ARRAY_SIZE(probabilities); i++) {
		long double p = probabilities[i], log_p_true = logl(p),
			    log_p_false = log1pl(-p);
		long double entropy = -p * log_p_true - (1 - p) * log_p_false;
		long double kl = -entropy - p * logl(0.3) - (1 - p) * logl(0.7);
		double logit = log_p_true - log_p_false;

		assert_near(EVALUATE(bernoulli_log_prob, true, p), log_p_true);
		assert_near(EVALUATE(bernoulli_log_prob, false, p),
			    log_p_false);
		assert_near(EVALUATE(bernoulli_entropy, p), entropy);
		assert_near(EVALUATE(bernoulli_kl, p, 0.3), kl);
		assert_near(EVALUATE(bernoulli_kl, p, p), 0);
		assert_near(EVALUATE(bernoulli_logit_log_prob, true, logit),
			    log_p_true);
		assert_near(EVALUATE(bernoulli_logit_log_prob, false, logit),
			    log_p_false);
		assert_near(EVALUATE(bernoulli_logit_entropy, logit), entropy);
		assert_near(EVALUATE(bernoulli_logit_kl, logit, log(3.0 / 7)),
			    kl);
		assert_near(keyrand_sigmoid(logit), p);
	}
}

TEST(bernoulli_with_probability_0_or_1)
{
	for (int p = 0; p <= 1; p++) {
		assert_near(EVALUATE(bernoulli_log_prob, p, p), 0);
		assert_near(EVALUATE(bernoulli_log_prob, !p, p), -INFINITY);
		assert_near(EVALUATE(bernoulli_entropy, p), 0);
		assert_near(EVALUATE(bernoulli_kl, p, p), 0);
		assert_near(EVALUATE(bernoulli_kl, p, 0.5), M_LN2);
		assert_near(EVALUATE(bernoulli_kl, 1e-300, p), INFINITY);
	}
	assert_near(EVALUATE(bernoulli_logit_log_prob, true, -INFINITY),
		    -INFINITY);
	assert_near(EVALUATE(bernoulli_logit_log_prob, false, -INFINITY), 0);
	assert_near(EVALUATE(bernoulli_logit_log_prob, false, 1000), -1000);
	assert_near(EVALUATE(bernoulli_logit_entropy, -INFINITY), 0);
	assert_near(EVALUATE(bernoulli_logit_entropy, DBL_MAX), 0);
	assert_near(EVALUATE(bernoulli_logit_kl, 1000, -1000), 1000);
	assert_near(EVALUATE(bernoulli_logit_kl, -INFINITY, -INFINITY), 0);
	assert_near(EVALUATE(bernoulli_logit_kl, -INFINITY, 0), M_LN2);
	/* p is not 0, although it underflows a double. */
	assert_near(EVALUATE(bernoulli_logit_kl, -1000, -INFINITY), INFINITY);
	assert_true(keyrand_sigmoid(-INFINITY) == 0);
	assert_true(keyrand_sigmoid(INFINITY) == 1);
	assert_true(keyrand_sigmoid(0) == 0.5);
	assert_true(isnan(keyrand_sigmoid(NAN)));
}

static void check_categorical(struct keyrand_row p, struct keyrand_row q)
{
	assert_near(EVALUATE(categorical_log_prob, 0, p), -M_LN2);
	assert_near(EVALUATE(categorical_log_prob, 1, p), -INFINITY);
	assert_near(EVALUATE(categorical_log_prob, 3, p), -2 * M_LN2);
	assert_near(EVALUATE(categorical_entropy, p), 1.5 * M_LN2);
	assert_near(EVALUATE(categorical_entropy, q), 2 * M_LN2);
	assert_near(EVALUATE(categorical_kl, p, p), 0);
	assert_near(EVALUATE(categorical_kl, p, q), 0.5 * M_LN2);
	assert_near(EVALUATE(categorical_kl, q, p), INFINITY);
}

TEST(categorical_closed_forms)
{
	static const double offsets[] = { 0, 1000, -1000 };
	static const double scales[] = { 1, 0x1p-1000, 0x1p1000 };
	float p32[] = { 6, 0, 3, 3 }, q32[] = { 9, 9, 9, 9 };
	float l32[] = { 1, -INFINITY, 0, 0 };

	for (size_t i = 0; i < ARRAY_SIZE(offsets); i++) {
		double x = offsets[i], s = scales[i];
		double p[] = { 2 * s, 0, s, s }, q[] = { s, s, s, s };
		double lp[] = { x + M_LN2, -INFINITY, x, x };
		double lq[] = { x, x, x, x };

		check_categorical(make_weight_row(p, 4), make_logit_row(lq, 4));
		check_categorical(make_logit_row(lp, 4), make_weight_row(q, 4));
	}
	check_categorical(keyrand_weights_f32(p32, 4),
			  keyrand_logits_f32(q32, 4, 1e-30));
	check_categorical(keyrand_logits_f32(l32, 4, 1 / M_LN2),
			  keyrand_weights_f32(q32, 4));
}

TEST(categorical_edge_cases)
{
	double underflowing[] = { 0, -2000 }, point_mass[] = { 0, -INFINITY };
	double reversed[] = { -2000, 0 }, skewed[] = { 1e300, 1e-300 };
	double extremes[] = { DBL_MAX, -DBL_MAX };

	assert_near(EVALUATE(categorical_entropy,
			     make_logit_row(point_mass, 2)),
		    0);
	assert_near(EVALUATE(categorical_entropy, make_logit_row(extremes, 2)),
		    0);
	assert_near(EVALUATE(categorical_kl, make_logit_row(extremes, 2),
			     make_logit_row(extremes, 2)),
		    0);
	assert_near(EVALUATE(categorical_log_prob, 1,
			     make_logit_row(underflowing, 2)),
		    -2000);
	assert_near(EVALUATE(categorical_log_prob, 1,
			     make_weight_row(skewed, 2)),
		    -600 * M_LN10);
	assert_near(EVALUATE(categorical_kl, make_logit_row(underflowing, 2),
			     make_logit_row(reversed, 2)),
		    2000);
	assert_near(EVALUATE(categorical_kl, make_logit_row(underflowing, 2),
			     make_logit_row(point_mass, 2)),
		    INFINITY);
	assert_near(EVALUATE(categorical_kl, make_logit_row(point_mass, 2),
			     make_logit_row(underflowing, 2)),
		    0);
}

TEST(temperature_0_is_a_point_mass)
{
	double tied[] = { 1, 5, 5, -INFINITY }, other[] = { 1, 4, 5, 0 };
	double w[] = { 1, 1, 2, 4 }, one_hot[] = { 0, 3, 0, 0 };
	struct keyrand_row greedy = keyrand_logits_f64(tied, 4, 0);

	for (int64_t i = 0; i < 4; i++)
		assert_near(EVALUATE(categorical_log_prob, i, greedy),
			    i == 1 ? 0 : -INFINITY);
	assert_near(EVALUATE(categorical_entropy, greedy), 0);
	assert_near(EVALUATE(categorical_kl, greedy, greedy), 0);
	assert_near(EVALUATE(categorical_kl, greedy, make_weight_row(w, 4)),
		    3 * M_LN2);
	assert_near(EVALUATE(categorical_kl, make_weight_row(one_hot, 4),
			     greedy),
		    0);
	assert_near(EVALUATE(categorical_kl, make_weight_row(w, 4), greedy),
		    INFINITY);
	assert_near(EVALUATE(categorical_kl, greedy,
			     keyrand_logits_f64(other, 4, 0)),
		    INFINITY);
}

TEST(divergence_is_never_negative)
{
	for (int i = 0; i < 10000; i++) {
		double p[] = { random_unit(), random_unit(), random_unit() };
		double q[] = { p[0] * (1 - 1e-15 * random_unit()), p[1], p[2] };

		assert_true(EVALUATE(normal_kl, 0, p[0], 0, q[0]) >= 0);
		assert_true(EVALUATE(bernoulli_kl, p[0], q[0]) >= 0);
		assert_true(EVALUATE(bernoulli_logit_kl, p[0], q[0]) >= 0);
		assert_true(EVALUATE(categorical_kl, make_weight_row(p, 3),
				     make_weight_row(q, 3)) >= 0);
	}
}

struct moments {
	double sum, sum_of_squares;
};

/*
 * Accumulates -log p(x) and log(p(x) / q(x)), whose means are the entropy and
 * the KL divergence.
 */
static void accumulate_moments(struct moments m[2], double log_p, double log_q)
{
	double terms[] = { -log_p, log_p - log_q };

	for (size_t i = 0; i < 2; i++) {
		m[i].sum += terms[i];
		m[i].sum_of_squares += terms[i] * terms[i];
	}
}

static void assert_estimates(struct moments m, double expected)
{
	double mean = m.sum / TRIAL_COUNT;
	double standard_error = sqrt(
		(m.sum_of_squares / TRIAL_COUNT - mean * mean) / TRIAL_COUNT);

	assert_that(fabs(mean - expected) < 4.5 * standard_error,
		    "estimate %g +- %g, expected %g", mean, standard_error,
		    expected);
}

TEST(monte_carlo_estimates)
{
	double l[] = { 0.3, -1, -INFINITY, 2, 0 }, w[] = { 1, 2, 3, 4, 5 };
	struct keyrand_row p = keyrand_logits_f64(l, 5, 0.8),
			   q = make_weight_row(w, 5);
	struct keyrand_rng rng = make_rng(random_key(1), 0);
	struct moments m[4][2] = {};

	for (int i = 0; i < TRIAL_COUNT; i++) {
		double x = keyrand_normal_f64(&rng, 1, 2);
		bool outcome = keyrand_bernoulli_f64(&rng, 0.2);
		bool logit_outcome =
			keyrand_bernoulli_f64(&rng, keyrand_sigmoid(1.5));
		int64_t index = keyrand_categorical(&rng, p);

		accumulate_moments(m[0], EVALUATE(normal_log_prob, x, 1, 2),
				   EVALUATE(normal_log_prob, x, -1, 3));
		accumulate_moments(m[1],
				   EVALUATE(bernoulli_log_prob, outcome, 0.2),
				   EVALUATE(bernoulli_log_prob, outcome, 0.6));
		accumulate_moments(m[2],
				   EVALUATE(bernoulli_logit_log_prob,
					    logit_outcome, 1.5),
				   EVALUATE(bernoulli_logit_log_prob,
					    logit_outcome, -0.4));
		accumulate_moments(m[3],
				   EVALUATE(categorical_log_prob, index, p),
				   EVALUATE(categorical_log_prob, index, q));
	}
	assert_estimates(m[0][0], EVALUATE(normal_entropy, 2));
	assert_estimates(m[0][1], EVALUATE(normal_kl, 1, 2, -1, 3));
	assert_estimates(m[1][0], EVALUATE(bernoulli_entropy, 0.2));
	assert_estimates(m[1][1], EVALUATE(bernoulli_kl, 0.2, 0.6));
	assert_estimates(m[2][0], EVALUATE(bernoulli_logit_entropy, 1.5));
	assert_estimates(m[2][1], EVALUATE(bernoulli_logit_kl, 1.5, -0.4));
	assert_estimates(m[3][0], EVALUATE(categorical_entropy, p));
	assert_estimates(m[3][1], EVALUATE(categorical_kl, p, q));
}

TEST(invalid_arguments)
{
	static const double stddevs[] = { 0, -1, NAN, INFINITY };
	static const double probabilities[] = { -1e-300, 1.1, NAN, INFINITY };
	static const double non_finite[] = { NAN, INFINITY, NAN, INFINITY };
	double w[] = { 1, 2, 3 };

	result = 7;
	for (size_t i = 0; i < 4; i++) {
		double s = stddevs[i], p = probabilities[i], x = non_finite[i];

		assert_rejected(normal_log_prob, "stddev", 0, 0, s);
		assert_rejected(normal_log_prob, "mean", 0, x, 1);
		assert_rejected(normal_entropy, "stddev", s);
		assert_rejected(normal_kl, "p_mean", x, 1, 0, 1);
		assert_rejected(normal_kl, "p_stddev", 0, s, 0, 1);
		assert_rejected(normal_kl, "q_mean", 0, 1, x, 1);
		assert_rejected(normal_kl, "q_stddev", 0, 1, 0, s);
		assert_rejected(bernoulli_log_prob, "p", true, p);
		assert_rejected(bernoulli_entropy, "p", p);
		assert_rejected(bernoulli_kl, "p", p, 0.5);
		assert_rejected(bernoulli_kl, "q", 0.5, p);
		assert_rejected(bernoulli_logit_log_prob, "logit", true, x);
		assert_rejected(bernoulli_logit_entropy, "logit", x);
		assert_rejected(bernoulli_logit_kl, "p_logit", x, 0);
		assert_rejected(bernoulli_logit_kl, "q_logit", 0, x);
	}
	assert_rejected(normal_log_prob, "x", NAN, 0, 1);
	assert_rejected(categorical_log_prob, "index", -1,
			make_weight_row(w, 3));
	assert_rejected(categorical_log_prob, "index", 3,
			make_weight_row(w, 3));
	assert_rejected(categorical_kl, "count|counts", make_weight_row(w, 3),
			make_weight_row(w, 2));
	assert_true(result == 7);
}

int main(void)
{
	const struct CMUnitTest information[] = {
		cmocka_unit_test(normal_closed_forms),
		cmocka_unit_test(bernoulli_closed_forms),
		cmocka_unit_test(bernoulli_with_probability_0_or_1),
		cmocka_unit_test(categorical_closed_forms),
		cmocka_unit_test(categorical_edge_cases),
		cmocka_unit_test(temperature_0_is_a_point_mass),
		cmocka_unit_test(divergence_is_never_negative),
		cmocka_unit_test(monte_carlo_estimates),
		cmocka_unit_test(invalid_arguments),
	};

	return cmocka_run_group_tests(information, NULL, NULL);
}
