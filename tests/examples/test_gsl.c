// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tests <keyrand/gsl.h> with each of GSL's operations on a generator. */
#include <errno.h>
#include <string.h>

#include <gsl/gsl_randist.h>

#include "adapters.h"

static void gsl_wrapper_shares_the_rng_position(void **)
{
	uint64_t pair = (uint64_t)expected_words[2] << 32 | expected_words[3];
	struct keyrand_rng rng;
	gsl_rng wrapper = keyrand_gsl_borrow(&rng);

	keyrand_rng_seed(&rng, 42);
	assert_int_equal(gsl_rng_get(&wrapper), expected_words[0]);
	assert_int_equal(keyrand_u32(&rng), expected_words[1]);
	assert_true(gsl_rng_uniform(&wrapper) == (pair >> 11) * 0x1p-53);
	assert_int_equal(get_cursor(&rng).position, 16);
	assert_int_equal(gsl_rng_min(&wrapper), 0);
	assert_int_equal(gsl_rng_max(&wrapper), 0xffffffff);
}

static void gsl_alloc_and_set_seed(void **)
{
	gsl_rng *allocated = gsl_rng_alloc(&keyrand_gsl_type);

	/* cuRAND's first word for seed 0, which is GSL's default. */
	assert_int_equal(gsl_rng_get(allocated), 0x6627e8d5);
	gsl_rng_set(allocated, 42);
	assert_int_equal(gsl_rng_get(allocated), expected_words[0]);
	assert_int_equal(get_cursor(gsl_rng_state(allocated)).position, 4);
	gsl_rng_free(allocated);
}

static void gsl_copies_are_independent(void **)
{
	struct keyrand_rng rng;
	gsl_rng wrapper = keyrand_gsl_borrow(&rng);
	gsl_rng *copies[3];
	FILE *file = tmpfile();

	keyrand_rng_seed(&rng, 42);
	keyrand_u32(&rng);
	copies[0] = gsl_rng_clone(&wrapper);
	copies[1] = alloc_gsl_rng_in_cxx();
	assert_int_equal(gsl_rng_memcpy(copies[1], &wrapper), 0);
	copies[2] = gsl_rng_alloc(&keyrand_gsl_type);
	assert_int_equal(gsl_rng_fwrite(file, &wrapper), 0);
	assert_int_equal(fseek(file, 0, SEEK_SET), 0);
	assert_int_equal(gsl_rng_fread(file, copies[2]), 0);
	fclose(file);

	for (int i = 0; i < 3; i++) {
		assert_int_equal(gsl_rng_get(copies[i]), expected_words[1]);
		assert_int_equal(gsl_rng_get(copies[i]), expected_words[2]);
		gsl_rng_free(copies[i]);
	}
	assert_int_equal(keyrand_u32(&rng), expected_words[1]);
}

static jmp_buf error_jump;

static void handle_gsl_error(const char *reason, const char *, int, int error)
{
	assert_non_null(strstr(reason, "keyrand_f64"));
	assert_int_equal(error, GSL_EFAILED);
	longjmp(error_jump, 1);
}

static void gsl_reports_the_end_of_the_stream(void **)
{
	static struct keyrand_rng rng;
	gsl_rng wrapper = keyrand_gsl_borrow(&rng);

	keyrand_rng_seed(&rng, 42);
	keyrand_rng_keep_going(&rng);
	keyrand_rng_seek(&rng, KEYRAND_STREAM_BYTES - 4);
	gsl_set_error_handler(handle_gsl_error);
	if (!setjmp(error_jump))
		fail_msg("drew %g", gsl_ran_gaussian(&wrapper, 1));
	gsl_set_error_handler(NULL);
	assert_int_equal(keyrand_rng_error(&rng), -ENODATA);
}

int main(void)
{
	static const struct CMUnitTest gsl[] = {
		cmocka_unit_test(gsl_wrapper_shares_the_rng_position),
		cmocka_unit_test(gsl_alloc_and_set_seed),
		cmocka_unit_test(gsl_copies_are_independent),
		cmocka_unit_test(gsl_reports_the_end_of_the_stream),
	};
	int failures = cmocka_run_group_tests(gsl, NULL, NULL);

	return failures + run_urbg_tests();
}
