// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Compares MLX's arrays, on every backend, with a reference implementation. */
#include "reference.h"

#define N_MAX 20000

static const struct float_format {
	enum keyrand_mlx_type type;
	size_t size;
	int digits, min_exponent;
} formats[] = {
	{ KEYRAND_MLX_F32, 4, 24, -126 },
	{ KEYRAND_MLX_F16, 2, 11, -14 },
	{ KEYRAND_MLX_BF16, 2, 8, -126 },
};

static double get_ulp(const struct float_format *f, double x)
{
	int exponent = fmax(ilogb(x), f->min_exponent);

	return ldexp(1.0, exponent - f->digits + 1);
}

static float round_to_format(const struct float_format *f, float x)
{
	return isfinite(x) ? nearbyint(x / get_ulp(f, x)) * get_ulp(f, x) : x;
}

static float decode_float(const struct float_format *f, const void *array,
			  size_t i)
{
	uint32_t bits = get_element(array, i, f->size);
	int exponent = bits >> 10 & 31;
	float x;

	if (f->type != KEYRAND_MLX_F16) {
		bits <<= 32 - 8 * f->size;
		memcpy(&x, &bits, sizeof(x));
		return x;
	}
	x = ldexpf((bits & 1023) + (exponent ? 1024 : 0),
		   (exponent ? (int)exponent : 1) - 25);
	return (bits >> 15 ? -1 : 1) * (exponent == 31 ? INFINITY : x);
}

static float reference_unit(const struct float_format *f, uint32_t word)
{
	return round_to_format(f, fminf((float)word * 0x1p-32f,
					1 - ldexpf(1, -f->digits)));
}

static float reference_uniform(const struct float_format *f, uint32_t word,
			       float lo, float hi)
{
	float width = round_to_format(f, round_to_format(f, hi) -
						 round_to_format(f, lo));

	return round_to_format(
		f, round_to_format(f, width * reference_unit(f, word)) +
			   round_to_format(f, lo));
}

static float reference_erfinv(float a)
{
	static const uint32_t tail_coefficients[] = {
		0,	    0x2fa6f5a2, 0x32fbe4d7, 0x35a3f289, 0x37ee53ef,
		0x39ce55c9, 0x3b46606f, 0x3b9e5490, 0xbe877fb3, 0x3f570b52
	};
	static const uint32_t central_coefficients[] = {
		0x31bae000, 0x3419da01, 0x35a4c919, 0x33f29669, 0xb86b85e8,
		0xb91adf48, 0x3b17b200, 0x3c3d0f28, 0xbe6d9577, 0x3f62dfc4
	};
	float t = logf(fmaf(a, -a, 1)), p = 0;

	for (size_t i = 0; i < ARRAY_SIZE(tail_coefficients); i++)
		p = fmaf(p, t,
			 decode_float(formats,
				      fabsf(t) > 6.125 ? tail_coefficients :
							 central_coefficients,
				      i));
	return a * p;
}

/* Calls check with a random key for many values of n, on every backend. */
static void run_for_lengths(void (*check)(struct keyrand_key key, size_t n))
{
	for (size_t b = 0; select_backend(b); b++) {
		for (size_t n = 0; n < 140; n++)
			check(make_mlx_key(random_u64()), n);
		for (size_t n = 256; n < N_MAX; n *= 2)
			check(make_mlx_key(random_u64()),
			      n - 2 + random_below(5));
		check(make_mlx_key(ZERO_WORD_KEY), 2);
	}
}

static void check_bits(struct keyrand_key key, size_t n)
{
	uint8_t *bytes = get_guarded_buffer(n);
	struct keyrand_key *children;

	assert_ok(keyrand_mlx_bits(&key, bytes, n));
	for (size_t i = 0; i < n; i++)
		assert_int_equal(
			bytes[i],
			(uint8_t)(reference_word(key, (n + 3) / 4, i / 4) >>
				  i % 4 * 8));
	for (size_t width = 1; width <= 4; width *= 2) {
		void *out = get_guarded_buffer(n * width);
		size_t word_count = (n * width + 3) / 4;

		assert_ok(keyrand_mlx_bits_array(&key, out, n, width));
		for (size_t i = 0, offset = 0; i < n; i++, offset += width)
			assert_int_equal(
				get_element(out, i, width),
				(reference_word(key, word_count, offset / 4) >>
				 offset % 4 * 8) &
					((1ULL << 8 * width) - 1));
	}

	children = get_guarded_buffer(n * sizeof(key));
	if (n)
		children[n / 2] = key;
	assert_ok(keyrand_mlx_split(n ? &children[n / 2] : &key, children, n));
	for (size_t i = 0; i < n; i++)
		assert_keys_equal(children[i], reference_split(key, n, i));
}

static void check_uniform(struct keyrand_key key, size_t n)
{
	float scale = ldexpf(1, (int)random_below(34) - 20);
	float lo = n % 3 ? scale * (random_unit() - 0.5) : 0;
	float hi = n % 3 ? lo + scale * random_unit() : 1;

	for (const struct float_format *f = formats; f < formats + 3; f++) {
		void *out = get_guarded_buffer(n * f->size);

		assert_ok(keyrand_mlx_uniform(&key, out, n, f->type, lo, hi));
		for (size_t i = 0; i < n; i++)
			assert_that(decode_float(f, out, i) ==
					    reference_uniform(
						    f,
						    reference_word(key, n, i),
						    lo, hi),
				    "type %d in [%a, %a]", f->type, lo, hi);
	}
}

static void check_normal(struct keyrand_key key, size_t n)
{
	float loc = n % 2 ? 0 : random_unit() - 0.5;
	float scale = n % 2 ? 1 : 3 * random_unit();

	for (const struct float_format *f = formats; f < formats + 3; f++) {
		float factor =
			round_to_format(f, round_to_format(f, M_SQRT2) *
						   round_to_format(f, scale));
		void *out = get_guarded_buffer(n * f->size);

		assert_ok(
			keyrand_mlx_normal(&key, out, n, f->type, loc, scale));
		for (size_t i = 0; i < n; i++) {
			float v =
				2 * reference_unit(formats,
						   reference_word(key, n, i)) +
				(-1 + 0x1p-24f);
			float z = round_to_format(
				f, factor * round_to_format(
						    f, reference_erfinv(v)));
			float expected =
				round_to_format(f, z + round_to_format(f, loc));
			double tolerance =
				(f == formats ? 4 : 2) *
				get_ulp(f, fmaxf(fabsf(z), fabsf(expected)));

			assert_that(fabsf(decode_float(f, out, i) - expected) <=
					    tolerance,
				    "type %d: actual %a, expected %a", f->type,
				    decode_float(f, out, i), expected);
		}
	}
}

static void check_gumbel(struct keyrand_key key, size_t n)
{
	for (const struct float_format *f = formats; f < formats + 3; f++) {
		void *out = get_guarded_buffer(n * f->size);

		assert_ok(keyrand_mlx_gumbel(&key, out, n, f->type));
		for (size_t i = 0; i < n; i++) {
			float u = reference_unit(f, reference_word(key, n, i));
			float expected = -round_to_format(
				f, logf(-round_to_format(f, logf(u))));
			float actual = decode_float(f, out, i);

			/* MLX returns -infinity if u is 0. */
			assert_true(isfinite(actual) && (u || actual < -2.7));
			assert_that(
				!u || fabsf(actual - expected) <=
						(f == formats ?
							 1e-6 :
							 get_ulp(f, expected)),
				"type %d: actual %a, expected %a", f->type,
				actual, expected);
		}
	}
}

static void check_bernoulli(struct keyrand_key key, size_t n)
{
	float p = n % 5 < 2 ? n % 5 : random_unit();
	bool *out = get_guarded_buffer(n);

	/* Puts p at the threshold of element 0. */
	if (n % 5 == 2)
		p = reference_word(key, n, 0) / (0x1p32 + 512);
	assert_ok(keyrand_mlx_bernoulli(&key, out, n, p));
	for (size_t i = 0; i < n; i++)
		assert_int_equal(get_element(out, i, 1),
				 (float)reference_word(key, n, i) <
					 p * (0x1p32f + 512));
}

/* Whether [low, high) has one integer or 1024 floats, by enumerating them. */
static bool is_range_valid(int64_t low, int64_t high)
{
	float x = low;

	if (x < (long double)low)
		x = nextafterf(x, INFINITY);
	for (int i = 1; i < 1024; i++)
		x = nextafterf(x, INFINITY);
	return low == high - 1 || x < (long double)high;
}

static void check_range(struct keyrand_key key, size_t n,
			enum keyrand_mlx_type type, size_t size, int64_t low,
			int64_t high)
{
	void *out = get_guarded_buffer(n * size);

	if (!is_range_valid(low, high)) {
		assert_invalid(keyrand_mlx_randint, "keyrand_range", &key, out,
			       n, type, low, high);
		assert_canary_intact(out, n * size);
		return;
	}
	assert_ok(keyrand_mlx_randint(&key, out, n, type, low, high));
	for (size_t i = 0; i < n; i++) {
		float x = reference_uniform(formats, reference_word(key, n, i),
					    low, high);
		int64_t expected = fminl(fmaxl(floorf(x), low), high - 1);

		assert_that(get_element(out, i, size) ==
				    get_element(&expected, 0, size),
			    "type %d in [%lld, %lld)", type, (long long)low,
			    (long long)high);
	}
}

static void check_randint(struct keyrand_key key, size_t n)
{
	size_t type_index = random_below(8), size = 1 << type_index / 2;
	enum keyrand_mlx_type type = KEYRAND_MLX_I8 + type_index;
	int64_t min = type_index % 2 ? 0 : ~0ULL << (8 * size - 1);
	int64_t end = size == 8 ? INT64_MAX : min + (1LL << 8 * size);
	int64_t low = min + random_below((uint64_t)end - min - 3);

	check_range(key, n, type, size, min, end);
	check_range(key, n, type, size, low, end);
	check_range(key, n, type, size, low, low + 1 + random_below(3));
	check_range(key, n, KEYRAND_MLX_I32, 4, -5, 5);
	check_range(key, n, KEYRAND_MLX_I32, 4, (1 << 24) + 1,
		    (1 << 24) + 2051);
}

TEST(bits_and_split)
{
	run_for_lengths(check_bits);
}

TEST(uniform_is_exact)
{
	run_for_lengths(check_uniform);
}

TEST(normal_is_within_a_few_ulps)
{
	run_for_lengths(check_normal);
}

TEST(gumbel_is_close_and_finite)
{
	run_for_lengths(check_gumbel);
}

TEST(bernoulli_is_exact)
{
	run_for_lengths(check_bernoulli);
}

TEST(randint_takes_the_floor_and_stays_in_range)
{
	run_for_lengths(check_randint);
}

TEST(randint_rejects_a_range_with_too_few_floats)
{
	static const int64_t ranges[][2] = {
		{ 1700000000, 1700000060 },   { 10000000, 10000006 },
		{ 1000000, 1000002 },	      { 1 << 24, (1 << 24) + 2 },
		{ -1700000060, -1700000000 }, { 1LL << 40, (1LL << 40) + 1024 },
		{ INT64_MAX - 2, INT64_MAX }, { INT64_MIN, INT64_MIN + 2 },
	};
	struct keyrand_key key = make_mlx_key(1);

	for (size_t i = 0; i < ARRAY_SIZE(ranges); i++)
		assert_invalid(keyrand_mlx_randint, "keyrand_range", &key,
			       get_guarded_buffer(8), 1, KEYRAND_MLX_I64,
			       ranges[i][0], ranges[i][1]);
}

/* Ranges of one integer, and of 1022 to 1025 floats with any rounding. */
TEST(randint_needs_exactly_1024_floats)
{
	for (int trial = 0; trial < 5000; trial++) {
		int exponent = 13 + random_below(49);
		int64_t start =
			(1LL << exponent) +
			(random_below(1ULL << exponent) >> random_below(24));
		int64_t span =
			ldexp(1022 + random_below(13) / 4.0, exponent - 23) +
			random_below(2);
		int64_t low = trial % 2 ? start : -start - span;
		struct keyrand_key key = make_mlx_key(trial);

		check_range(key, 9, KEYRAND_MLX_I64, 8, low, low + 1);
		check_range(key, 9, KEYRAND_MLX_I64, 8, low,
			    low + span + !span);
	}
}

int main(void)
{
	const struct CMUnitTest mlx_arrays[] = {
		cmocka_unit_test(bits_and_split),
		cmocka_unit_test(uniform_is_exact),
		cmocka_unit_test(normal_is_within_a_few_ulps),
		cmocka_unit_test(gumbel_is_close_and_finite),
		cmocka_unit_test(bernoulli_is_exact),
		cmocka_unit_test(randint_takes_the_floor_and_stays_in_range),
		cmocka_unit_test(randint_rejects_a_range_with_too_few_floats),
		cmocka_unit_test(randint_needs_exactly_1024_floats),
	};

	return cmocka_run_group_tests(mlx_arrays, NULL, NULL);
}
