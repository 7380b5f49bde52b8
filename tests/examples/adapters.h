/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Shared by test_gsl.c and test_urbg.cpp, which are linked into one program. */
#ifndef ADAPTERS_H
#define ADAPTERS_H

#include <setjmp.h>
#include <stdarg.h>

#include <keyrand/gsl.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

/* cuRAND's first words for seed 42. */
static const uint32_t expected_words[] = { 0x9ceaf053, 0x77f5493b, 0x12bf50ad,
					   0x5742b3d7, 0xfcdb2127, 0x53ba6cfd };

static inline struct keyrand_cursor get_cursor(const struct keyrand_rng *rng)
{
	struct keyrand_cursor cursor;

	assert_int_equal(keyrand_rng_freeze(rng, &cursor), 0);
	return cursor;
}

gsl_rng *alloc_gsl_rng_in_cxx(void);
int run_urbg_tests(void);

#ifdef __cplusplus
}
#endif

#endif /* ADAPTERS_H */
