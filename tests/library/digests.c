// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Prints the CRC of a million values of each generator and transform, for
 * comparison with digests.txt. If a backend differs from the first, its name
 * and CRC are appended to the line.
 */
#include <stdio.h>
#include <stdlib.h>

#include "elements.h"
#include "transforms.h"

#define N TRANSFORM_VALUES_MAX
#define SINGLE_DRAW_COUNT 1000

static uint64_t out[VALUE_WORDS_MAX * N];

static void exit_on_error(int error)
{
	if (!error)
		return;
	fprintf(stderr, "%s\n", keyrand_error());
	exit(1);
}

static struct keyrand_key make_key(uint32_t generator)
{
	struct keyrand_key key;

	exit_on_error(keyrand_key_init(&key, generator, 0x0123456789abcdef, 0));
	exit_on_error(keyrand_key_child(&key, 7, &key));
	return key;
}

static uint32_t digest_samples(const struct transform *t, uint32_t generator)
{
	struct keyrand_key key = make_key(generator);
	size_t word_size = t->value_size < 8 ? t->value_size : 8;
	struct keyrand_rng rng;

	exit_on_error(keyrand_rng_init(&rng, &key));
	exit_on_error(keyrand_rng_seek(&rng, (1ULL << 36) - 1000003));
	transform_draw(t, &rng, out, 0, SINGLE_DRAW_COUNT);
	exit_on_error(transform_fill(t, &rng, out, SINGLE_DRAW_COUNT,
				     N - SINGLE_DRAW_COUNT));
	return compute_crc(out, N * (t->value_size / word_size), word_size);
}

static uint32_t digest_transform(size_t index)
{
	return digest_samples(get_transform(index), KEYRAND_PHILOX4X32);
}

static uint32_t digest_stream(size_t generator)
{
	return digest_samples(get_transform_by_label("u64"), generator);
}

static uint32_t digest_sigmoid(size_t n)
{
	for (size_t i = 0; i < n; i++) {
		double p = keyrand_sigmoid((i - 0.5 * n) * 0x1p-9);

		__builtin_memcpy(&out[i], &p, sizeof(p));
	}
	return compute_crc(out, n, 8);
}

enum mlx_function {
	BITS,
	UNIFORM,
	NORMAL,
	GUMBEL,
	BERNOULLI,
	RANDINT,
	CATEGORICAL
};

static const struct mlx_array {
	const char *name;
	enum mlx_function function;
	enum keyrand_mlx_type type;
	size_t size;
} mlx_arrays[] = {
	{ "mlx_bits.u16", BITS, 0, 2 },
	{ "mlx_uniform.f32", UNIFORM, KEYRAND_MLX_F32, 4 },
	{ "mlx_uniform.f16", UNIFORM, KEYRAND_MLX_F16, 2 },
	{ "mlx_uniform.bf16", UNIFORM, KEYRAND_MLX_BF16, 2 },
	{ "mlx_normal.f32", NORMAL, KEYRAND_MLX_F32, 4 },
	{ "mlx_normal.f16", NORMAL, KEYRAND_MLX_F16, 2 },
	{ "mlx_normal.bf16", NORMAL, KEYRAND_MLX_BF16, 2 },
	{ "mlx_gumbel.f32", GUMBEL, KEYRAND_MLX_F32, 4 },
	{ "mlx_gumbel.f16", GUMBEL, KEYRAND_MLX_F16, 2 },
	{ "mlx_gumbel.bf16", GUMBEL, KEYRAND_MLX_BF16, 2 },
	{ "mlx_bernoulli", BERNOULLI, 0, 1 },
	{ "mlx_randint.i8", RANDINT, KEYRAND_MLX_I8, 1 },
	{ "mlx_randint.i64", RANDINT, KEYRAND_MLX_I64, 8 },
	{ "mlx_categorical", CATEGORICAL, 0, 4 },
};

static int fill_mlx_array(const struct mlx_array *a, void *buffer)
{
	struct keyrand_key key = make_key(KEYRAND_THREEFRY2X32);
	const float *logits =
		get_transform_by_label("categorical")->params.row.values;
	int64_t magnitude = 1LL << (8 * a->size - 2);

	switch (a->function) {
	case BITS:
		return keyrand_mlx_bits_array(&key, buffer, N, a->size);
	case UNIFORM:
		return keyrand_mlx_uniform(&key, buffer, N, a->type, -1.3f,
					   7.1f);
	case NORMAL:
		return keyrand_mlx_normal(&key, buffer, N, a->type, 0.3f, 1.7f);
	case GUMBEL:
		return keyrand_mlx_gumbel(&key, buffer, N, a->type);
	case BERNOULLI:
		return keyrand_mlx_bernoulli(&key, buffer, N, 0.3f);
	case RANDINT:
		return keyrand_mlx_randint(&key, buffer, N, a->type, -magnitude,
					   magnitude + 5);
	default:
		return keyrand_mlx_categorical(&key, buffer, logits, N / 500, 2,
					       100, 5);
	}
}

static uint32_t digest_mlx_array(size_t index)
{
	exit_on_error(fill_mlx_array(&mlx_arrays[index], out));
	return compute_crc(out, N, mlx_arrays[index].size);
}

static void print_digest(const char *name, uint32_t (*digest)(size_t),
			 size_t argument)
{
	uint32_t first_crc = digest(argument);

	printf("%s %08x", name, first_crc);
	for (size_t b = 1; select_backend(b); b++) {
		uint32_t crc = digest(argument);

		if (crc != first_crc)
			printf(" %s=%08x", keyrand_backend(), crc);
	}
	printf("\n");
}

int main(void)
{
	select_backend(0);
	for (uint32_t g = 1; keyrand_generator_name(g); g++)
		print_digest(keyrand_generator_name(g), digest_stream, g);
	for (size_t i = 0; get_transform(i); i++)
		print_digest(get_transform(i)->label, digest_transform, i);
	print_digest("sigmoid", digest_sigmoid, N);
	for (size_t i = 0; i < ARRAY_SIZE(mlx_arrays); i++)
		print_digest(mlx_arrays[i].name, digest_mlx_array, i);
	return 0;
}
