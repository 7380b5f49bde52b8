// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: test_accuracy [full]
 * Compares the transforms with long double references, and prints the maximum
 * errors. A full run covers every input of the transforms that consume 4 bytes,
 * and 2^25 inputs of the others.
 */
#include "mock.h"

#define BLOCK_WORDS 4096

static bool is_full_run;

struct max_error {
	double error;
	uint64_t word;
};

static void record_error(struct max_error *max_error, double error,
			 uint64_t word)
{
	if (error > max_error->error || isnan(error))
		*max_error =
			(struct max_error){ isnan(error) ? INFINITY : error,
					    word };
}

static void report_max_error(const char *name, struct max_error max_error,
			     const char *unit, double limit)
{
	printf("# %s: maximum error %.3f %s, at word %#llx\n", name,
	       max_error.error, unit, (unsigned long long)max_error.word);
	assert_true(max_error.error <= limit);
}

static long double normal_pdf(long double z)
{
	return expl(-z * z / 2) / sqrtl(2 * M_PIl);
}

/*
 * Inverts the normal CDF by Newton's method on the logarithm of the tail
 * probability, which is concave. z is the initial estimate.
 */
static long double reference_normal(uint32_t word, long double z)
{
	long double p = (2.0L * word + 1) * 0x1p-33L, step;

	do {
		long double tail = erfcl(z / M_SQRT2l) / 2;

		step = logl(tail / p) * tail / normal_pdf(z);
		z += step;
	} while (fabsl(step) > 1e-9L);
	return z;
}

/*
 * Outside the far tail, a cubic Taylor polynomial about the centre of a block
 * is within 2^-32 of the exact value. It is fast enough to cover all 2^32 words
 * in seconds.
 */
static void compute_reference_normals(uint32_t first, double *out)
{
	static long double z;
	double centre, slope;

	for (int i = 0; first < 64 * BLOCK_WORDS && i < BLOCK_WORDS; i++) {
		z = reference_normal(first + i, z);
		out[i] = z;
	}
	if (first < 64 * BLOCK_WORDS)
		return;
	z = reference_normal(first + BLOCK_WORDS / 2, z);
	centre = z;
	slope = -0x1p-32L / normal_pdf(z);
	for (int i = 0; i < BLOCK_WORDS; i++) {
		double d = (i - 0.5 * BLOCK_WORDS) * slope;
		double cubic = (1 + 2 * centre * centre) / 6;

		out[i] = centre + d * (1 + d * (centre / 2 + d * cubic));
	}
}

static void measure_normal_block(uint32_t first, struct max_error *max_error)
{
	static uint32_t words[2 * BLOCK_WORDS];
	static float actual[2 * BLOCK_WORDS];
	static double expected[BLOCK_WORDS];

	compute_reference_normals(first, expected);
	for (uint32_t i = 0; i < BLOCK_WORDS; i++) {
		words[i] = first + i;
		words[BLOCK_WORDS + i] = words[i] | 1U << 31;
	}
	for (size_t b = 0; select_backend(b); b++) {
		struct keyrand_rng rng =
			mock_attach_words(words, sizeof(words));
		bool is_symmetric = true;

		/* The software fma() is too slow for a full run. */
		if (is_full_run && b && !strcmp(keyrand_backend(), "scalar"))
			continue;
		assert_ok(keyrand_fill_normal_f32(&rng, actual, 2 * BLOCK_WORDS,
						  0, 1));
		for (size_t i = 0; i < BLOCK_WORDS; i++) {
			double scale = expected[i] > 1 ? expected[i] : 1;

			record_error(max_error,
				     fabs(actual[i] - expected[i]) * 0x1p21 /
					     scale,
				     words[i]);
			is_symmetric &= actual[i] >= 0 &&
					actual[BLOCK_WORDS + i] == -actual[i];
		}
		assert_that(is_symmetric, "wrong sign in the block at %#x",
			    first);
	}
}

TEST(normal_f32_accuracy)
{
	const uint32_t block_count = (1U << 31) / BLOCK_WORDS;
	struct max_error max_error = {};

	for (uint32_t i = 0; i < block_count - 1;
	     i += is_full_run ? 1 : 1 + i / 16)
		measure_normal_block(i * BLOCK_WORDS, &max_error);
	measure_normal_block((block_count - 1) * BLOCK_WORDS, &max_error);
	report_max_error("normal_f32", max_error, "x 2^-21 max(1, |z|)", 1);
}

TEST(reference_normal_is_accurate)
{
	static double approximations[BLOCK_WORDS];

	/* The tabulated upper quartile, corrected for the 2^-33 bin offset. */
	assert_true(fabsl(reference_normal((1U << 30) - 1, 0) -
			  0.6744897501960817L -
			  0x1p-33L / 0.3177765726841070L) < 1e-15);
	compute_reference_normals(64 * BLOCK_WORDS, approximations);
	assert_true(fabsl(approximations[0] -
			  reference_normal(64 * BLOCK_WORDS, 0)) < 0x1p-32);
}

static long double to_open_unit(const struct transform *t, const void *words,
				size_t i)
{
	if (t->stream_bytes == 4)
		return (2.0L * (get_element(words, i, 4) >> 9) + 1) * 0x1p-24L;
	return (2.0L * (get_element(words, i, 8) >> 12) + 1) * 0x1p-53L;
}

static long double reference_exponential(const struct transform *t,
					 const void *words, size_t i)
{
	return -logl(to_open_unit(t, words, i)) / t->params.a;
}

static long double reference_gumbel(const struct transform *t,
				    const void *words, size_t i)
{
	return -logl(-logl(to_open_unit(t, words, i)));
}

/* The cosine is computed as a sine, which is exact at the zeros. */
static long double reference_box_muller(const struct transform *,
					const void *words, size_t i)
{
	long double radius_uniform =
		(get_element(words, 2 * i, 8) >> 11) * 0x1p-53L;
	long double angle_uniform =
		(get_element(words, 2 * i + 1, 8) >> 11) * 0x1p-53L;

	return sqrtl(-2 * log1pl(-radius_uniform)) *
	       sinl(2 * M_PIl * (fabsl(angle_uniform - 0.5L) - 0.25L));
}

/* Returns a random word, or one at any distance from a multiple of 2^62. */
static uint64_t random_edge_word(void)
{
	uint64_t offset = random_u64() >> random_below(64);

	if (random_below(2))
		return random_u64();
	return (random_below(4) << 62) + (random_below(2) ? offset : ~offset);
}

/* Errors are in ulps of max(|reference value|, min_magnitude). */
static void
measure_transform(const char *name, double a, double min_magnitude,
		  double limit,
		  long double (*reference)(const struct transform *t,
					   const void *words, size_t i))
{
	static uint64_t words[2 * BLOCK_WORDS], actual[BLOCK_WORDS],
		other_backend[BLOCK_WORDS];
	struct transform t = *get_transform_by_label(name);
	size_t block_count = !is_full_run	 ? 32 :
			     t.stream_bytes == 4 ? 2048 :
						   8192;
	int digits = t.value_size == 4 ? FLT_MANT_DIG : DBL_MANT_DIG;
	struct max_error max_error = {};
	char label[64];

	t.params = (struct parameters){ .a = a, .b = 1 };
	for (size_t block = 0; block < block_count; block++) {
		for (size_t i = 0; i < 2 * BLOCK_WORDS; i++)
			words[i] = random_edge_word();
		for (size_t i = 0;
		     is_full_run && t.stream_bytes == 4 && i < BLOCK_WORDS; i++)
			set_element(words, i, 4,
				    (block * BLOCK_WORDS + i) << 9);
		for (size_t b = 0; select_backend(b); b++) {
			struct keyrand_rng rng =
				mock_attach_words(words, sizeof(words));

			assert_ok(transform_fill(&t, &rng,
						 b ? other_backend : actual, 0,
						 BLOCK_WORDS));
			assert_true(!b || !memcmp(actual, other_backend,
						  BLOCK_WORDS * t.value_size));
		}
		for (size_t i = 0; i < BLOCK_WORDS; i++) {
			long double expected = reference(&t, words, i);
			long double error =
				transform_get_value(&t, actual, i) - expected;
			int exponent =
				ilogbl(fmaxl(fabsl(expected), min_magnitude));

			record_error(
				&max_error,
				fabsl(ldexpl(error, digits - 1 - exponent)),
				get_element(words,
					    i * (t.stream_bytes == 16 ? 2 : 1),
					    t.stream_bytes == 4 ? 4 : 8));
		}
	}
	snprintf(label, sizeof(label), a ? "%s, rate %g" : "%s", name, a);
	report_max_error(label, max_error,
			 min_magnitude == 1 ? "ulp of max(1, |x|)" : "ulp",
			 limit);
}

TEST(exponential_accuracy)
{
	measure_transform("exponential_f32", 1, FLT_MIN, 2,
			  reference_exponential);
	measure_transform("exponential_f32", 1.75, FLT_MIN, 4,
			  reference_exponential);
	measure_transform("exponential_f64", 1, DBL_MIN, 2,
			  reference_exponential);
	measure_transform("exponential_f64", 1.75, DBL_MIN, 4,
			  reference_exponential);
}

TEST(gumbel_accuracy)
{
	measure_transform("gumbel_f32", 0, 1, 3, reference_gumbel);
	measure_transform("gumbel_f64", 0, 1, 3, reference_gumbel);
}

TEST(box_muller_accuracy)
{
	measure_transform("normal_f64", 0, DBL_MIN, 5, reference_box_muller);
	measure_transform("boxmuller_f32", 0, FLT_MIN, 0.501,
			  reference_box_muller);
}

TEST(sigmoid_accuracy)
{
	struct max_error max_error = {};

	for (size_t i = 0; i < (is_full_run ? 1 << 25 : 1 << 17); i++) {
		double logit = ldexp(1400 * random_unit() - 700,
				     -(int)random_below(16));
		long double expected = 1 / (1 + expl(-logit));
		long double error = keyrand_sigmoid(logit) - expected;

		record_error(&max_error,
			     fabsl(ldexpl(error,
					  DBL_MANT_DIG - 1 - ilogbl(expected))),
			     get_element(&logit, 0, 8));
	}
	report_max_error("sigmoid", max_error, "ulp", 4);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest accuracy[] = {
		cmocka_unit_test(reference_normal_is_accurate),
		cmocka_unit_test(normal_f32_accuracy),
		cmocka_unit_test(exponential_accuracy),
		cmocka_unit_test(gumbel_accuracy),
		cmocka_unit_test(box_muller_accuracy),
		cmocka_unit_test(sigmoid_accuracy),
	};

	is_full_run = argc > 1 && !strcmp(argv[1], "full");
	return cmocka_run_group_tests(accuracy, NULL, NULL);
}
