/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * MLX's random arrays, for porting a model or checking a port. New code should
 * use the transforms of <keyrand.h>. See keyrand_mlx(3).
 *
 * Each call computes one whole array of n elements from a threefry2x32 key.
 * Arrays cannot be generated in chunks, and hold under 2^32 words. Draw from a
 * key or split it, never both. A NULL key takes the next key of this thread's
 * sequence; a failed call does not advance it. No call allocates.
 *
 * keyrand_mlx_bits() and keyrand_mlx_split() are in <keyrand/core.h>.
 */
#ifndef KEYRAND_MLX_H
#define KEYRAND_MLX_H

#include <keyrand/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* F16 and BF16 elements are bit patterns in uint16_t. */
enum keyrand_mlx_type {
	KEYRAND_MLX_F32 = 1,
	KEYRAND_MLX_F16,
	KEYRAND_MLX_BF16,
	KEYRAND_MLX_I8,
	KEYRAND_MLX_U8,
	KEYRAND_MLX_I16,
	KEYRAND_MLX_U16,
	KEYRAND_MLX_I32,
	KEYRAND_MLX_U32,
	KEYRAND_MLX_I64,
	KEYRAND_MLX_U64,
};

int keyrand_mlx_key(struct keyrand_key *key, uint64_t seed);

/* Unsigned integers of width 1, 2 or 4 bytes, in host order. */
int keyrand_mlx_bits_array(const struct keyrand_key *key, void *out, size_t n,
			   size_t width);

/* In [low, high]: as in MLX, a value can round to high. */
int keyrand_mlx_uniform(const struct keyrand_key *key, void *out, size_t n,
			enum keyrand_mlx_type type, float low, float high);
int keyrand_mlx_normal(const struct keyrand_key *key, void *out, size_t n,
		       enum keyrand_mlx_type type, float loc, float scale);
int keyrand_mlx_gumbel(const struct keyrand_key *key, void *out, size_t n,
		       enum keyrand_mlx_type type);
int keyrand_mlx_bernoulli(const struct keyrand_key *key, bool *out, size_t n,
			  float p);

/*
 * In [low, high), which must be within the type. As in MLX, each value is the
 * floor of a float, so only 24 bits are random. A range of two or more integers
 * must hold at least 1024 floats. keyrand_range() is exact for any range.
 */
int keyrand_mlx_randint(const struct keyrand_key *key, void *out, size_t n,
			enum keyrand_mlx_type type, int64_t low, int64_t high);

/*
 * Draws along the middle axis of logits[outer][count][inner], into
 * out[outer][inner][samples]. Without a sample count, pass 1.
 */
int keyrand_mlx_categorical(const struct keyrand_key *key, uint32_t *out,
			    const float *logits, size_t outer, size_t count,
			    size_t inner, size_t samples);

/*
 * This thread's sequence
 *
 * keyrand_mlx_seed() gives the caller MLX's sequence for that seed. Every other
 * thread gets a sequence of its own from the seed, numbered in order of next
 * draw, unless it once called seed or set_state itself. An unseeded process
 * takes its seed from getrandom(), anew after fork().
 */
void keyrand_mlx_seed(uint64_t seed);
int keyrand_mlx_next_key(struct keyrand_key *key);
int keyrand_mlx_get_state(struct keyrand_key *state);
int keyrand_mlx_set_state(const struct keyrand_key *state);

#ifdef __cplusplus
}
#endif

#endif /* KEYRAND_MLX_H */
