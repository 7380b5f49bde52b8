/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Parses the test vectors that tests/vectors/README.md describes. It needs only
 * libc, so it can be cross-compiled. An unreadable file or a malformed case
 * terminates the program with TAP's "Bail out!".
 */
#ifndef VECTOR_H
#define VECTOR_H

#include <linux/keyrand.h>
#include <stddef.h>
#include <stdint.h>

#include "elements.h"

#define VECTOR_LINE_MAX 1024

struct vector {
	const char *file;
	unsigned int line;
	const char *op;
	const char *parameters;
	const char *expected;
};

/* Calls callback for each case of each *.txt file in directory, in order. */
void run_vector_cases(const char *directory,
		      void (*callback)(const struct vector *v, void *context),
		      void *context);

bool vector_has(const struct vector *v, const char *name);
bool vector_value_equals(const struct vector *v, const char *name,
			 const char *value);
uint64_t vector_get_number(const struct vector *v, const char *name);
/* Returns the length of the list. */
size_t vector_get_list(const struct vector *v, const char *name, uint64_t *out,
		       size_t max);

/*
 * Builds a key from the generator, key and stream parameters. Without a
 * generator, key holds the two 32-bit words of an MLX key.
 */
struct keyrand_key vector_get_key(const struct vector *v);

/* Returns the number of expected elements, or 0 if the result is a CRC. */
size_t vector_get_expected(const struct vector *v, uint64_t *out, size_t max);
/* Compares the expected result with n elements of size bytes, exactly. */
bool vector_matches(const struct vector *v, const void *array, size_t n,
		    size_t size);

#endif /* VECTOR_H */
