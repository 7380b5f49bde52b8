/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A row of the distribution table, and a sampler: a row with parameter values. */
#ifndef KEYRAND_CLI_COMMANDS_SAMPLER_H
#define KEYRAND_CLI_COMMANDS_SAMPLER_H

#include <keyrand.h>

#include "io/format.h"
#include "options.h"
#include "parse.h"

#define PARAMETER_COUNT_MAX 6

enum parameter_type {
	/* A float for a distribution of TYPE_F32, and otherwise a double. */
	PARAMETER_REAL,
	/* The same, but rejected if it is 0 or underflows to 0. */
	PARAMETER_POSITIVE_REAL,
	PARAMETER_I64,
	/* An unsigned integer of at least 1, with an optional unit. */
	PARAMETER_COUNT,
	/* Parsed by the distribution's init function. */
	PARAMETER_CUSTOM
};

struct parameter {
	enum parameter_type type;
	/* Parsed if the option is absent; NULL makes the option required. */
	const char *default_text;
	struct option_spec option;
};

union parameter_value {
	double real;
	int64_t i64;
	uint64_t u64;
};

struct sampler;

/*
 * Exactly one member is set. Its name states the output type and the number of
 * parameters, so the compiler checks the signature of the library's function.
 */
struct fill_function {
	int (*u32_0)(struct keyrand_rng *rng, uint32_t *out, size_t n);
	int (*u64_0)(struct keyrand_rng *rng, uint64_t *out, size_t n);
	int (*u64_1)(struct keyrand_rng *rng, uint64_t *out, size_t n,
		     uint64_t a);
	int (*i64_2)(struct keyrand_rng *rng, int64_t *out, size_t n, int64_t a,
		     int64_t b);
	int (*f32_0)(struct keyrand_rng *rng, float *out, size_t n);
	int (*f32_1)(struct keyrand_rng *rng, float *out, size_t n, float a);
	int (*f32_2)(struct keyrand_rng *rng, float *out, size_t n, float a,
		     float b);
	int (*f64_0)(struct keyrand_rng *rng, double *out, size_t n);
	int (*f64_1)(struct keyrand_rng *rng, double *out, size_t n, double a);
	int (*f64_2)(struct keyrand_rng *rng, double *out, size_t n, double a,
		     double b);
	/* For any other signature. */
	int (*adapter)(const struct sampler *sampler, struct keyrand_rng *rng,
		       void *out, size_t n);
};

struct distribution {
	const char *name;
	enum element_type type;
	/* The minimum number of stream bytes that one value consumes. */
	unsigned int bytes_per_value;
	/* In the order of the fill function's arguments; the rest are NULL. */
	const struct parameter *parameters[PARAMETER_COUNT_MAX];
	struct fill_function fill;
	/* Optional: parses the parameters of type PARAMETER_CUSTOM. */
	void (*init)(struct sampler *sampler, const struct args *args);
	/* Optional: replaces the help text that is derived from parameters. */
	const char *usage;
};

struct sampler {
	const struct distribution *distribution;
	/* Indexed as distribution->parameters is. */
	union parameter_value values[PARAMETER_COUNT_MAX];
	/* The value count is a multiple of this: a permutation or list length. */
	uint64_t group_size;
	/* Bernoulli: group_size floats or doubles. */
	void *probabilities;
	/* Categorical. */
	struct keyrand_table *table;
};

size_t count_parameters(const struct distribution *distribution);
/* Parses the parameters. The library validates their values in each fill. */
void sampler_init(struct sampler *sampler,
		  const struct distribution *distribution,
		  const struct args *args);
void sampler_free(struct sampler *sampler);
/* Returns 0 or a negative errno. n is a multiple of sampler->group_size. */
int sampler_fill(const struct sampler *sampler, struct keyrand_rng *rng,
		 void *out, size_t n);

#endif /* KEYRAND_CLI_COMMANDS_SAMPLER_H */
