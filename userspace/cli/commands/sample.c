// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand sample */
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "buffer.h"
#include "commands/command.h"
#include "commands/sample_table.h"
#include "commands/shuffle.h"
#include "error.h"
#include "io/output.h"
#include "key_options.h"

static void add_parameter_options(struct option_set *set)
{
	for (size_t i = 0; i < distribution_count; i++)
		for (size_t j = 0; j < count_parameters(&distributions[i]); j++)
			option_set_add(set,
				       &distributions[i].parameters[j]->option);
}

static void print_parameter_usage(const struct distribution *distribution)
{
	if (!count_parameters(distribution))
		printf(" (no parameters)");
	for (size_t i = 0; i < count_parameters(distribution); i++) {
		const struct parameter *parameter = distribution->parameters[i];
		const struct option_spec *option = &parameter->option;

		if (parameter->default_text)
			printf(" [--%s %s]", option->name,
			       parameter->default_text);
		else
			printf(" --%s %s", option->name, option->argument);
	}
}

static void print_distributions(void)
{
	printf("\nDistributions:\n");
	for (size_t i = 0; i < distribution_count; i++) {
		printf("  %-21s", distributions[i].name);
		if (distributions[i].usage)
			printf(" %s", distributions[i].usage);
		else
			print_parameter_usage(&distributions[i]);
		putchar('\n');
	}
	printf("  %-21s %s\n", "shuffle", "(the lines of standard input)");
}

static const struct distribution *find_distribution(const char *name)
{
	size_t len = strlen(name);

	for (size_t i = 0; i < distribution_count; i++)
		if (!strcmp(name, distributions[i].name))
			return &distributions[i];
	for (size_t i = 0; i < distribution_count; i++) {
		const char *candidate = distributions[i].name;

		if (!strncmp(name, candidate, len) &&
		    !strcmp(candidate + len, "_f32"))
			die("'%s' requires a precision suffix, as in %s", name,
			    candidate);
	}
	die("unknown distribution '%s'; see 'keyrand sample --help'", name);
}

static uint64_t parse_count_option(const struct args *args, uint64_t group_size)
{
	uint64_t count = args_get_size(args, &count_option, group_size);

	if (count % group_size)
		die("%s counts single values, so it must be a multiple of %" PRIu64
		    ", got %" PRIu64,
		    args_get_spelling(args, &count_option), group_size, count);
	return count;
}

static void write_samples(const struct args *args,
			  const struct distribution *distribution)
{
	enum output_format format = parse_format_option(args);
	size_t element_size = get_element_size(distribution->type);
	uint64_t count, chunk_len, byte_count;
	struct sampler sampler;
	struct keyrand_rng rng;
	void *values;

	sampler_init(&sampler, distribution, args);
	count = parse_count_option(args, sampler.group_size);
	chunk_len = BUFFER_BYTES / element_size;
	chunk_len = MAX(chunk_len - chunk_len % sampler.group_size,
			sampler.group_size);
	values = allocate_buffer(chunk_len, element_size);

	output_start(args, format != FORMAT_TEXT);
	if (ckd_mul(&byte_count, count, distribution->bytes_per_value))
		byte_count = UINT64_MAX;
	check_stream_length(args, &count_option, byte_count,
			    init_rng_from_options(args, &rng));

	/* The first fill validates the parameters, so it precedes any output. */
	chunk_len = MIN(chunk_len, count);
	die_on_error(sampler_fill(&sampler, &rng, values, chunk_len),
		     distribution->name);
	if (format == FORMAT_NPY)
		write_npy_header(distribution->type, count);
	while (chunk_len) {
		write_values(format, distribution->type, values, chunk_len);
		count -= chunk_len;
		chunk_len = MIN(chunk_len, count);
		die_on_error(sampler_fill(&sampler, &rng, values, chunk_len),
			     distribution->name);
	}
	output_finish(&rng);
	free(values);
	sampler_free(&sampler);
}

static int run_sample(struct args *args)
{
	const char *name = args_pop_operand(args, "DIST");
	const struct distribution *distribution;

	if (!strcmp(name, "shuffle")) {
		shuffle_lines(args);
		return 0;
	}
	distribution = find_distribution(name);
	for (size_t i = 0; i < count_parameters(distribution); i++)
		args_accept(args, &distribution->parameters[i]->option);
	args_finish(args, sample_command.options, name);
	write_samples(args, distribution);
	return 0;
}

const struct command sample_command = {
	.name = "sample",
	.usage = "sample DIST [PARAMETERS] [KEY] [-n N] [--format FORMAT]",
	.summary = "draw from a distribution",
	.details =
		"Print N values, or one, from the distribution DIST: as text that round-trips\n"
		"exactly, as raw little-endian values, or as a NumPy array. Without a KEY, use\n"
		"a random seed and print it on standard error. A number in brackets below is the\n"
		"default of an optional parameter.",
	.example =
		"keyrand sample normal_f32 --stddev 0.02 --seed 42 -n 1M --format npy >w.npy",
	.options = OPTION_LIST(&cursor_options, &count_option, &format_option,
			       &checkpoint_option, &device_option),
	.add_table_options = add_parameter_options,
	.print_table_help = print_distributions,
	.run = run_sample,
};
