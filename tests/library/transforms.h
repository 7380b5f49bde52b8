/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A transform converts stream bytes to samples of a distribution. This
 * interface wraps every transform in one signature, so that each test is
 * written once. transforms.def lists them.
 */
#ifndef TRANSFORMS_H
#define TRANSFORMS_H

#include <keyrand.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))

/* The largest n that the per-element parameter arrays support. */
#define TRANSFORM_VALUES_MAX 1000000
/* The size of the largest value, a permutation, in 64-bit words. */
#define VALUE_WORDS_MAX 5

struct parameters {
	/* The floating-point parameters, in the order of the arguments. */
	double a, b;
	int64_t lo, hi;
	/* The bound of keyrand_below(), or the length of a permutation. */
	uint64_t count;
	/* keyrand_fill_bernoulli_each_*() take their p from row.values. */
	struct keyrand_row row;
	struct keyrand_table *table;
};

struct transform {
	/* The suffix of keyrand_fill_. */
	const char *name;
	/* The name and a variant's suffix, which together are unique. */
	const char *label;
	int (*fill)(struct keyrand_rng *rng, void *out, size_t n,
		    const struct parameters *p);
	void (*draw)(struct keyrand_rng *rng, void *out,
		     const struct parameters *p);
	/* The size of one output value. */
	size_t value_size;
	/* The stream bytes consumed per value; 0 for rejection sampling. */
	size_t stream_bytes;
	bool is_float;
	/* Every sample is greater than 0. */
	bool is_positive;
	/* The value is an index, so a failed draw returns -1. */
	bool is_index;
	/* Consecutive single draws are served from the lookahead buffer. */
	bool has_lookahead;
	/* The bytes by which row.values advances for each output value. */
	size_t stride;
	/* The names by which error messages refer to a and b. */
	const char *parameter_names[2];
	/* Required, unless the value or a parameter is an array. */
	double (*cdf)(long double x, const struct parameters *p);
	struct parameters params;
};

size_t get_transform_count(void);
/* Returns NULL if index >= get_transform_count(). */
const struct transform *get_transform(size_t index);
const struct transform *get_transform_by_label(const char *label);

/*
 * These write out[first] to out[first + n - 1], by one fill or by n single
 * draws.
 */
int transform_fill(const struct transform *t, struct keyrand_rng *rng,
		   void *out, size_t first, size_t n);
void transform_draw(const struct transform *t, struct keyrand_rng *rng,
		    void *out, size_t first, size_t n);

/* Returns out[i]. A 64-bit integer is read as signed. */
long double transform_get_value(const struct transform *t, const void *out,
				size_t i);

/* Returns whether out[0] is what a failed single draw must return. */
bool transform_is_failure_value(const struct transform *t, const void *out);

/* The library's generator ids are 1 to this count. */
uint32_t get_generator_count(void);

/*
 * Selects the backend at index. If there is none, selects the fastest and
 * returns false.
 */
bool select_backend(size_t index);

#endif /* TRANSFORMS_H */
