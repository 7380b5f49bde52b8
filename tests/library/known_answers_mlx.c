// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks the vectors of MLX's arrays and of the per-thread key sequences. */
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "known_answers.h"

static bool keys_match(const struct vector *v, void *keys, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		struct keyrand_key key = ((struct keyrand_key *)keys)[i];
		struct keyrand_key canonical = {
			.generator = KEYRAND_THREEFRY2X32, .key[0] = key.key[0]
		};

		if (memcmp(&key, &canonical, sizeof(key)) != 0)
			return false;
		set_element(keys, 2 * i, 4, key.key[0] >> 32);
		set_element(keys, 2 * i + 1, 4, key.key[0]);
	}
	return vector_matches(v, keys, 2 * n, 4);
}

static enum test_result check_key(const struct vector *v, void *out, size_t n)
{
	return !keyrand_mlx_key(out, vector_get_number(v, "seed")) &&
	       keys_match(v, out, n);
}

static enum test_result check_split(const struct vector *v, void *out, size_t n)
{
	struct keyrand_key key = vector_get_key(v);

	return !keyrand_mlx_split(&key, out, n) && keys_match(v, out, n);
}

struct key_array {
	struct keyrand_key *out;
	size_t n;
};

static void *draw_keys(void *argument)
{
	struct key_array *keys = argument;

	for (size_t i = 0; i < keys->n; i++)
		keyrand_mlx_next_key(&keys->out[i]);
	return NULL;
}

/* Runs ordinal threads in sequence. out receives the last thread's keys. */
static enum test_result check_next_key(const struct vector *v, void *out,
				       size_t n)
{
	bool has_ordinal = vector_has(v, "ordinal");
	uint64_t ordinal = has_ordinal ? vector_get_number(v, "ordinal") : 0;
	struct key_array keys = { out, n };
	pthread_t thread;

	keyrand_mlx_seed(vector_get_number(v, "seed"));
	draw_keys(&keys);
	while (ordinal--)
		if (pthread_create(&thread, NULL, draw_keys, &keys) ||
		    pthread_join(thread, NULL))
			return FAIL;
	return keys_match(v, out, n);
}

static enum test_result check_bits(const struct vector *v, void *out, size_t n)
{
	struct keyrand_key key = vector_get_key(v);
	size_t width = vector_get_number(v, "width");
	uint8_t *bytes = (uint8_t *)out + 8 * n;

	return !keyrand_mlx_bits_array(&key, out, n, width) &&
	       vector_matches(v, out, n, width) &&
	       !keyrand_mlx_bits(&key, bytes, n * width) &&
	       compute_crc(bytes, n * width, 1) == compute_crc(out, n, width);
}

static enum keyrand_mlx_type get_mlx_type(const struct vector *v)
{
	if (vector_value_equals(v, "type", "f16"))
		return KEYRAND_MLX_F16;
	if (vector_value_equals(v, "type", "bf16"))
		return KEYRAND_MLX_BF16;
	return vector_value_equals(v, "type", "f32") ? KEYRAND_MLX_F32 : 0;
}

static enum test_result check_uniform(const struct vector *v, void *out,
				      size_t n)
{
	struct keyrand_key key = vector_get_key(v);
	enum keyrand_mlx_type type = get_mlx_type(v);

	if (!type)
		return SKIP;
	return !keyrand_mlx_uniform(&key, out, n, type,
				    vector_get_float(v, "lo"),
				    vector_get_float(v, "hi")) &&
	       vector_matches(v, out, n, type == KEYRAND_MLX_F32 ? 4 : 2);
}

static bool is_within_tolerance(const struct vector *v, const void *out,
				size_t n, double loc)
{
	uint64_t expected_bits[VECTOR_LINE_MAX];

	if (get_mlx_type(v) != KEYRAND_MLX_F32)
		return vector_matches_within_ulp(v, out, n, 2);
	if (vector_get_expected(v, expected_bits, VECTOR_LINE_MAX) != n)
		return vector_matches(v, out, n, 4);
	for (size_t i = 0; i < n; i++) {
		double actual = ((const float *)out)[i];
		double expected = float_from_bits(expected_bits[i]);
		double tolerance = 0x1p-20 * (1 + fabs(expected) + fabs(loc));

		if (isnan(actual) || fabs(actual - expected) > tolerance)
			return false;
	}
	return true;
}

static enum test_result check_normal(const struct vector *v, void *out,
				     size_t n)
{
	struct keyrand_key key = vector_get_key(v);

	if (!get_mlx_type(v))
		return SKIP;
	return !keyrand_mlx_normal(&key, out, n, get_mlx_type(v),
				   vector_get_float(v, "loc"),
				   vector_get_float(v, "scale")) &&
	       is_within_tolerance(v, out, n, vector_get_float(v, "loc"));
}

static enum test_result check_gumbel(const struct vector *v, void *out,
				     size_t n)
{
	struct keyrand_key key = vector_get_key(v);

	if (!get_mlx_type(v))
		return SKIP;
	return !keyrand_mlx_gumbel(&key, out, n, get_mlx_type(v)) &&
	       is_within_tolerance(v, out, n, 0);
}

static enum test_result check_bernoulli(const struct vector *v, void *out,
					size_t n)
{
	struct keyrand_key key = vector_get_key(v);

	return !keyrand_mlx_bernoulli(&key, out, n, vector_get_float(v, "p")) &&
	       vector_matches(v, out, n, 1);
}

static enum test_result check_randint(const struct vector *v, void *out,
				      size_t n)
{
	struct keyrand_key key = vector_get_key(v);

	return !keyrand_mlx_randint(&key, out, n, KEYRAND_MLX_I32,
				    vector_get_number(v, "lo"),
				    vector_get_number(v, "hi")) &&
	       vector_matches(v, out, n, 4);
}

static enum test_result check_categorical(const struct vector *v, void *out,
					  size_t n)
{
	struct keyrand_key key = vector_get_key(v);
	size_t outer = vector_get_number(v, "outer"),
	       count = vector_get_number(v, "k");
	size_t inner = vector_get_number(v, "inner");
	float logits[VECTOR_LINE_MAX];

	return vector_get_floats(v, "logits", logits) ==
		       outer * count * inner &&
	       !keyrand_mlx_categorical(&key, out, logits, outer, count, inner,
					vector_get_number(v, "samples")) &&
	       vector_matches(v, out, n, 4);
}

const struct operation mlx_operations[] = {
	{ "mlx.key", check_key },
	{ "mlx.split", check_split },
	{ "mlx.next_key", check_next_key },
	{ "mlx.thread_key", check_next_key },
	{ "mlx.bits", check_bits },
	{ "mlx.uniform", check_uniform },
	{ "mlx.normal", check_normal },
	{ "mlx.gumbel", check_gumbel },
	{ "mlx.bernoulli", check_bernoulli },
	{ "mlx.randint", check_randint },
	{ "mlx.categorical", check_categorical },
	{ NULL, NULL },
};
