/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The library's functions that are compiled once for each instruction set. */
#ifndef KR_SIMD_TRANSFORMS_H
#define KR_SIMD_TRANSFORMS_H

#include <keyrand.h>

#include <core/platform.h>

/* A transform may read its words up to the next multiple of this size. */
#define KR_WORD_PADDING_BYTES 128
/*
 * A row's weights are summed in blocks of this many, which determines the bits.
 */
#define KR_ROW_BLOCK_COUNT 64

/**
 * struct kr_chunk - consecutive samples to compute from stream words
 * @out: receives the samples. No sample is larger than its words, so @out may
 *       equal @words or overlap them from a lower address.
 * @words: the bytes of the stream
 * @n: the number of samples
 * @first_index: the index of the first sample in the caller's array
 * @swap_halves: exchange the halves of each little-endian 64-bit word, because
 *               the generator has 32-bit words. keyrand_u64() does the same by
 *               rotating the word by &keyrand_rng.u64_rotate_bits.
 */
struct kr_chunk {
	void *out;
	const u8 *words;
	size_t n;
	size_t first_index;
	bool swap_halves;
};

/* Computes a chunk's samples. Each transform has its own type of params. */
typedef void kr_transform(const struct kr_chunk *chunk, const void *params);

/* The params of a transform that has none. */
#define KR_NO_PARAMS ((const void *)"")

/*
 * Functions of one value that use fma, which needs its own compiler flag on
 * x86. The first six return a standard variate from one or two words.
 */
struct kr_single_value_functions {
	double (*normal_f32)(u64 word, u64 unused);
	double (*normal_f64)(u64 first_word, u64 second_word);
	double (*exponential_f32)(u64 word, u64 unused);
	double (*exponential_f64)(u64 word, u64 unused);
	double (*gumbel_f32)(u64 word, u64 unused);
	double (*gumbel_f64)(u64 word, u64 unused);
	double (*exp)(double x);
};

/* Each function is documented at its definition, in the named file. */
struct kr_transforms {
#define KR_TRANSFORM(name) kr_transform *name;
#include "transforms.def"

	/* distributions/integer-inl.h */
	size_t (*reduce_bounded)(u64 *out, const u64 *words, size_t n,
				 bool swap_halves, u64 bound, u64 offset);

	/* distributions/shuffle-inl.h */
	size_t (*reduce_shuffle_indices)(u64 *words, size_t count,
					 bool swap_halves, u64 n);
	void (*fill_iota)(int64_t *out, size_t n);

	/* distributions/categorical-inl.h */
	double (*find_max)(const void *values, size_t n, bool is_f64,
			   double min_valid);
	double (*compute_block_weights)(double *weights,
					const struct keyrand_row *row,
					size_t first, double max_value);

	/* frameworks/mlx/gumbel_argmax-inl.h */
	float (*mlx_compute_scores)(float *scores, const float *noise,
				    const float *logits, size_t n);
	size_t (*mlx_find_max_score)(float *current_max, const u8 *words,
				     const float *logits, size_t n);
	void (*mlx_update_columns)(u32 *argmax, float *max, const float *scores,
				   size_t n, u32 first_row, size_t row_count);

	const struct kr_single_value_functions *single_value;
};

extern const struct kr_transforms kr_scalar_transforms, kr_avx2_transforms,
	kr_avx512_transforms, kr_neon_transforms;
extern const struct kr_single_value_functions kr_portable_functions,
	kr_fma_functions;

#endif /* KR_SIMD_TRANSFORMS_H */
