/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Adapts an rng to the GNU Scientific Library. See keyrand_adapters(3).
 *
 *	gsl_rng generator = keyrand_gsl_borrow(&rng);
 *	double x = gsl_ran_gamma(&generator, 2.5, 1);
 *
 * The generator's state is a whole struct keyrand_rng, not a pointer to one,
 * because GSL clones, copies and saves a generator by copying those bytes.
 */
#ifndef KEYRAND_GSL_H
#define KEYRAND_GSL_H

#include <stdlib.h>

#include <gsl/gsl_errno.h>
#include <gsl/gsl_rng.h>
#include <keyrand.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Private. After keyrand_rng_keep_going() a failed draw returns, but GSL's
 * samplers cannot fail, and some would reject its value forever.
 */
static inline void keyrand_gsl_check(void *rng)
{
	if (!keyrand_rng_error((struct keyrand_rng *)rng))
		return;
	gsl_error(keyrand_error(), __FILE__, __LINE__, GSL_EFAILED);
	abort();
}

static inline void keyrand_gsl_set(void *rng, unsigned long seed)
{
	if (keyrand_rng_seed((struct keyrand_rng *)rng, seed))
		keyrand_gsl_check(rng);
}

static inline unsigned long keyrand_gsl_get(void *rng)
{
	uint32_t word = keyrand_u32((struct keyrand_rng *)rng);

	if (word == 0)
		keyrand_gsl_check(rng);
	return word;
}

static inline double keyrand_gsl_get_double(void *rng)
{
	double unit = keyrand_f64((struct keyrand_rng *)rng);

	if (!(unit >= 0))
		keyrand_gsl_check(rng);
	return unit;
}

/*
 * For gsl_rng_alloc(). It is weak so that a program has one, whichever files
 * include this: gsl_rng_memcpy() compares types by their addresses.
 */
extern const gsl_rng_type keyrand_gsl_type __attribute__((weak));
const gsl_rng_type keyrand_gsl_type = {
	"keyrand",
	UINT32_MAX,
	0,
	sizeof(struct keyrand_rng),
	keyrand_gsl_set,
	keyrand_gsl_get,
	keyrand_gsl_get_double,
};

/* A generator that draws from the caller's rng. Never gsl_rng_free() it. */
static inline gsl_rng keyrand_gsl_borrow(struct keyrand_rng *rng)
{
	gsl_rng generator = { &keyrand_gsl_type, rng };

	return generator;
}

#ifdef __cplusplus
}
#endif

#endif /* KEYRAND_GSL_H */
