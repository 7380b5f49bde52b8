// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Uniform floating-point values. keyrand_f32() and keyrand_f64() are inline. */
#include <keyrand/detail/transforms.h>

#include "../fill.h"

int keyrand_fill_f32(struct keyrand_rng *rng, float *out, size_t n)
{
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 4),
				   kr_get_transforms()->unit_f32, KR_NO_PARAMS);
}

int keyrand_fill_f64(struct keyrand_rng *rng, double *out, size_t n)
{
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 8),
				   kr_get_transforms()->unit_f64, KR_NO_PARAMS);
}

static int check_bounds(double lo, double hi, const char *function_name)
{
	if (lo > hi)
		return kr_report_invalid(function_name,
					 "lo (%g) must not exceed hi (%g)", lo,
					 hi);
	if (kr_check_finite(lo, "lo", function_name) ||
	    kr_check_finite(hi, "hi", function_name))
		return -EINVAL;
	return 0;
}

static struct kr_uniform_f32_params make_params_f32(float lo, float hi)
{
	const float post_scale = isinf(hi - lo) ? 2 : 1;

	return (struct kr_uniform_f32_params){
		.offset = lo / post_scale,
		.scale = hi / post_scale - lo / post_scale,
		.post_scale = post_scale,
		.upper_bound = nextafterf(hi, lo),
	};
}

static struct kr_uniform_f64_params make_params_f64(double lo, double hi)
{
	const double post_scale = isinf(hi - lo) ? 2 : 1;

	return (struct kr_uniform_f64_params){
		.offset = lo / post_scale,
		.scale = hi / post_scale - lo / post_scale,
		.post_scale = post_scale,
		.upper_bound = nextafter(hi, lo),
	};
}

int keyrand_fill_uniform_f32(struct keyrand_rng *rng, float *out, size_t n,
			     float lo, float hi)
{
	auto params = make_params_f32(lo, hi);

	if (check_bounds(lo, hi, __func__))
		return -EINVAL;
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 4),
				   kr_get_transforms()->uniform_f32, &params);
}

int keyrand_fill_uniform_f64(struct keyrand_rng *rng, double *out, size_t n,
			     double lo, double hi)
{
	auto params = make_params_f64(lo, hi);

	if (check_bounds(lo, hi, __func__))
		return -EINVAL;
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 8),
				   kr_get_transforms()->uniform_f64, &params);
}

static noinline float draw_uniform_f32_slow(struct keyrand_rng *rng, float lo,
					    float hi, const char *function_name)
{
	auto params = make_params_f32(lo, hi);
	u64 word;

	if (!kr_rng_draw_word(rng, check_bounds(lo, hi, function_name), &word,
			      4, function_name))
		return NAN;
	return kr_to_uniform_f32(word, &params);
}

static noinline double draw_uniform_f64_slow(struct keyrand_rng *rng, double lo,
					     double hi,
					     const char *function_name)
{
	auto params = make_params_f64(lo, hi);
	u64 word;

	if (!kr_rng_draw_word(rng, check_bounds(lo, hi, function_name), &word,
			      8, function_name))
		return NAN;
	return kr_to_uniform_f64(word, &params);
}

/*
 * The single draws first compute lo + (hi - lo) * unit from a cached word. That
 * is the result if it is below hi, which excludes an infinite bound or
 * difference.
 */
float keyrand_uniform_f32(struct keyrand_rng *rng, float lo, float hi)
{
	if (likely(rng->cached_bytes >= 4 && lo < hi)) {
		u32 word = kr_load_le32(kr_cache_peek(rng));
		float x =
			kr_apply_affine_f32(kr_to_unit_f32(word), lo, hi - lo);

		if (likely(x < hi)) {
			kr_cache_consume(rng, 4);
			return x;
		}
	}
	return draw_uniform_f32_slow(rng, lo, hi, __func__);
}

double keyrand_uniform_f64(struct keyrand_rng *rng, double lo, double hi)
{
	if (likely(rng->cached_bytes >= 8 && lo < hi)) {
		u64 word = kr_rotate_left64(kr_load_le64(kr_cache_peek(rng)),
					    rng->u64_rotate_bits);
		double x =
			kr_apply_affine_f64(kr_to_unit_f64(word), lo, hi - lo);

		if (likely(x < hi)) {
			kr_cache_consume(rng, 8);
			return x;
		}
	}
	return draw_uniform_f64_slow(rng, lo, hi, __func__);
}
