// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: known_answers DIRECTORY
 * Checks each case of the vector files on every backend. It prints TAP itself,
 * because the cases are read at run time and the cross toolchains have no
 * cmocka.
 */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#include "known_answers.h"

static unsigned int case_count, failure_count;

size_t vector_get_floats(const struct vector *v, const char *name, float *out)
{
	uint64_t bits[VECTOR_LINE_MAX];
	size_t n = vector_get_list(v, name, bits, VECTOR_LINE_MAX);

	for (size_t i = 0; i < n; i++)
		out[i] = float_from_bits(bits[i]);
	return n;
}

/* Maps float bits to integers such that adjacent floats differ by 1. */
static int64_t get_float_rank(uint64_t bits, size_t size)
{
	int64_t sign = 1LL << (8 * size - 1);

	return bits & sign ? sign - (int64_t)bits : (int64_t)bits;
}

bool vector_matches_within_ulp(const struct vector *v, const void *array,
			       size_t n, size_t size)
{
	uint64_t expected[VECTOR_LINE_MAX];

	if (vector_get_expected(v, expected, VECTOR_LINE_MAX) != n)
		return vector_matches(v, array, n, size);
	for (size_t i = 0; i < n; i++)
		if (llabs(get_float_rank(get_element(array, i, size), size) -
			  get_float_rank(expected[i], size)) > 1)
			return false;
	return true;
}

static const struct operation *find_operation(const struct operation *op,
					      const char *name)
{
	for (; op->name; op++)
		if (!fnmatch(op->name, name, 0))
			return op;
	return NULL;
}

static size_t get_element_count(const struct vector *v)
{
	if (vector_has(v, "samples"))
		return vector_get_number(v, "outer") *
		       vector_get_number(v, "inner") *
		       vector_get_number(v, "samples");
	return vector_has(v, "n") ? vector_get_number(v, "n") : 1;
}

static enum test_result check_on_all_backends(const struct operation *op,
					      const struct vector *v)
{
	enum test_result result = PASS;
	size_t n = get_element_count(v);

	for (size_t b = 0; result == PASS && select_backend(b); b++) {
		void *out = calloc(n ? n : 1, sizeof(struct keyrand_key));

		result = out ? op->check(v, out, n) : FAIL;
		free(out);
	}
	return result;
}

static void run_case(const struct vector *v, void *)
{
	const struct operation *op = find_operation(stream_operations, v->op);
	enum test_result result;

	if (!op)
		op = find_operation(mlx_operations, v->op);
	result = op ? check_on_all_backends(op, v) : SKIP;

	printf("%s %u - %s:%u %s", result == FAIL ? "not ok" : "ok",
	       ++case_count, v->file, v->line, v->op);
	if (result == SKIP)
		printf(" # SKIP keyrand has no such operation");
	if (result == FAIL)
		printf(" on %s", keyrand_backend());
	printf("\n");
	failure_count += result == FAIL;
}

int main(int argc, char **argv)
{
	if (argc != 2) {
		fprintf(stderr, "Usage: %s DIRECTORY\n", argv[0]);
		return 2;
	}
	for (size_t b = 0; keyrand_backend_name(b); b++)
		printf("# backend %s\n", keyrand_backend_name(b));
	run_vector_cases(argv[1], run_case, NULL);
	printf("1..%u\n", case_count);
	return failure_count > 0;
}
