// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand_mlx_categorical() is the argmax of the logits plus Gumbel noise. */
#include "reference.h"

#define N_MAX 20000

/* Ordinary logits, many of -infinity, or logits so large that scores tie. */
static void make_logits(float *logits, size_t outer, size_t count, size_t inner)
{
	size_t pattern = random_below(3);

	for (size_t i = 0; i < outer * count * inner; i++) {
		logits[i] = pattern == 2 ? 0x1p26f : 4 * random_unit();
		if (pattern && random_below(2))
			logits[i] = -INFINITY;
	}
	for (size_t i = 0; i < outer * inner; i++)
		logits[(i / inner * count + random_below(count)) * inner +
		       i % inner] = 1;
}

/* The reference computes the whole Gumbel noise array, as MLX does. */
static void check_shape(size_t outer, size_t count, size_t inner,
			size_t samples)
{
	struct keyrand_key key = make_mlx_key(random_u64());
	size_t columns = inner * samples, n = outer * columns;
	float *logits = test_malloc(sizeof(float) * outer * count * inner);
	float *scores = test_malloc(sizeof(float) * n * count);

	make_logits(logits, outer, count, inner);
	assert_ok(keyrand_mlx_gumbel(&key, scores, n * count, KEYRAND_MLX_F32));
	for (size_t i = 0; i < n * count; i++)
		scores[i] += logits[i / samples];

	for (size_t b = 0; select_backend(b); b++) {
		uint32_t *out = get_guarded_buffer(n * sizeof(*out));

		assert_ok(keyrand_mlx_categorical(&key, out, logits, outer,
						  count, inner, samples));
		for (size_t i = 0; i < n; i++) {
			float *s = scores + i / columns * count * columns +
				   i % columns;
			size_t argmax = 0;

			for (size_t k = 1; k < count; k++)
				if (s[k * columns] > s[argmax * columns])
					argmax = k;
			assert_that(out[i] == argmax,
				    "[%zu][%zu][%zu][%zu] at %zu", outer, count,
				    inner, samples, i);
		}
	}
	test_free(scores);
	test_free(logits);
}

TEST(categorical_matches_argmax_for_all_shapes)
{
	static const size_t sizes[] = { 1, 2, 3, 16, 17, 100, 1025, 5001 };

	for (size_t i = 0; i < 8 * 8 * 8 * 8; i++) {
		size_t a = sizes[i % 8], b = sizes[i / 8 % 8];
		size_t c = sizes[i / 64 % 8], d = sizes[i / 512];

		if ((uint64_t)a * b * c * d < 31000)
			check_shape(a, b, c, d);
	}
	/* Sizes on both sides of the chunk size and of the short-row limit. */
	for (size_t size = 447; size <= 449; size++) {
		check_shape(3, size, 1, 1);
		check_shape(3, 4 * size, 1, 1);
		check_shape(2, 3, size, 1);
		check_shape(2, 3, 1, size);
	}
	check_shape(3, 50001, 1, 1);
	check_shape(0, 5, 2, 2);
	check_shape(2, 5, 0, 2);
	check_shape(2, 5, 2, 0);
}

/* The logits cancel the noise, so that no score can be skipped. */
TEST(categorical_resolves_near_ties)
{
	static float noise[N_MAX], logits[N_MAX];

	for (size_t trial = 0; trial < 600; trial++) {
		struct keyrand_key key = make_mlx_key(random_u64());
		size_t count = 1 + random_below(N_MAX >> random_below(10));
		size_t expected = random_below(count);
		uint32_t index;

		assert_ok(keyrand_mlx_gumbel(&key, noise, count,
					     KEYRAND_MLX_F32));
		for (size_t k = 0; k < count; k++) {
			logits[k] = -noise[k];
			if (trial % 3 == 1 ?
				    noise[k] > noise[expected] :
				    trial % 3 && noise[k] < noise[expected])
				expected = k;
		}
		logits[expected] = nextafterf(logits[expected], INFINITY);
		for (size_t b = 0; select_backend(b); b++) {
			assert_ok(keyrand_mlx_categorical(&key, &index, logits,
							  1, count, 1, 1));
			assert_int_equal(index, expected);
		}
	}
}

TEST(categorical_never_selects_an_impossible_outcome)
{
	struct keyrand_key key = make_mlx_key(ZERO_WORD_KEY);
	uint32_t index;

	assert_true(!reference_word(key, 2, 0) || !reference_word(key, 2, 1));
	for (size_t trial = 0; select_backend(trial / 4); trial++) {
		float logits[] = { -INFINITY, -INFINITY };

		logits[trial % 2] = trial & 2 ? -FLT_MAX : 0;
		assert_ok(keyrand_mlx_categorical(&key, &index, logits, 1, 2, 1,
						  1));
		assert_int_equal(index, trial % 2);
	}
}

int main(void)
{
	const struct CMUnitTest mlx_categorical[] = {
		cmocka_unit_test(categorical_matches_argmax_for_all_shapes),
		cmocka_unit_test(categorical_resolves_near_ties),
		cmocka_unit_test(
			categorical_never_selects_an_impossible_outcome),
	};

	return cmocka_run_group_tests(mlx_categorical, NULL, NULL);
}
