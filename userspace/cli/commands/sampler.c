// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Parses a distribution's parameters, and passes them to its fill function. */
#include <stdlib.h>

#include "commands/sampler.h"

size_t count_parameters(const struct distribution *distribution)
{
	size_t count = 0;

	while (count < PARAMETER_COUNT_MAX && distribution->parameters[count])
		count++;
	return count;
}

/* Returns NULL or an error phrase, as the functions of parse.h do. */
static const char *parse_parameter(const char *text, enum parameter_type type,
				   bool is_f32, union parameter_value *value)
{
	const char *error;

	if (type == PARAMETER_I64)
		return parse_i64(text, &value->i64);
	if (type == PARAMETER_COUNT) {
		error = parse_size(text, &value->u64);
		return error || value->u64 ? error : "must be positive";
	}
	error = parse_real(text, is_f32 ? PRECISION_F32 : PRECISION_F64,
			   &value->real);
	/* After an underflow, the library's message could quote only the 0. */
	if (!error && type == PARAMETER_POSITIVE_REAL && !value->real)
		return is_f32 ? "must be positive as a 32-bit float" :
				"must be positive as a 64-bit float";
	return error;
}

void sampler_init(struct sampler *sampler,
		  const struct distribution *distribution,
		  const struct args *args)
{
	*sampler = (struct sampler){ .distribution = distribution,
				     .group_size = 1 };
	for (size_t i = 0; i < count_parameters(distribution); i++) {
		const struct parameter *parameter = distribution->parameters[i];
		const struct option_spec *option = &parameter->option;
		const char *text = args_get_text(args, option) ?:
					   parameter->default_text;
		const char *error;

		if (parameter->type == PARAMETER_CUSTOM)
			continue;
		if (!text)
			args_require(args, option, distribution->name);
		error = parse_parameter(text, parameter->type,
					distribution->type == TYPE_F32,
					&sampler->values[i]);
		die_on_option_error(args, option, error);
	}
	if (distribution->init)
		distribution->init(sampler, args);
}

void sampler_free(struct sampler *sampler)
{
	free(sampler->probabilities);
	keyrand_table_free(sampler->table);
}

int sampler_fill(const struct sampler *sampler, struct keyrand_rng *rng,
		 void *out, size_t n)
{
	const struct fill_function *fill = &sampler->distribution->fill;
	union parameter_value a = sampler->values[0], b = sampler->values[1];

	if (fill->u32_0)
		return fill->u32_0(rng, out, n);
	if (fill->u64_0)
		return fill->u64_0(rng, out, n);
	if (fill->u64_1)
		return fill->u64_1(rng, out, n, a.u64);
	if (fill->i64_2)
		return fill->i64_2(rng, out, n, a.i64, b.i64);
	if (fill->f32_0)
		return fill->f32_0(rng, out, n);
	if (fill->f32_1)
		return fill->f32_1(rng, out, n, (float)a.real);
	if (fill->f32_2)
		return fill->f32_2(rng, out, n, (float)a.real, (float)b.real);
	if (fill->f64_0)
		return fill->f64_0(rng, out, n);
	if (fill->f64_1)
		return fill->f64_1(rng, out, n, a.real);
	if (fill->f64_2)
		return fill->f64_2(rng, out, n, a.real, b.real);
	return fill->adapter(sampler, rng, out, n);
}
