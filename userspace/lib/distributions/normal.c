// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The normal distribution, by the inverse CDF and by the Box-Muller transform.
 */
#include <float.h>
#include <keyrand/detail/transforms.h>

#include "../fill.h"
#include "../lookahead.h"

/* Upper bounds on the magnitude of a standard variate. */
#define INVERSE_CDF_MAX_MAGNITUDE 6.34
#define BOX_MULLER_MAX_MAGNITUDE 8.58

/* Adding a mean of -0 changes no value, whereas +0 would change -0. */
static const struct kr_variate inverse_cdf_variate = {
	.id = KR_NORMAL_F32,
	.stream_bytes = 4,
	.params = &(const struct kr_normal_f32_params){ -0.0f, 1 },
};

static const struct kr_variate box_muller_variate = {
	.id = KR_NORMAL_F64,
	.stream_bytes = 16,
	.params = &(const struct kr_normal_f64_params){ -0.0, 1 },
};

/*
 * These compute in the sample's type, so they round as the largest sample
 * would.
 */
static bool are_params_valid_f32(float mean, float stddev, float max_magnitude)
{
	return stddev >= 0 && fabsf(mean) + max_magnitude * stddev <= FLT_MAX;
}

static bool are_params_valid_f64(double mean, double stddev,
				 double max_magnitude)
{
	return stddev >= 0 && fabs(mean) + max_magnitude * stddev <= DBL_MAX;
}

static __cold int report_invalid_params(double mean, double stddev,
					const char *function_name)
{
	if (kr_check_nonnegative(stddev, "stddev", function_name) ||
	    kr_check_finite(mean, "mean", function_name))
		return -EINVAL;
	return kr_report_invalid(
		function_name,
		"mean (%g) and stddev (%g) could overflow the result", mean,
		stddev);
}

int keyrand_fill_normal_f32(struct keyrand_rng *rng, float *out, size_t n,
			    float mean, float stddev)
{
	const struct kr_normal_f32_params params = { mean, stddev };

	if (!are_params_valid_f32(mean, stddev, INVERSE_CDF_MAX_MAGNITUDE))
		return report_invalid_params(mean, stddev, __func__);
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 4),
				   kr_get_transforms()->normal_f32, &params);
}

int keyrand_fill_normal_f64(struct keyrand_rng *rng, double *out, size_t n,
			    double mean, double stddev)
{
	const struct kr_normal_f64_params params = { mean, stddev };

	if (!are_params_valid_f64(mean, stddev, BOX_MULLER_MAX_MAGNITUDE))
		return report_invalid_params(mean, stddev, __func__);
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 16),
				   kr_get_transforms()->normal_f64, &params);
}

int keyrand_fill_boxmuller_f32(struct keyrand_rng *rng, float *out, size_t n,
			       float mean, float stddev)
{
	const struct kr_normal_f32_params params = { mean, stddev };

	if (!are_params_valid_f32(mean, stddev, BOX_MULLER_MAX_MAGNITUDE))
		return report_invalid_params(mean, stddev, __func__);
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 16),
				   kr_get_transforms()->boxmuller_f32, &params);
}

/*
 * A single draw handles a precomputed variate itself, and leaves all else to a
 * tail call, so that the common case needs no stack frame.
 */

static __cold double fail_draw(struct keyrand_rng *rng, double mean,
			       double stddev, const char *function_name)
{
	kr_rng_fail_draw(rng,
			 report_invalid_params(mean, stddev, function_name));
	return NAN;
}

static noinline float draw_normal_f32_slow(struct keyrand_rng *rng, float mean,
					   float stddev,
					   const char *function_name)
{
	const struct kr_transforms *transforms = kr_get_transforms();
	float z;

	if (!are_params_valid_f32(mean, stddev, INVERSE_CDF_MAX_MAGNITUDE))
		return (float)fail_draw(rng, mean, stddev, function_name);
	z = (float)kr_draw_variate_slow(rng, &inverse_cdf_variate,
					transforms->normal_f32,
					transforms->single_value->normal_f32,
					function_name);
	return kr_apply_affine_f32(z, mean, stddev);
}

float keyrand_normal_f32(struct keyrand_rng *rng, float mean, float stddev)
{
	if (unlikely(!are_params_valid_f32(mean, stddev,
					   INVERSE_CDF_MAX_MAGNITUDE) ||
		     !kr_lookahead_has_value(rng, &inverse_cdf_variate)))
		return draw_normal_f32_slow(rng, mean, stddev, __func__);
	return kr_apply_affine_f32(
		(float)kr_lookahead_pop(rng, &inverse_cdf_variate), mean,
		stddev);
}

static __always_inline double draw_box_muller(struct keyrand_rng *rng,
					      const char *function_name)
{
	const struct kr_transforms *transforms = kr_get_transforms();

	return kr_draw_variate_slow(rng, &box_muller_variate,
				    transforms->normal_f64,
				    transforms->single_value->normal_f64,
				    function_name);
}

static noinline double draw_normal_f64_slow(struct keyrand_rng *rng,
					    double mean, double stddev,
					    const char *function_name)
{
	if (!are_params_valid_f64(mean, stddev, BOX_MULLER_MAX_MAGNITUDE))
		return fail_draw(rng, mean, stddev, function_name);
	return kr_apply_affine_f64(draw_box_muller(rng, function_name), mean,
				   stddev);
}

double keyrand_normal_f64(struct keyrand_rng *rng, double mean, double stddev)
{
	if (unlikely(!are_params_valid_f64(mean, stddev,
					   BOX_MULLER_MAX_MAGNITUDE) ||
		     !kr_lookahead_has_value(rng, &box_muller_variate)))
		return draw_normal_f64_slow(rng, mean, stddev, __func__);
	return kr_apply_affine_f64(kr_lookahead_pop(rng, &box_muller_variate),
				   mean, stddev);
}

static noinline float draw_boxmuller_f32_slow(struct keyrand_rng *rng,
					      float mean, float stddev,
					      const char *function_name)
{
	if (!are_params_valid_f32(mean, stddev, BOX_MULLER_MAX_MAGNITUDE))
		return (float)fail_draw(rng, mean, stddev, function_name);
	return kr_apply_affine_f32((float)draw_box_muller(rng, function_name),
				   mean, stddev);
}

float keyrand_boxmuller_f32(struct keyrand_rng *rng, float mean, float stddev)
{
	if (unlikely(!are_params_valid_f32(mean, stddev,
					   BOX_MULLER_MAX_MAGNITUDE) ||
		     !kr_lookahead_has_value(rng, &box_muller_variate)))
		return draw_boxmuller_f32_slow(rng, mean, stddev, __func__);
	return kr_apply_affine_f32((float)kr_lookahead_pop(rng,
							   &box_muller_variate),
				   mean, stddev);
}
