// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Every categorical function returns the same index for the same word,
 * including the words at which the outcome changes. That index matches prefix
 * sums computed in long double.
 */
#include <sys/param.h>

#include "mock.h"

#define COUNT_MAX 70001
#define BOUNDARY_COUNT 12
#define WORD_COUNT (2 * BOUNDARY_COUNT + 10)

static double values[COUNT_MAX];
static long double weights[COUNT_MAX], prefix_sums[COUNT_MAX + 1];

/* How far a uniform variate may lie outside its outcome's CDF interval. */
#define WEIGHT_TOLERANCE 0x1p-44
#define LOGIT_TOLERANCE 0x1p-22

static void compute_prefix_sums(struct keyrand_row row)
{
	long double max_value = -INFINITY;

	for (size_t i = 0; i < row.count; i++)
		max_value = fmaxl(max_value, values[i]);
	for (size_t i = 0; i < row.count; i++) {
		weights[i] = values[i];
		if (row.is_logits)
			weights[i] =
				expl((values[i] - max_value) / row.temperature);
		prefix_sums[i + 1] = prefix_sums[i] + weights[i];
	}
}

static void assert_matches_cdf(struct keyrand_row row, uint64_t word,
			       int64_t index)
{
	double tolerance = row.is_logits ? LOGIT_TOLERANCE : WEIGHT_TOLERANCE;
	long double total = prefix_sums[row.count], u = (word >> 11) * 0x1p-53;

	assert_true(index >= 0 && (size_t)index < row.count);
	assert_that(
		weights[index] > 0 &&
			u >= prefix_sums[index] / total - tolerance &&
			u < prefix_sums[index + 1] / total + tolerance,
		"u = %La selected %lld of %zu, whose interval is [%La, %La)", u,
		(long long)index, row.count, prefix_sums[index] / total,
		prefix_sums[index + 1] / total);
}

static int64_t sample_table(const struct keyrand_table *table, uint64_t word)
{
	struct keyrand_rng rng = mock_attach_words(&word, sizeof(word));

	return keyrand_categorical_table(&rng, table);
}

/* Selects extreme words, random words and both sides of outcome boundaries. */
static void select_test_words(const struct keyrand_table *table, size_t count,
			      uint64_t *words)
{
	for (size_t i = 0; i < WORD_COUNT; i++)
		words[i] = i < 2 ? -(uint64_t)i : random_u64();
	for (size_t boundary = 0; boundary < BOUNDARY_COUNT; boundary++) {
		int64_t index = boundary % 2 ?
					(int64_t)random_below(count) :
					sample_table(table, random_u64());
		uint64_t last = 0;

		for (int bit = 63; bit >= 11; bit--)
			if (sample_table(table, last | 1ULL << bit) < index)
				last |= 1ULL << bit;
		words[2 + 2 * boundary] = last | 0x7ff;
		words[3 + 2 * boundary] = last + 0x800;
	}
}

static void assert_all_functions_return(struct keyrand_row row,
					const uint64_t *words,
					const int64_t *expected)
{
	struct keyrand_rng rng =
		mock_attach_words(words, WORD_COUNT * sizeof(*words));
	size_t size = WORD_COUNT * sizeof(*expected);
	static int64_t actual[64 * WORD_COUNT];
	struct keyrand_table *table;

	assert_ok(keyrand_table_new(&table, row));
	for (size_t i = 0; i < WORD_COUNT; i++)
		assert_int_equal(keyrand_categorical(&rng, row), expected[i]);
	assert_ok(keyrand_fill_categorical_table(&rng, actual, WORD_COUNT,
						 table));
	assert_memory_equal(actual, expected, size);
	for (size_t i = 0; i < WORD_COUNT; i += 2) {
		assert_ok(keyrand_fill_categorical(&rng, actual + i, 1, row));
		assert_ok(keyrand_fill_categorical_rows(&rng, actual + i + 1, 1,
							row));
	}
	assert_memory_equal(actual, expected, size);
	assert_ok(keyrand_fill_categorical(&rng, actual, ARRAY_SIZE(actual),
					   row));
	for (size_t i = 0; i < ARRAY_SIZE(actual); i += WORD_COUNT)
		assert_memory_equal(actual + i, expected, size);
	keyrand_table_free(table);
}

static bool copy_as_floats(float *floats, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		floats[i] = values[i];
		if (floats[i] != values[i])
			return false;
	}
	return true;
}

/*
 * Checks the first count values: as weights if temperature is 0, else as
 * logits.
 */
static void check_row(size_t count, double temperature)
{
	struct keyrand_row row =
		temperature ? keyrand_logits_f64(values, count, temperature) :
			      keyrand_weights_f64(values, count);
	struct keyrand_table *table;
	uint64_t words[WORD_COUNT];
	int64_t expected[WORD_COUNT];

	compute_prefix_sums(row);
	assert_ok(keyrand_table_new(&table, row));
	select_test_words(table, count, words);
	for (size_t i = 0; i < WORD_COUNT; i++) {
		expected[i] = sample_table(table, words[i]);
		assert_matches_cdf(row, words[i], expected[i]);
	}
	keyrand_table_free(table);

	for (size_t b = 0; select_backend(b); b++) {
		float *floats;

		row.values = memcpy(get_guarded_buffer(8 * count), values,
				    8 * count);
		assert_all_functions_return(row, words, expected);
		floats = get_guarded_buffer(4 * count);
		if (copy_as_floats(floats, count))
			assert_all_functions_return(
				temperature ?
					keyrand_logits_f32(floats, count,
							   temperature) :
					keyrand_weights_f32(floats, count),
				words, expected);
	}
}

enum pattern {
	ALL_EQUAL,
	SPARSE,
	ONE_HOT,
	WIDE_RANGE,
	BELOW_EPSILON,
	ZERO_PADDED,
	DOUBLE_PRECISION,
	PATTERN_COUNT
};

static double generate_weight(enum pattern pattern, size_t i, size_t count)
{
	switch (pattern) {
	case SPARSE:
		return random_below(20) ? 0 : (float)random_unit();
	case ONE_HOT:
		return 0;
	case WIDE_RANGE:
		return ldexpf(random_unit(), (int)random_below(200) - 100);
	case BELOW_EPSILON:
		return 0x1p-54 * random_below(4);
	case ZERO_PADDED:
		return i > count / 3 && i < 2 * count / 3 ? 0.1f : -0.0;
	case DOUBLE_PRECISION:
		return random_unit();
	default:
		return 1;
	}
}

static void check_pattern(size_t count, enum pattern pattern)
{
	static const double temperatures[] = { 1, 0.7, 0.01, 30 };

	for (size_t i = 0; i < count; i++)
		values[i] = generate_weight(pattern, i, count);
	values[random_below(count)] = 1;
	check_row(count, 0);
	for (size_t i = 0; i < count; i++)
		values[i] = pattern == DOUBLE_PRECISION ? 9 * values[i] :
							  logf(values[i]) + 3;
	check_row(count, temperatures[random_below(ARRAY_SIZE(temperatures))]);
}

TEST(short_rows_of_every_pattern)
{
	for (size_t count = 1; count <= 70; count++)
		for (enum pattern pattern = 0; pattern < PATTERN_COUNT;
		     pattern++)
			check_pattern(count, pattern);
}

TEST(long_rows_of_every_pattern)
{
	for (size_t count = 128; count <= 4096; count *= 2)
		for (enum pattern pattern = 0; pattern < PATTERN_COUNT;
		     pattern++)
			check_pattern(count - 1 + random_below(3), pattern);
	for (size_t count = 8192; count <= 32768; count *= 2)
		check_pattern(count + 1, random_below(PATTERN_COUNT));
	check_pattern(50000, WIDE_RANGE);
	check_pattern(COUNT_MAX, BELOW_EPSILON);
}

static void check_values(const double *first_values, size_t count,
			 double temperature)
{
	memcpy(values, first_values, count * sizeof(*first_values));
	check_row(count, temperature);
}

TEST(a_zero_weight_is_never_drawn)
{
	check_values((double[]){ 0, 1 }, 2, 0);
	check_values((double[]){ 1, 0 }, 2, 0);
	check_values((double[]){ 0.33, 0.34, 0, 0.33 }, 4, 0);
	check_values((double[]){ 0.33f, 0.34f, 0, 0.33f, 0 }, 5, 0);
	check_values((double[]){ -INFINITY, 0, -INFINITY }, 3, 1);
}

TEST(extreme_weights)
{
	check_values((double[]){ FLT_MAX, 0, FLT_MAX, 1 }, 4, 0);
	check_values((double[]){ 0, 0x1p-149, 0x1p-148 }, 3, 0);
	check_values((double[]){ 1e307, 2e307, 0 }, 3, 0);
	check_values((double[]){ 1e-307, 0, 1e-307 }, 3, 0);
}

/* If the sum is not a normal double, -EINVAL is also correct. */
TEST(extreme_sums_are_unbiased_or_rejected)
{
	static const double extremes[] = { DBL_MAX, DBL_MAX / 4, DBL_MIN,
					   0x1p-1074 };

	for (size_t i = 0; i < ARRAY_SIZE(extremes); i++) {
		double row[] = { extremes[i], 0, extremes[i], extremes[i], 0 };
		struct keyrand_rng rng = make_rng(random_key(1), 0);
		int64_t index;
		int error = keyrand_fill_categorical(
			&rng, &index, 1, keyrand_weights_f64(row, 5));

		if (error)
			assert_error(error, -EINVAL, "keyrand_fill_categorical",
				     "weight|weights");
		else
			check_values(row, 5, 0);
	}
}

TEST(large_logits_and_extreme_temperatures)
{
	static const double magnitudes[] = { 1000,     -1000,	FLT_MAX,
					     -FLT_MAX, DBL_MAX, -DBL_MAX };
	static const double temperatures[] = { 1,	1e-30, 1e30,
					       DBL_MIN, 1e308, DBL_MAX };

	for (size_t i = 0; i < ARRAY_SIZE(magnitudes); i++)
		for (size_t j = 0; j < ARRAY_SIZE(temperatures); j++) {
			double x = magnitudes[i], t = temperatures[j];

			check_values((double[]){ x, x, x, x, x }, 5, t);
			check_values((double[]){ -x, 0, -INFINITY, x }, 4, t);
			check_values((double[]){ t, 0, -t }, 3, t);
		}
	check_values((double[]){ 1e15, 1e15 + 1, 1e15 - 0.5 }, 3, 1);
	check_values((double[]){ 0x1p24, 0x1p24 - 1, 0x1p24 - 3 }, 3, 0.7);
}

TEST(prefix_sum_must_exceed_the_uniform)
{
	double quarters[] = { 1, 0, 1, 2 };
	uint64_t words[] = { 0,		 (1ULL << 62) - 1, 1ULL << 62,
			     1ULL << 63, (1ULL << 63) - 1, UINT64_MAX };
	int64_t expected[] = { 0, 0, 2, 3, 2, 3 }, actual[ARRAY_SIZE(expected)];
	struct keyrand_rng rng = mock_attach_words(words, sizeof(words));

	assert_ok(keyrand_fill_categorical(&rng, actual, ARRAY_SIZE(actual),
					   keyrand_weights_f64(quarters, 4)));
	assert_memory_equal(actual, expected, sizeof(expected));
}

/* The maximum is at argmax, and again at about half of the later indices. */
static void check_greedy_row(size_t count, size_t argmax, double temperature)
{
	static float floats[COUNT_MAX];
	uint64_t words[WORD_COUNT];
	int64_t expected[WORD_COUNT];

	for (size_t i = 0; i < count; i++) {
		bool is_max = i == argmax || (i > argmax && random_below(2));

		floats[i] = is_max ? -3 : i % 5 ? -3 - 0x1p-22f : -INFINITY;
		values[i] = floats[i];
	}
	for (size_t i = 0; i < WORD_COUNT; i++) {
		words[i] = i < 2 ? -(uint64_t)i : random_u64();
		expected[i] = argmax;
	}
	for (size_t b = 0; select_backend(b); b++) {
		assert_all_functions_return(keyrand_logits_f32(floats, count,
							       temperature),
					    words, expected);
		assert_all_functions_return(keyrand_logits_f64(values, count,
							       temperature),
					    words, expected);
		/* Each draw consumed its 8 bytes: 3 + 64 passes over words. */
		assert_int_equal(mock.cursor.position, 67 * sizeof(words));
	}
}

TEST(temperature_0_selects_the_first_largest_logit)
{
	for (size_t count = 1; count < COUNT_MAX; count += 1 + count) {
		check_greedy_row(count, 0, 0);
		check_greedy_row(count, random_below(count), -0.0);
		check_greedy_row(count, count - 1, 0);
	}
}

TEST(temperature_0_selects_from_each_row_of_a_batch)
{
	float logits[][3] = { { 1, 2, 2 }, { -0.0, 0, -1 }, { -9, -8, -7 } };
	int64_t expected[] = { 1, 0, 2 }, actual[3];
	struct keyrand_rng rng = make_rng(random_key(1), 0);

	assert_ok(keyrand_fill_categorical_rows(
		&rng, actual, 3, keyrand_logits_f32((float *)logits, 3, 0)));
	assert_memory_equal(actual, expected, sizeof(expected));
	assert_int_equal(get_position(&rng), 24);
}

TEST(batch_equals_one_draw_per_row)
{
	for (size_t count = 1; count < 3000; count += 1 + count / 4) {
		size_t n = MIN(COUNT_MAX / count, 700);
		struct keyrand_row row = keyrand_logits_f64(values, count, 0.9);
		struct keyrand_rng batch = make_rng(random_key(1), 1),
				   single = batch;
		int64_t *actual = get_guarded_buffer(n * sizeof(*actual));

		row.is_logits = random_below(2);
		for (size_t i = 0; i < n * count; i++)
			values[i] =
				5 * random_unit() + random_below(2) * i / 100.0;
		assert_ok(
			keyrand_fill_categorical_rows(&batch, actual, n, row));
		for (size_t i = 0; i < n; i++) {
			row.values = values + i * count;
			assert_int_equal(keyrand_categorical(&single, row),
					 actual[i]);
		}
		assert_int_equal(get_position(&batch), 1 + 8 * n);
	}
}

TEST(table_copies_its_row)
{
	struct keyrand_table *table;
	float row[] = { 0, 0, 3 };

	assert_ok(keyrand_table_new(&table, keyrand_weights_f32(row, 3)));
	memset(row, 0xff, sizeof(row));
	assert_int_equal(sample_table(table, 0), 2);
	keyrand_table_free(table);
	assert_invalid(keyrand_table_new, "count", &table,
		       keyrand_weights_f32(get_guarded_buffer(4),
					   (1 << 30) + 1));
}

int main(void)
{
	const struct CMUnitTest categorical[] = {
		cmocka_unit_test(short_rows_of_every_pattern),
		cmocka_unit_test(long_rows_of_every_pattern),
		cmocka_unit_test(a_zero_weight_is_never_drawn),
		cmocka_unit_test(extreme_weights),
		cmocka_unit_test(extreme_sums_are_unbiased_or_rejected),
		cmocka_unit_test(large_logits_and_extreme_temperatures),
		cmocka_unit_test(prefix_sum_must_exceed_the_uniform),
		cmocka_unit_test(temperature_0_selects_the_first_largest_logit),
		cmocka_unit_test(
			temperature_0_selects_from_each_row_of_a_batch),
		cmocka_unit_test(batch_equals_one_draw_per_row),
		cmocka_unit_test(table_copies_its_row),
	};

	return cmocka_run_group_tests(categorical, NULL, NULL);
}
