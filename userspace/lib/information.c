// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Log-probability, entropy and KL divergence. They are computed from
 * log-probabilities, so an outcome whose probability underflows a double still
 * counts as possible.
 */
#include <float.h>

#include "distributions/categorical_row.h"
#include "validate.h"

#define LOG_SQRT_2PI 0.91893853320467274178

static int store_result(double *out, double value, const char *function_name)
{
	if (kr_check_pointer(out, function_name))
		return -EINVAL;
	*out = value;
	return 0;
}

/* Rounding can make a divergence slightly negative. */
static int store_divergence(double *out, double value,
			    const char *function_name)
{
	return store_result(out, value < 0 ? 0 : value, function_name);
}

static double compute_entropy_term(double log_p)
{
	return log_p == -INFINITY ? 0 : 0 - exp(log_p) * log_p;
}

static double compute_kl_term(double log_p, double log_q)
{
	if (log_p == -INFINITY)
		return 0;
	return log_q == -INFINITY ? INFINITY : exp(log_p) * (log_p - log_q);
}

/* log(a / b), even where the quotient is out of range. */
static double compute_log_ratio(double a, double b)
{
	return isnormal(a / b) ? log(a / b) : log(a) - log(b);
}

/* (a - b) / divisor, even where the difference is out of range. */
static double divide_difference(double a, double b, double divisor)
{
	return isinf(a - b) ? (a / 2 - b / 2) / divisor * 2 : (a - b) / divisor;
}

int keyrand_normal_log_prob(double *out, double x, double mean, double stddev)
{
	const double z = divide_difference(x, mean, stddev);

	if (isnan(x))
		return kr_report_invalid(__func__, "x must not be NaN");
	if (kr_check_finite(mean, "mean", __func__) ||
	    kr_check_positive(stddev, "stddev", __func__))
		return -EINVAL;
	return store_result(out, -z / 2 * z - log(stddev) - LOG_SQRT_2PI,
			    __func__);
}

int keyrand_normal_entropy(double *out, double stddev)
{
	if (kr_check_positive(stddev, "stddev", __func__))
		return -EINVAL;
	return store_result(out, 0.5 + LOG_SQRT_2PI + log(stddev), __func__);
}

int keyrand_normal_kl(double *out, double p_mean, double p_stddev,
		      double q_mean, double q_stddev)
{
	const double z = divide_difference(p_mean, q_mean, q_stddev);
	const double ratio = p_stddev / q_stddev;
	double stddev_term;

	if (kr_check_finite(p_mean, "p_mean", __func__) ||
	    kr_check_positive(p_stddev, "p_stddev", __func__) ||
	    kr_check_finite(q_mean, "q_mean", __func__) ||
	    kr_check_positive(q_stddev, "q_stddev", __func__))
		return -EINVAL;
	stddev_term = (ratio - 1) / 2 * (ratio + 1) -
		      compute_log_ratio(p_stddev, q_stddev);
	return store_divergence(out, z / 2 * z + stddev_term, __func__);
}

/* A Bernoulli distribution. */
struct log_probs {
	double of_false, of_true;
};

static struct log_probs convert_probability(double p)
{
	return (struct log_probs){ log1p(-p), log(p) };
}

static struct log_probs convert_logit(double logit)
{
	const double larger = -log1p(exp(-fabs(logit)));

	return (struct log_probs){ larger - fmax(logit, 0),
				   larger + fmin(logit, 0) };
}

static int check_logit(double logit, const char *name,
		       const char *function_name)
{
	if (!(logit < INFINITY))
		return kr_report_invalid(function_name,
					 "%s must be finite or -inf, got %g",
					 name, logit);
	return 0;
}

static double get_bernoulli_log_prob(struct log_probs p, bool x)
{
	return x ? p.of_true : p.of_false;
}

static double compute_bernoulli_entropy(struct log_probs p)
{
	return compute_entropy_term(p.of_false) +
	       compute_entropy_term(p.of_true);
}

static double compute_bernoulli_kl(struct log_probs p, struct log_probs q)
{
	return compute_kl_term(p.of_false, q.of_false) +
	       compute_kl_term(p.of_true, q.of_true);
}

int keyrand_bernoulli_log_prob(double *out, bool x, double p)
{
	if (kr_check_probability(p, "p", __func__))
		return -EINVAL;
	return store_result(out,
			    get_bernoulli_log_prob(convert_probability(p), x),
			    __func__);
}

int keyrand_bernoulli_entropy(double *out, double p)
{
	if (kr_check_probability(p, "p", __func__))
		return -EINVAL;
	return store_result(out,
			    compute_bernoulli_entropy(convert_probability(p)),
			    __func__);
}

int keyrand_bernoulli_kl(double *out, double p, double q)
{
	if (kr_check_probability(p, "p", __func__) ||
	    kr_check_probability(q, "q", __func__))
		return -EINVAL;
	return store_divergence(out,
				compute_bernoulli_kl(convert_probability(p),
						     convert_probability(q)),
				__func__);
}

int keyrand_bernoulli_logit_log_prob(double *out, bool x, double logit)
{
	if (check_logit(logit, "logit", __func__))
		return -EINVAL;
	return store_result(
		out, get_bernoulli_log_prob(convert_logit(logit), x), __func__);
}

int keyrand_bernoulli_logit_entropy(double *out, double logit)
{
	if (check_logit(logit, "logit", __func__))
		return -EINVAL;
	return store_result(
		out, compute_bernoulli_entropy(convert_logit(logit)), __func__);
}

int keyrand_bernoulli_logit_kl(double *out, double p_logit, double q_logit)
{
	if (check_logit(p_logit, "p_logit", __func__) ||
	    check_logit(q_logit, "q_logit", __func__))
		return -EINVAL;
	return store_divergence(out,
				compute_bernoulli_kl(convert_logit(p_logit),
						     convert_logit(q_logit)),
				__func__);
}

/* A row, with the constants that convert its values to log-probabilities. */
struct normalised_row {
	struct keyrand_row row;
	double max_value;
	/* The log of the sum of the weights, relative to the largest weight. */
	double log_total;
	/* The only possible outcome of a greedy row. */
	size_t argmax;
};

static double compute_log_prob(const struct normalised_row *p, size_t index)
{
	const double value = kr_row_get_value(&p->row, index);

	if (!p->row.is_logits)
		return compute_log_ratio(value, p->max_value) - p->log_total;
	if (kr_row_is_greedy(&p->row))
		return index == p->argmax ? 0 : -INFINITY;
	if (value == -INFINITY)
		return value;
	return fmax(divide_difference(value, p->max_value, p->row.temperature) -
			    p->log_total,
		    -DBL_MAX);
}

static int normalise_row(struct normalised_row *result, struct keyrand_row row,
			 const char *name, const char *function_name)
{
	/*
	 * log1p() adds one of the largest terms, so that a tiny sum of others
	 * is kept.
	 */
	double other_maxima = -1, smaller_terms = 0;

	if (kr_check_row(&row, &result->max_value, name, function_name))
		return -EINVAL;
	result->row = row;
	result->log_total = 0;
	if (kr_row_is_greedy(&row)) {
		result->argmax = kr_row_find_index(&row, result->max_value);
		return 0;
	}
	for (size_t i = 0; i < row.count; i++) {
		double log_relative_weight = compute_log_prob(result, i);

		if (log_relative_weight == 0)
			other_maxima++;
		else
			smaller_terms += exp(log_relative_weight);
	}
	result->log_total = log1p(other_maxima + smaller_terms);
	return 0;
}

int keyrand_categorical_log_prob(double *out, int64_t index,
				 struct keyrand_row row)
{
	struct normalised_row p;

	if (normalise_row(&p, row, "row", __func__))
		return -EINVAL;
	if (index < 0 || (u64)index >= row.count)
		return kr_report_invalid(__func__,
					 "index must be in [0, %zu), got %lld",
					 row.count, (s64)index);
	return store_result(out, compute_log_prob(&p, index), __func__);
}

int keyrand_categorical_entropy(double *out, struct keyrand_row row)
{
	struct normalised_row p;
	double sum = 0;

	if (normalise_row(&p, row, "row", __func__))
		return -EINVAL;
	for (size_t i = 0; i < row.count; i++)
		sum += compute_entropy_term(compute_log_prob(&p, i));
	return store_result(out, sum, __func__);
}

int keyrand_categorical_kl(double *out, struct keyrand_row p,
			   struct keyrand_row q)
{
	struct normalised_row normalised_p, normalised_q;
	double sum = 0;

	if (p.count != q.count)
		return kr_report_invalid(
			__func__,
			"p and q must have the same count, got %zu and %zu",
			p.count, q.count);
	if (normalise_row(&normalised_p, p, "p", __func__) ||
	    normalise_row(&normalised_q, q, "q", __func__))
		return -EINVAL;
	for (size_t i = 0; i < p.count; i++)
		sum += compute_kl_term(compute_log_prob(&normalised_p, i),
				       compute_log_prob(&normalised_q, i));
	return store_divergence(out, sum, __func__);
}
