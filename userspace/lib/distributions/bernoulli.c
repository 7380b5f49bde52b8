// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The Bernoulli distribution. */
#include <keyrand/detail/transforms.h>

#include "../fill.h"
#include "../float_array.h"

bool keyrand_bernoulli_f32(struct keyrand_rng *rng, float p)
{
	u64 word;

	return kr_rng_draw_word(rng, kr_check_probability(p, "p", __func__),
				&word, 4, __func__) &&
	       kr_to_bernoulli_f32(word, p);
}

bool keyrand_bernoulli_f64(struct keyrand_rng *rng, double p)
{
	u64 word;

	return kr_rng_draw_word(rng, kr_check_probability(p, "p", __func__),
				&word, 8, __func__) &&
	       kr_to_bernoulli_each_f64(word, p);
}

int keyrand_fill_bernoulli_f32(struct keyrand_rng *rng, bool *out, size_t n,
			       float p)
{
	if (kr_check_probability(p, "p", __func__))
		return -EINVAL;
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 4),
				   kr_get_transforms()->bernoulli_f32, &p);
}

int keyrand_fill_bernoulli_f64(struct keyrand_rng *rng, bool *out, size_t n,
			       double p)
{
	if (kr_check_probability(p, "p", __func__))
		return -EINVAL;
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 8),
				   kr_get_transforms()->bernoulli_f64, &p);
}

static int check_probabilities(const void *p, size_t n, bool is_f64,
			       const char *function_name)
{
	if (kr_get_transforms()->find_max(p, n, is_f64, 0) <= 1)
		return 0;

	/* At least one value is invalid. */
	for (size_t i = 0;; i++) {
		double value = kr_get_element(p, is_f64, i);

		if (!(value >= 0 && value <= 1))
			return kr_report_invalid(
				function_name,
				"p[%zu] must be in [0, 1], got %g", i, value);
	}
}

/* The size of an element of p equals fill->stream_bytes. */
static int fill_each(const struct kr_fill *fill, kr_transform *transform,
		     const void *p)
{
	const bool is_f64 = fill->stream_bytes == sizeof(double);
	int err;

	if (kr_check_array(p, fill->n, fill->stream_bytes, "p",
			   fill->function_name))
		return -EINVAL;
	err = kr_check_fill(fill);
	if (err)
		return err;
	if (check_probabilities(p, fill->n, is_f64, fill->function_name))
		return -EINVAL;

	/* Generating words in the output would overwrite the probabilities. */
	if (fill->out == p)
		return kr_fill_via_cache_or_stack(fill, transform, p);
	return kr_fill_unchecked(fill, transform, p);
}

int keyrand_fill_bernoulli_each_f32(struct keyrand_rng *rng, bool *out,
				    size_t n, const float *p)
{
	return fill_each(KR_FILL(rng, out, n, 4),
			 kr_get_transforms()->bernoulli_each_f32, p);
}

int keyrand_fill_bernoulli_each_f64(struct keyrand_rng *rng, bool *out,
				    size_t n, const double *p)
{
	return fill_each(KR_FILL(rng, out, n, 8),
			 kr_get_transforms()->bernoulli_each_f64, p);
}

/*
 * Converts a logit to the parameter p, so it uses no function of the C library.
 */
double keyrand_sigmoid(double logit)
{
	double odds;

	if (isnan(logit))
		return logit;
	odds = kr_get_transforms()->single_value->exp(-fabs(logit));
	return (logit < 0 ? odds : 1) / (1 + odds);
}
