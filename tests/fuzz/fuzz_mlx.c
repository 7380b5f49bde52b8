// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * For any arguments, an MLX function either fails without writing its output, or
 * writes valid samples that are the same on every backend.
 */
#include "../library/vector.h"
#include "fuzz.h"

struct test_case {
	uint8_t function, backend, type, outer, count, inner, samples;
	float a, b;
	int64_t lo, hi;
	uint64_t seed;
};

enum mlx_function {
	UNIFORM,
	NORMAL,
	GUMBEL,
	BERNOULLI,
	RANDINT,
	CATEGORICAL,
	FUNCTION_COUNT
};

static size_t get_element_size(const struct test_case *test)
{
	static const uint8_t sizes[16] = { 0, 4, 2, 2, 1, 1, 2, 2, 4, 4, 8, 8 };

	if (test->function == BERNOULLI)
		return sizeof(bool);
	return test->function == CATEGORICAL ? sizeof(uint32_t) :
					       sizes[test->type];
}

static int call_function(const struct test_case *test, const float *logits,
			 void *out, size_t n)
{
	struct keyrand_key key;

	keyrand_mlx_key(&key, test->seed);
	switch (test->function) {
	case UNIFORM:
		return keyrand_mlx_uniform(&key, out, n, test->type, test->a,
					   test->b);
	case NORMAL:
		return keyrand_mlx_normal(&key, out, n, test->type, test->a,
					  test->b);
	case GUMBEL:
		return keyrand_mlx_gumbel(&key, out, n, test->type);
	case BERNOULLI:
		return keyrand_mlx_bernoulli(&key, out, n, test->a);
	case RANDINT:
		return keyrand_mlx_randint(&key, out, n, test->type, test->lo,
					   test->hi);
	default:
		return keyrand_mlx_categorical(&key, out, logits, test->outer,
					       test->count, test->inner,
					       test->samples);
	}
}

static void check_sample(const struct test_case *test, const float *logits,
			 uint64_t x, size_t i)
{
	static const uint32_t exponent_masks[] = { 0, 0x7f800000, 0x7c00,
						   0x7f80 };
	uint64_t mask = UINT64_MAX >> (64 - 8 * get_element_size(test));

	if (test->function == CATEGORICAL) {
		size_t column = i / test->samples,
		       row = column / test->inner * test->count;

		assert(x < test->count);
		assert(isfinite(
			logits[(row + x) * test->inner + column % test->inner]));
	} else if (test->function == RANDINT) {
		assert(((x - test->lo) & mask) < (uint64_t)test->hi - test->lo);
	} else if (test->function == BERNOULLI) {
		assert(x <= 1);
	} else {
		assert(test->type < ARRAY_SIZE(exponent_masks) &&
		       (~x & exponent_masks[test->type]));
	}
}

int fuzz_one_input(const uint8_t *data, size_t size)
{
	struct fuzz_input input = { data, size };
	uint8_t *actual, *expected;
	struct test_case test;
	float *logits;
	size_t n, len;

	consume_bytes(&input, &test, sizeof(test));
	test.function %= FUNCTION_COUNT;
	test.type %= 16;
	test.outer %= 4;
	test.count %= 40;
	test.inner %= 20;
	test.samples %= 20;
	n = test.outer * test.inner * test.samples;
	len = n * get_element_size(&test);
	logits = consume_array(&input, sizeof(float) * test.outer * test.count *
					       test.inner);
	actual = calloc(1, len + !len);
	expected = calloc(1, len + !len);

	select_backend(test.backend % 4);
	if (!call_function(&test, logits, actual, n)) {
		keyrand_backend_select("scalar");
		assert(!call_function(&test, logits, expected, n));
		for (size_t i = 0; i < n; i++)
			check_sample(&test, logits,
				     get_element(actual, i,
						 get_element_size(&test)),
				     i);
	}
	assert(!memcmp(actual, expected, len));
	free(expected);
	free(actual);
	free(logits);
	return 0;
}
