// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * libkeyrand's benchmarks. They call the shared library, as users' programs do.
 */
#include <keyrand.h>
#include <stdlib.h>
#include <unistd.h>

#include "benchmark.h"

/* Set by the Python scripts. */
struct keyrand_key key;
struct keyrand_rng rng;
struct keyrand_table *table;
uint64_t position;
float *logits;
double *weights;
size_t outcome_count;
int fd;

BENCHMARK(init_rng, char, keyrand_key_init(&key, n, 42, 0),
	  keyrand_rng_init(&rng, &key))
BENCHMARK(prepare_table, char, keyrand_table_free(table),
	  keyrand_table_new(&table,
			    keyrand_weights_f64(weights, outcome_count)))

BENCHMARK(key_read, char, keyrand_key_read(&key, position + call * n, out, n))
BENCHMARK(file_read, char, pread(fd, out, n, position) < 0 ? abort() : (void)0)

#define FILL_AND_DRAW(name, type, ...)                               \
	BENCHMARK(fill_##name, type,                                 \
		  keyrand_fill_##name(&rng, out,                     \
				      n __VA_OPT__(, ) __VA_ARGS__)) \
	ELEMENTWISE_BENCHMARK(one_##name, type,                      \
			      keyrand_##name(&rng __VA_OPT__(, ) __VA_ARGS__))
#define EXPAND_FILL_AND_DRAW(...) FILL_AND_DRAW(__VA_ARGS__)
#define DISTRIBUTION(name, signature, ...) \
	EXPAND_FILL_AND_DRAW(name, UNPACK signature)
#include "distributions.def"
#undef DISTRIBUTION

/* The columns that library.py reads. A NULL name ends the array. */
#define DISTRIBUTION(name, signature, single_draw, gsl, libstdcxx, numpy, mkl) \
	{ #name, numpy, mkl, single_draw },
const struct {
	const char *name, *numpy, *mkl;
	bool single_draw;
} distributions[] = {
#include "distributions.def"
	{}
};

BENCHMARK(fill_permutation, int64_t, keyrand_permutation(&rng, out, n))

static struct keyrand_row make_logit_row(size_t count)
{
	return keyrand_logits_f32(logits, count, 0.8);
}

ELEMENTWISE_BENCHMARK(one_categorical, int64_t,
		      keyrand_categorical(&rng, make_logit_row(outcome_count)))
BENCHMARK(fill_rows, int64_t,
	  keyrand_fill_categorical_rows(&rng, out, n,
					make_logit_row(outcome_count / n)))

LOOP_BENCHMARK(one_block, uint32_t, n,
	       keyrand_block(KEYRAND_PHILOX4X32, key.key, (uint32_t[4]){ i },
			     out))
LOOP_BENCHMARK(one_child, struct keyrand_key, n,
	       keyrand_key_child(&key, i, &out[i]))
BENCHMARK(split, struct keyrand_key, keyrand_key_split(&key, out, n))
LOOP_BENCHMARK(child_rng_and_draw, uint32_t, n,
	       keyrand_rng_init_child(&rng, &key, i),
	       out[i] = keyrand_u32(&rng))

BENCHMARK(mlx_bits, uint32_t, keyrand_mlx_bits_array(&key, out, n, 4))
BENCHMARK(mlx_uniform, float,
	  keyrand_mlx_uniform(&key, out, n, KEYRAND_MLX_F32, 0, 1))
BENCHMARK(mlx_normal, float,
	  keyrand_mlx_normal(&key, out, n, KEYRAND_MLX_F32, 0, 1))
BENCHMARK(mlx_normal_f16, uint16_t,
	  keyrand_mlx_normal(&key, out, n, KEYRAND_MLX_F16, 0, 1))
BENCHMARK(mlx_randint, int32_t,
	  keyrand_mlx_randint(&key, out, n, KEYRAND_MLX_I32, 0, 1000))
BENCHMARK(mlx_categorical, uint32_t,
	  keyrand_mlx_categorical(&key, out, logits, n, outcome_count / n, 1,
				  1))
