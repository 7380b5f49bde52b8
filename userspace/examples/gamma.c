// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Uses an rng with GSL, for a distribution that keyrand lacks. GSL consumes a
 * variable number of bytes, and the rng tracks the position. A second rng,
 * restored from its cursor, therefore generates the same samples.
 *
 *	cc gamma.c -o gamma $(pkg-config --cflags --libs keyrand gsl)
 *	./gamma
 */
#include <err.h>
#include <stdio.h>

#include <gsl/gsl_randist.h>
#include <keyrand/gsl.h>

#define SAMPLE_COUNT 100000

static void print_mean(const char *label, struct keyrand_rng *rng)
{
	gsl_rng wrapper = keyrand_gsl_borrow(rng);
	double sum = 0;

	for (int i = 0; i < SAMPLE_COUNT; i++)
		sum += gsl_ran_gamma(&wrapper, 2.5, 2);
	printf("%s %.17g\n", label, sum / SAMPLE_COUNT);
}

int main(void)
{
	struct keyrand_rng rng, restored = { 0 };
	struct keyrand_cursor cursor;

	if (keyrand_rng_seed(&rng, 42))
		errx(1, "%s", keyrand_error());
	print_mean("first", &rng);

	if (keyrand_rng_freeze(&rng, &cursor) ||
	    keyrand_rng_restore(&restored, &cursor))
		errx(1, "%s", keyrand_error());
	print_mean("second", &rng);
	print_mean("restored", &restored);
	return 0;
}
