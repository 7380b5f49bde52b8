// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tests <keyrand/urbg.hpp> with the standard library's distributions. */
#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include <keyrand/urbg.hpp>

#include "adapters.h"

static_assert(keyrand::urbg::min() == 0 && keyrand::urbg::max() == UINT64_MAX);
static_assert(keyrand::urbg32::max() == UINT32_MAX);

gsl_rng *alloc_gsl_rng_in_cxx(void)
{
	return gsl_rng_alloc(&keyrand_gsl_type);
}

static void urbg_copies_share_the_rng_position(void **)
{
	keyrand_rng rng;
	keyrand::urbg32 urbg32(rng), copy = urbg32;
	keyrand::urbg urbg64(rng);

	keyrand_rng_seed(&rng, 42);
	assert_int_equal(urbg32(), expected_words[0]);
	assert_int_equal(copy(), expected_words[1]);
	assert_int_equal(urbg64(),
			 uint64_t(expected_words[2]) << 32 | expected_words[3]);
	assert_int_equal(keyrand_u32(&rng), expected_words[4]);
	assert_int_equal(urbg32(), expected_words[5]);
	assert_int_equal(get_cursor(&rng).position, 24);
}

static std::vector<int> generate_samples(keyrand_rng &rng)
{
	keyrand::urbg bits(rng);
	std::vector<int> values(100);

	std::iota(values.begin(), values.end(), 0);
	std::shuffle(values.begin(), values.end(), keyrand::urbg(rng));
	values.push_back(std::poisson_distribution<int>(1000)(bits));
	return values;
}

static void urbg_resumes_from_a_cursor(void **)
{
	keyrand_rng rng, restored = {};

	keyrand_rng_seed(&rng, 42);
	auto first = generate_samples(rng);
	auto cursor = get_cursor(&rng);
	auto second = generate_samples(rng);

	keyrand_rng_restore(&restored, &cursor);
	assert_true(second != first);
	assert_true(second == generate_samples(restored));
}

static void urbg_throws_at_the_end_of_the_stream(void **)
{
	keyrand_rng rng;
	keyrand::urbg bits(rng);
	int error = 0;

	keyrand_rng_seed(&rng, 42);
	keyrand_rng_keep_going(&rng);
	keyrand_rng_seek(&rng, KEYRAND_STREAM_BYTES - 4);
	try {
		std::normal_distribution<double>()(bits);
	} catch (const std::system_error &exception) {
		error = exception.code().value();
	}
	assert_int_equal(error, ENODATA);
}

int run_urbg_tests(void)
{
	static const CMUnitTest urbg[] = {
		cmocka_unit_test(urbg_copies_share_the_rng_position),
		cmocka_unit_test(urbg_resumes_from_a_cursor),
		cmocka_unit_test(urbg_throws_at_the_end_of_the_stream),
	};

	return cmocka_run_group_tests(urbg, NULL, NULL);
}
