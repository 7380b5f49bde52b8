// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* MLX's arrays whose element i is a function of word i alone. */
#include <float.h>

#include "../../fill.h"
#include "dtype.h"
#include <core/mlx_layout.h>
#include "thread_state.h"

/* An upper bound on the magnitude of erfinv, in every type. */
#define ERFINV_MAX_MAGNITUDE 3.85f

/* With fewer floats in its range, randint is constant or grossly biased. */
#define RANDINT_MIN_FLOAT_COUNT 1024

/* Threefry needs less stack than Philox, which leaves more for the words. */
#define SCRATCH_BYTES (3 * KR_BATCH_BYTES)

static const struct {
	u8 size;
	/* For a floating-point type. */
	float max;
	/* For an integer type: the valid range of randint's low and high. */
	s64 min_low, max_high;
} dtypes[] = {
	[KEYRAND_MLX_F32] = { 4, .max = FLT_MAX },
	[KEYRAND_MLX_F16] = { 2, .max = 65504 },
	[KEYRAND_MLX_BF16] = { 2, .max = 0x1.fep127f },
	[KEYRAND_MLX_I8] = { 1, .min_low = INT8_MIN, .max_high = 1LL << 7 },
	[KEYRAND_MLX_U8] = { 1, .max_high = 1LL << 8 },
	[KEYRAND_MLX_I16] = { 2, .min_low = INT16_MIN, .max_high = 1LL << 15 },
	[KEYRAND_MLX_U16] = { 2, .max_high = 1LL << 16 },
	[KEYRAND_MLX_I32] = { 4, .min_low = INT32_MIN, .max_high = 1LL << 31 },
	[KEYRAND_MLX_U32] = { 4, .max_high = 1LL << 32 },
	[KEYRAND_MLX_I64] = { 8, .min_low = INT64_MIN, .max_high = INT64_MAX },
	[KEYRAND_MLX_U64] = { 8, .max_high = INT64_MAX },
};

/* An output array of elements of the given size, and how to compute them. */
struct array {
	u8 *out;
	size_t size;
	kr_transform *transform;
	const void *params;
	/* For randint only: the range to which results are clamped. */
	s64 min, max;
};

static void apply_transform(const struct array *array, void *out,
			    const u8 *words, size_t len)
{
	const struct kr_chunk chunk = { .out = out,
					.words = words,
					.n = len / 4 };

	array->transform(&chunk, array->params);
}

static int transform_chunk(void *context, u64 offset, u8 *words, size_t len)
{
	const struct array *array = context;

	apply_transform(array, array->out + offset / 4 * array->size, words,
			len);
	return 0;
}

/*
 * Generates the leading pairs of words in the unwritten parts of the two halves
 * of the output, and transforms them there. Returns the number of pairs done.
 */
static u32 transform_in_output(u64 key_word, const struct array *array, u32 n)
{
	const size_t half = n - n / 2;

	for (u32 first = 0;;) {
		size_t len = kr_min((n / 2 - first) * array->size,
				    KR_CHUNK_BYTES / 2);
		u8 *low = array->out + first * array->size;
		u8 *high = low + half * array->size;

		len -= len % KR_BATCH_BYTES;
		if (len <= SCRATCH_BYTES / 2)
			return first;
		kr_mlx_generate_pairs(key_word, n, first, len / 4, low, high);
		apply_transform(array, low, low, len);
		apply_transform(array, high, high, len);
		first += len / 4;
	}
}

static int generate_array(const struct keyrand_key *key, struct array *array,
			  size_t n, typeof(transform_chunk) *chunk_fn,
			  const char *function_name)
{
	u8 words[SCRATCH_BYTES] __aligned(KR_CACHE_LINE_BYTES);
	struct kr_mlx_iterator iterator = {
		.len = 4ULL * n,
		.scratch = words,
		.scratch_len = sizeof(words),
		.chunk_fn = chunk_fn,
		.context = array,
	};
	u32 first_pair = 0;
	int err;

	if (kr_check_array(array->out, n, array->size, "out", function_name))
		return -EINVAL;
	err = kr_mlx_resolve_key(&iterator.key, key, n, 4, function_name);
	if (err)
		return err;
	if (chunk_fn == transform_chunk)
		first_pair = transform_in_output(iterator.key, array, n);
	return kr_mlx_iterate_chunks(&iterator, first_pair);
}

static int check_float_type(enum keyrand_mlx_type type,
			    const char *function_name)
{
	if (type < KEYRAND_MLX_F32 || type > KEYRAND_MLX_BF16)
		return kr_report_invalid(
			function_name, "type must be F32, F16 or BF16, got %d",
			(int)type);
	return 0;
}

/* transforms has one entry for each of F32, F16 and BF16. */
static int generate_float_array(const struct keyrand_key *key, void *out,
				size_t n, enum keyrand_mlx_type type,
				kr_transform *const transforms[3],
				const void *params, const char *function_name)
{
	struct array array = {
		.out = out,
		.size = dtypes[type].size,
		.transform = transforms[type - KEYRAND_MLX_F32],
		.params = params,
	};

	return generate_array(key, &array, n, transform_chunk, function_name);
}

/*
 * An overflow gives NaN, which then propagates through the caller's expression.
 */
static float round_or_nan(enum keyrand_mlx_type type, float x)
{
	float rounded = round_to_dtype(type, x);

	return isfinite(x) && fabsf(rounded) <= dtypes[type].max ? rounded :
								   NAN;
}

int keyrand_mlx_uniform(const struct keyrand_key *key, void *out, size_t n,
			enum keyrand_mlx_type type, float low, float high)
{
	const struct kr_transforms *simd = kr_get_transforms();
	kr_transform *const transforms[] = { simd->mlx_uniform_f32,
					     simd->mlx_uniform_f16,
					     simd->mlx_uniform_bf16 };
	struct kr_mlx_affine_params params;

	if (check_float_type(type, __func__) ||
	    kr_check_finite(low, "low", __func__) ||
	    kr_check_finite(high, "high", __func__))
		return -EINVAL;
	if (low > high)
		return kr_report_invalid(__func__,
					 "low (%g) must not exceed high (%g)",
					 low, high);

	params.offset = round_or_nan(type, low);
	params.scale =
		round_or_nan(type, round_or_nan(type, high) - params.offset);
	if (isnan(params.scale))
		return kr_report_invalid(
			__func__, "low (%g) and high (%g) overflow the type",
			low, high);
	return generate_float_array(key, out, n, type, transforms, &params,
				    __func__);
}

int keyrand_mlx_normal(const struct keyrand_key *key, void *out, size_t n,
		       enum keyrand_mlx_type type, float loc, float scale)
{
	const struct kr_transforms *simd = kr_get_transforms();
	kr_transform *const transforms[] = { simd->mlx_normal_f32,
					     simd->mlx_normal_f16,
					     simd->mlx_normal_bf16 };
	struct kr_mlx_affine_params params;
	float max_deviation;

	if (check_float_type(type, __func__) ||
	    kr_check_finite(loc, "loc", __func__) ||
	    kr_check_nonnegative(scale, "scale", __func__))
		return -EINVAL;

	params.offset = round_or_nan(type, loc);
	params.scale = round_or_nan(type, round_or_nan(type, (float)M_SQRT2) *
						  round_or_nan(type, scale));
	max_deviation = round_or_nan(type, params.scale * ERFINV_MAX_MAGNITUDE);
	if (isnan(round_or_nan(type, max_deviation + fabsf(params.offset))))
		return kr_report_invalid(
			__func__,
			"loc (%g) and scale (%g) could overflow the type", loc,
			scale);
	return generate_float_array(key, out, n, type, transforms, &params,
				    __func__);
}

int keyrand_mlx_gumbel(const struct keyrand_key *key, void *out, size_t n,
		       enum keyrand_mlx_type type)
{
	const struct kr_transforms *simd = kr_get_transforms();
	kr_transform *const transforms[] = { simd->mlx_gumbel_f32,
					     simd->mlx_gumbel_f16,
					     simd->mlx_gumbel_bf16 };

	if (check_float_type(type, __func__))
		return -EINVAL;
	return generate_float_array(key, out, n, type, transforms, KR_NO_PARAMS,
				    __func__);
}

int keyrand_mlx_bernoulli(const struct keyrand_key *key, bool *out, size_t n,
			  float p)
{
	struct array array = {
		.out = (u8 *)out,
		.size = sizeof(*out),
		.transform = kr_get_transforms()->mlx_bernoulli,
		.params = &p,
	};

	if (kr_check_probability(p, "p", __func__))
		return -EINVAL;
	return generate_array(key, &array, n, transform_chunk, __func__);
}

static s64 floor_and_clamp(float x, s64 min, s64 max)
{
	/* A float can round up to 2^63, which does not fit an s64. */
	s64 value = x < 0x1p63f ? (s64)x : max;

	value -= x < (float)value;
	return value < min ? min : value > max ? max : value;
}

/* Inlined for each constant size, which removes its tests from the loop. */
static __always_inline void store_integers(void *out, size_t size,
					   const float *uniforms, size_t n,
					   s64 min, s64 max)
{
	for (size_t i = 0; i < n; i++) {
		s64 value = floor_and_clamp(uniforms[i], min, max);

		if (size == 4)
			((u32 *)out)[i] = value;
		else if (size == 8)
			((u64 *)out)[i] = value;
		else if (size == 2)
			((u16 *)out)[i] = value;
		else
			((u8 *)out)[i] = value;
	}
}

static int transform_randint_chunk(void *context, u64 offset, u8 *words,
				   size_t len)
{
	const struct array *array = context;
	void *out = array->out + offset / 4 * array->size;
	float *uniforms = (float *)words;

	apply_transform(array, uniforms, words, len);
	if (array->size == 4)
		store_integers(out, 4, uniforms, len / 4, array->min,
			       array->max);
	else if (array->size == 8)
		store_integers(out, 8, uniforms, len / 4, array->min,
			       array->max);
	else if (array->size == 2)
		store_integers(out, 2, uniforms, len / 4, array->min,
			       array->max);
	else
		store_integers(out, 1, uniforms, len / 4, array->min,
			       array->max);
	return 0;
}

/* Returns the index of the least float >= x, where the float 0 has index 0. */
static s64 get_float_index(s64 x)
{
	const float nearest = (float)x;
	const s64 magnitude = kr_f32_to_bits(nearest) & ~KR_F32_SIGN_BIT;

	return (x < 0 ? -magnitude : magnitude) +
	       (nearest < 0x1p63f && (s64)nearest < x);
}

int keyrand_mlx_randint(const struct keyrand_key *key, void *out, size_t n,
			enum keyrand_mlx_type type, int64_t low, int64_t high)
{
	const struct kr_mlx_affine_params params = { (float)low,
						     (float)high - (float)low };
	const s64 float_count = get_float_index(high) - get_float_index(low);
	struct array array = {
		.out = out,
		.transform = kr_get_transforms()->mlx_uniform_f32,
		.params = &params,
		.min = low,
	};

	if (type < KEYRAND_MLX_I8 || type > KEYRAND_MLX_U64)
		return kr_report_invalid(__func__,
					 "type must be an integer type, got %d",
					 (int)type);
	if (low >= high)
		return kr_report_invalid(__func__,
					 "low (%lld) must be below high (%lld)",
					 (s64)low, (s64)high);
	if (low < dtypes[type].min_low || high > dtypes[type].max_high)
		return kr_report_invalid(
			__func__,
			"low (%lld) and high (%lld) do not fit the type",
			(s64)low, (s64)high);
	if (low < high - 1 && float_count < RANDINT_MIN_FLOAT_COUNT)
		return kr_report_invalid(
			__func__,
			"[low, high) = [%lld, %lld) holds %lld floats, and MLX's algorithm needs at least %d; use keyrand_range",
			(s64)low, (s64)high, float_count,
			RANDINT_MIN_FLOAT_COUNT);
	array.size = dtypes[type].size;
	array.max = high - 1;
	return generate_array(key, &array, n, transform_randint_chunk,
			      __func__);
}
