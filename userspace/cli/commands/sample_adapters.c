// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The init and fill functions of permutation, Bernoulli and categorical. */
#include <stdlib.h>

#include "buffer.h"
#include "commands/sample_adapters.h"
#include "error.h"
#include "io/list_option.h"

const struct parameter p_parameter = {
	.type = PARAMETER_CUSTOM,
	.option = { .name = "p",
		    .argument = "LIST",
		    .help = "the probability of 1 (0.5), or one for each value" },
};

const struct parameter p_file_parameter = {
	.type = PARAMETER_CUSTOM,
	.option = { .name = "p-file",
		    .argument = "FILE",
		    .help = "read --p from a file" },
};

const struct parameter weights_parameter = {
	.type = PARAMETER_CUSTOM,
	.option = { .name = "weights",
		    .argument = "LIST",
		    .help = "each outcome's weight, such as 1,2,0" },
};

const struct parameter weights_file_parameter = {
	.type = PARAMETER_CUSTOM,
	.option = { .name = "weights-file",
		    .argument = "FILE",
		    .help = "read --weights from a file" },
};

const struct parameter logits_parameter = {
	.type = PARAMETER_CUSTOM,
	.option = { .name = "logits",
		    .argument = "LIST",
		    .help = "the logarithm of each outcome's weight" },
};

const struct parameter logits_file_parameter = {
	.type = PARAMETER_CUSTOM,
	.option = { .name = "logits-file",
		    .argument = "FILE",
		    .help = "read --logits from a file" },
};

const struct parameter temperature_parameter = {
	.type = PARAMETER_REAL,
	.default_text = "1",
	.option = { .name = "temperature",
		    .argument = "X",
		    .help = "the divisor of the logits (1)" },
};

/* Without --bound, the output is one permutation of -n values. */
void init_permutation(struct sampler *sampler, const struct args *args)
{
	const struct parameter *bound = sampler->distribution->parameters[0];

	sampler->group_size = sampler->values[0].u64;
	if (!args_has(args, &bound->option)) {
		args_require(args, &count_option, "permutation");
		sampler->group_size = args_get_size(args, &count_option, 1) ?:
									      1;
	}
}

int fill_permutation(const struct sampler *sampler, struct keyrand_rng *rng,
		     void *out, size_t n)
{
	return keyrand_fill_permutation(rng, out, n / sampler->group_size,
					sampler->group_size);
}

/* Stores the probabilities as doubles, rounded to precision. */
static void read_probabilities(struct sampler *sampler, const struct args *args,
			       enum precision precision)
{
	const struct option_spec *p = &p_parameter.option;
	const struct option_spec *p_file = &p_file_parameter.option;
	struct list list = { .count = 1 };

	args_exclude(args, p, OPTION_LIST(p_file));
	if (args_has_any(args, OPTION_LIST(p, p_file))) {
		list = read_list_option(args, p, p_file, precision);
	} else {
		list.values = allocate_buffer(1, sizeof(*list.values));
		list.values[0] = 0.5;
	}
	/* "0,1" is accepted for weights, because a single weight is useless. */
	if (list.is_also_scalar)
		die("%s is ambiguous, as it could be one probability or two: %s",
		    args_get_text(args, p_file) ?: args_get_spelling(args, p),
		    "use a decimal point, as in 0.1, or brackets, as in [0,1]");
	sampler->group_size = list.count;
	sampler->probabilities = list.values;
}

void init_bernoulli_f32(struct sampler *sampler, const struct args *args)
{
	double *doubles;
	float *floats;

	read_probabilities(sampler, args, PRECISION_F32);
	doubles = sampler->probabilities;
	floats = allocate_buffer(sampler->group_size, sizeof(*floats));
	for (size_t i = 0; i < sampler->group_size; i++)
		floats[i] = (float)doubles[i];
	free(doubles);
	sampler->probabilities = floats;
}

void init_bernoulli_f64(struct sampler *sampler, const struct args *args)
{
	read_probabilities(sampler, args, PRECISION_F64);
}

int fill_bernoulli_f32(const struct sampler *sampler, struct keyrand_rng *rng,
		       void *out, size_t n)
{
	const float *p = sampler->probabilities;
	size_t group_size = sampler->group_size;
	int result = 0;

	if (group_size == 1)
		return keyrand_fill_bernoulli_f32(rng, out, n, *p);
	for (size_t i = 0; i < n && !result; i += group_size)
		result = keyrand_fill_bernoulli_each_f32(rng, (bool *)out + i,
							 group_size, p);
	return result;
}

int fill_bernoulli_f64(const struct sampler *sampler, struct keyrand_rng *rng,
		       void *out, size_t n)
{
	const double *p = sampler->probabilities;
	size_t group_size = sampler->group_size;
	int result = 0;

	if (group_size == 1)
		return keyrand_fill_bernoulli_f64(rng, out, n, *p);
	for (size_t i = 0; i < n && !result; i += group_size)
		result = keyrand_fill_bernoulli_each_f64(rng, (bool *)out + i,
							 group_size, p);
	return result;
}

/* The temperature is the first parameter of the row. */
void init_categorical(struct sampler *sampler, const struct args *args)
{
	const struct option_spec *weights = &weights_parameter.option;
	const struct option_spec *weights_file = &weights_file_parameter.option;
	const struct option_spec *logits = &logits_parameter.option;
	const struct option_spec *logits_file = &logits_file_parameter.option;
	const struct option_spec *const *all_options =
		OPTION_LIST(weights, weights_file, logits, logits_file,
			    &temperature_parameter.option);
	struct keyrand_row row;
	struct list list;

	args_exclude(args, weights, all_options);
	args_exclude(args, weights_file, all_options);
	args_exclude(args, logits, OPTION_LIST(logits_file));
	if (args_has_any(args, OPTION_LIST(logits, logits_file))) {
		list = read_list_option(args, logits, logits_file,
					PRECISION_F64);
		row = keyrand_logits_f64(list.values, list.count,
					 sampler->values[0].real);
	} else if (args_has_any(args, OPTION_LIST(weights, weights_file))) {
		list = read_list_option(args, weights, weights_file,
					PRECISION_F64);
		row = keyrand_weights_f64(list.values, list.count);
	} else {
		die("categorical requires --weights, --weights-file, --logits or --logits-file");
	}
	die_on_error(keyrand_table_new(&sampler->table, row), "categorical");
	free(list.values);
}

int fill_categorical(const struct sampler *sampler, struct keyrand_rng *rng,
		     void *out, size_t n)
{
	return keyrand_fill_categorical_table(rng, out, n, sampler->table);
}
