/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Maps the operations of the vector files to calls of the library. */
#ifndef KNOWN_ANSWERS_H
#define KNOWN_ANSWERS_H

#include "transforms.h"
#include "vector.h"

/* A bool converts to FAIL or PASS. */
enum test_result {
	FAIL,
	PASS,
	SKIP
};

struct operation {
	/* An fnmatch() pattern, or NULL in the last entry of a table. */
	const char *name;
	/* out is large enough for n keys, and for one block. */
	enum test_result (*check)(const struct vector *v, void *out, size_t n);
};

extern const struct operation stream_operations[];
extern const struct operation mlx_operations[];

static inline float float_from_bits(uint32_t bits)
{
	float value;

	__builtin_memcpy(&value, &bits, sizeof(value));
	return value;
}

static inline float vector_get_float(const struct vector *v, const char *name)
{
	return float_from_bits(vector_get_number(v, name));
}

/* Returns the length of the list, which is at most VECTOR_LINE_MAX. */
size_t vector_get_floats(const struct vector *v, const char *name, float *out);

/* Like vector_matches(), but a listed float may differ by one ulp. */
bool vector_matches_within_ulp(const struct vector *v, const void *array,
			       size_t n, size_t size);

#endif /* KNOWN_ANSWERS_H */
