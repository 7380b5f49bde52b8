// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The standard Gumbel distribution. */
#include "../fill.h"
#include "../lookahead.h"

static const struct kr_variate variate_f32 = {
	.id = KR_GUMBEL_F32,
	.stream_bytes = 4,
	.params = KR_NO_PARAMS,
};

static const struct kr_variate variate_f64 = {
	.id = KR_GUMBEL_F64,
	.stream_bytes = 8,
	.params = KR_NO_PARAMS,
};

int keyrand_fill_gumbel_f32(struct keyrand_rng *rng, float *out, size_t n)
{
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 4),
				   kr_get_transforms()->gumbel_f32,
				   KR_NO_PARAMS);
}

int keyrand_fill_gumbel_f64(struct keyrand_rng *rng, double *out, size_t n)
{
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 8),
				   kr_get_transforms()->gumbel_f64,
				   KR_NO_PARAMS);
}

static noinline float draw_gumbel_f32_slow(struct keyrand_rng *rng,
					   const char *function_name)
{
	const struct kr_transforms *transforms = kr_get_transforms();

	return (float)kr_draw_variate_slow(rng, &variate_f32,
					   transforms->gumbel_f32,
					   transforms->single_value->gumbel_f32,
					   function_name);
}

float keyrand_gumbel_f32(struct keyrand_rng *rng)
{
	if (unlikely(!kr_lookahead_has_value(rng, &variate_f32)))
		return draw_gumbel_f32_slow(rng, __func__);
	return (float)kr_lookahead_pop(rng, &variate_f32);
}

static noinline double draw_gumbel_f64_slow(struct keyrand_rng *rng,
					    const char *function_name)
{
	const struct kr_transforms *transforms = kr_get_transforms();

	return kr_draw_variate_slow(rng, &variate_f64, transforms->gumbel_f64,
				    transforms->single_value->gumbel_f64,
				    function_name);
}

double keyrand_gumbel_f64(struct keyrand_rng *rng)
{
	if (unlikely(!kr_lookahead_has_value(rng, &variate_f64)))
		return draw_gumbel_f64_slow(rng, __func__);
	return kr_lookahead_pop(rng, &variate_f64);
}
