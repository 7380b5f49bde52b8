/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The cumulative distribution functions, P(X <= x), that transforms.def names.
 * The uniform ones are not clamped to [0, 1], so that the goodness-of-fit test
 * detects a sample outside the support.
 */
#ifndef CDF_H
#define CDF_H

#include <math.h>

#include "transforms.h"

static inline double u32_cdf(long double x, const struct parameters *)
{
	return (x + 1) * 0x1p-32L;
}

/* transform_get_value() reads a 64-bit integer as signed. */
static inline double u64_cdf(long double x, const struct parameters *)
{
	return (x + 1) * 0x1p-64L + 0.5L;
}

static inline double below_cdf(long double x, const struct parameters *p)
{
	return (x + 1) / p->count;
}

static inline double range_cdf(long double x, const struct parameters *p)
{
	return (x - p->lo + 1) / ((long double)p->hi - p->lo + 1);
}

static inline double unit_cdf(long double x, const struct parameters *)
{
	return x;
}

/* Each term is halved, because hi - lo can overflow. */
static inline double uniform_cdf(long double x, const struct parameters *p)
{
	return (x / 2 - p->a / 2) / (p->b / 2 - p->a / 2);
}

static inline double normal_cdf(long double x, const struct parameters *p)
{
	return erfc((p->a - x) / p->b / M_SQRT2) / 2;
}

static inline double exponential_cdf(long double x, const struct parameters *p)
{
	return -expm1(-p->a * x);
}

static inline double gumbel_cdf(long double x, const struct parameters *)
{
	return exp(-exp(-x));
}

static inline double bernoulli_cdf(long double x, const struct parameters *p)
{
	return x < 0 ? 0 : x < 1 ? 1 - p->a : 1;
}

#endif /* CDF_H */
