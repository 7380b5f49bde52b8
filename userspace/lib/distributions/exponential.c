// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The exponential distribution. */
#include <float.h>

#include "../fill.h"
#include "../lookahead.h"

/* Upper bounds on a standard variate. */
#define MAX_VARIATE_F32 16.64
#define MAX_VARIATE_F64 36.74

static const struct kr_variate variate_f32 = {
	.id = KR_EXPONENTIAL_F32,
	.stream_bytes = 4,
	.params = &(const float){ 1 },
};

static const struct kr_variate variate_f64 = {
	.id = KR_EXPONENTIAL_F64,
	.stream_bytes = 8,
	.params = &(const double){ 1 },
};

static bool is_rate_valid_f32(float rate)
{
	return rate >= (float)(MAX_VARIATE_F32 / FLT_MAX) && rate <= FLT_MAX;
}

static bool is_rate_valid_f64(double rate)
{
	return rate >= MAX_VARIATE_F64 / DBL_MAX && rate <= DBL_MAX;
}

static __cold int report_invalid_rate(double rate, const char *function_name)
{
	if (kr_check_positive(rate, "rate", function_name))
		return -EINVAL;
	return kr_report_invalid(function_name,
				 "rate (%g) could overflow the result", rate);
}

int keyrand_fill_exponential_f32(struct keyrand_rng *rng, float *out, size_t n,
				 float rate)
{
	if (!is_rate_valid_f32(rate))
		return report_invalid_rate(rate, __func__);
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 4),
				   kr_get_transforms()->exponential_f32, &rate);
}

int keyrand_fill_exponential_f64(struct keyrand_rng *rng, double *out, size_t n,
				 double rate)
{
	if (!is_rate_valid_f64(rate))
		return report_invalid_rate(rate, __func__);
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 8),
				   kr_get_transforms()->exponential_f64, &rate);
}

static noinline float draw_exponential_f32_slow(struct keyrand_rng *rng,
						float rate,
						const char *function_name)
{
	const struct kr_transforms *transforms = kr_get_transforms();

	if (!is_rate_valid_f32(rate)) {
		kr_rng_fail_draw(rng, report_invalid_rate(rate, function_name));
		return NAN;
	}
	return (float)kr_draw_variate_slow(
		       rng, &variate_f32, transforms->exponential_f32,
		       transforms->single_value->exponential_f32,
		       function_name) /
	       rate;
}

float keyrand_exponential_f32(struct keyrand_rng *rng, float rate)
{
	if (unlikely(!is_rate_valid_f32(rate) ||
		     !kr_lookahead_has_value(rng, &variate_f32)))
		return draw_exponential_f32_slow(rng, rate, __func__);
	return (float)kr_lookahead_pop(rng, &variate_f32) / rate;
}

static noinline double draw_exponential_f64_slow(struct keyrand_rng *rng,
						 double rate,
						 const char *function_name)
{
	const struct kr_transforms *transforms = kr_get_transforms();

	if (!is_rate_valid_f64(rate)) {
		kr_rng_fail_draw(rng, report_invalid_rate(rate, function_name));
		return NAN;
	}
	return kr_draw_variate_slow(rng, &variate_f64,
				    transforms->exponential_f64,
				    transforms->single_value->exponential_f64,
				    function_name) /
	       rate;
}

double keyrand_exponential_f64(struct keyrand_rng *rng, double rate)
{
	if (unlikely(!is_rate_valid_f64(rate) ||
		     !kr_lookahead_has_value(rng, &variate_f64)))
		return draw_exponential_f64_slow(rng, rate, __func__);
	return kr_lookahead_pop(rng, &variate_f64) / rate;
}
