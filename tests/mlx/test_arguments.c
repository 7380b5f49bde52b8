// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A NULL key advances the thread's sequence, unless the call is rejected. */
#include "reference.h"

#define FUNCTION_COUNT 9

static int call_array_function(int function, const struct keyrand_key *key,
			       void *out, size_t n)
{
	static const float logits[] = { 0, 1, 2 };

	switch (function) {
	case 0:
		return keyrand_mlx_bits(key, out, 4 * n);
	case 1:
		return keyrand_mlx_split(key, out, n);
	case 2:
		return keyrand_mlx_bits_array(key, out, n, 4);
	case 3:
		return keyrand_mlx_uniform(key, out, n, KEYRAND_MLX_F16, 0, 1);
	case 4:
		return keyrand_mlx_normal(key, out, n, KEYRAND_MLX_F32, 0, 1);
	case 5:
		return keyrand_mlx_gumbel(key, out, n, KEYRAND_MLX_BF16);
	case 6:
		return keyrand_mlx_bernoulli(key, out, n, 0.5);
	case 7:
		return keyrand_mlx_randint(key, out, n, KEYRAND_MLX_I64, 0, 99);
	default:
		return keyrand_mlx_categorical(key, out, logits, 1, 3, 1, n);
	}
}

TEST(null_key_consumes_exactly_one_key)
{
	keyrand_mlx_seed(3);
	for (int function = 0; function < FUNCTION_COUNT; function++) {
		struct keyrand_key key =
			get_key_after(make_mlx_key(3), 2 * function);
		struct keyrand_key actual[20] = {}, expected[20] = {};

		assert_ok(call_array_function(function, &key, expected, 20));
		assert_ok(call_array_function(function, NULL, actual, 20));
		assert_memory_equal(actual, expected, sizeof(actual));
		/* As in MLX, an empty array also consumes a key. */
		assert_ok(call_array_function(function, NULL, NULL, 0));
	}
}

static void check_invalid_float_arguments(void *out)
{
	const enum keyrand_mlx_type f32 = KEYRAND_MLX_F32,
				    f16 = KEYRAND_MLX_F16;

	assert_invalid(keyrand_mlx_uniform, "type", NULL, out, 1, 0, 0, 1);
	assert_invalid(keyrand_mlx_uniform, "low", NULL, out, 1, f32, NAN, 1);
	assert_invalid(keyrand_mlx_uniform, "low", NULL, out, 1, f32, 2, 1);
	assert_invalid(keyrand_mlx_uniform, "high", NULL, out, 1, f16, 0, 1e5);
	assert_invalid(keyrand_mlx_uniform, "high", NULL, out, 1, f16, -6e4,
		       6e4);
	assert_invalid(keyrand_mlx_uniform, "high", NULL, out, 1, f32, -FLT_MAX,
		       FLT_MAX);
	assert_invalid(keyrand_mlx_normal, "type", NULL, out, 1, 99, 0, 1);
	assert_invalid(keyrand_mlx_normal, "loc", NULL, out, 1, f32, NAN, 1);
	assert_invalid(keyrand_mlx_normal, "scale", NULL, out, 1, f32, 0, NAN);
	assert_invalid(keyrand_mlx_normal, "scale", NULL, out, 1, f16, 0, 2e4);
	assert_invalid(keyrand_mlx_normal, "scale", NULL, out, 1, f32, 0, -1);
	assert_invalid(keyrand_mlx_gumbel, "type", NULL, out, 1,
		       KEYRAND_MLX_I8);
	assert_invalid(keyrand_mlx_bernoulli, "p", NULL, out, 1, NAN);
	assert_invalid(keyrand_mlx_bernoulli, "p", NULL, out, 1, 1.5);
}

static void check_invalid_integer_arguments(void *out)
{
	const enum keyrand_mlx_type i8 = KEYRAND_MLX_I8, u64 = KEYRAND_MLX_U64;

	assert_invalid(keyrand_mlx_bits_array, "width", NULL, out, 1, 3);
	assert_invalid(keyrand_mlx_bits_array, "width", NULL, out, 1, 0);
	assert_invalid(keyrand_mlx_bits_array, "n", NULL, out, SIZE_MAX / 2 + 1,
		       2);
	assert_invalid(keyrand_mlx_split, "n", NULL, out, 1U << 31);
	assert_invalid(keyrand_mlx_randint, "type", NULL, out, 1, 1, 0, 5);
	assert_invalid(keyrand_mlx_randint, "low", NULL, out, 1, i8, 5, 5);
	assert_invalid(keyrand_mlx_randint, "low", NULL, out, 1, i8, -129, 0);
	assert_invalid(keyrand_mlx_randint, "high", NULL, out, 1, i8, 0, 129);
	assert_invalid(keyrand_mlx_randint, "low", NULL, out, 1, u64, -1, 1);
	assert_invalid(keyrand_mlx_randint, "keyrand_range", NULL, out, 1, u64,
		       1700000000, 1700000060);
}

static void check_invalid_logits(void *out)
{
	float invalid_logits[][4] = { { 0, 0, 0, NAN },
				      { 0, 0, 0, INFINITY },
				      { 0, -INFINITY, 0, -INFINITY } };
	size_t sqrt_size_max = (size_t)1 << 4 * sizeof(size_t);

	for (size_t i = 0; i < ARRAY_SIZE(invalid_logits); i++)
		assert_invalid(keyrand_mlx_categorical, "logit|logits", NULL,
			       out, invalid_logits[i], 1, 2, 2, 1);
	assert_invalid(keyrand_mlx_categorical, "logits", NULL, out, NULL, 1, 2,
		       1, 1);
	assert_invalid(keyrand_mlx_categorical, "count", NULL, out,
		       invalid_logits[0], 1, 0, 1, 1);
	assert_invalid(keyrand_mlx_categorical, "outer", NULL, out,
		       invalid_logits[0], sqrt_size_max, 1, sqrt_size_max, 1);
}

TEST(rejected_calls_have_no_effect)
{
	struct keyrand_key philox = random_key(KEYRAND_PHILOX4X32);
	void *out = get_guarded_buffer(64);

	keyrand_mlx_seed(4);
	for (int function = 0; function < FUNCTION_COUNT; function++) {
		assert_int_equal(call_array_function(function, &philox, out, 1),
				 -EINVAL);
		assert_non_null(strstr(keyrand_error(), "threefry2x32"));
		assert_int_equal(call_array_function(function, NULL, NULL, 1),
				 -EINVAL);
		if (SIZE_MAX > UINT32_MAX)
			assert_int_equal(call_array_function(function, NULL,
							     out, 1ULL << 32),
					 -EINVAL);
	}
	check_invalid_float_arguments(out);
	check_invalid_integer_arguments(out);
	check_invalid_logits(out);
	assert_invalid(keyrand_mlx_set_state, "threefry2x32", &philox);
	assert_invalid(keyrand_mlx_set_state, "state", NULL);
	assert_invalid(keyrand_mlx_get_state, "state", NULL);
	assert_invalid(keyrand_mlx_next_key, "key", NULL);
	assert_canary_intact(out, 64);
	assert_keys_equal(draw_next_key(), get_key_after(make_mlx_key(4), 0));
}

int main(void)
{
	const struct CMUnitTest mlx_arguments[] = {
		cmocka_unit_test(null_key_consumes_exactly_one_key),
		cmocka_unit_test(rejected_calls_have_no_effect),
	};

	return cmocka_run_group_tests(mlx_arguments, NULL, NULL);
}
