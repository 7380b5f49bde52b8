// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The parser knows the options of every subcommand, so that an option of
 * another subcommand is rejected by name and never ignored.
 */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "buffer.h"
#include "error.h"
#include "options.h"
#include "parse.h"

/* getopt_long() returns this plus the index in the set for a long option. */
#define LONG_OPTION_BASE 256
/* getopt_long() returns this for an operand, as optstring starts with "-". */
#define OPERAND_CODE 1
#define HELP_COLUMN_WIDTH 22

const struct option_spec bytes_option = {
	.name = "bytes",
	.argument = "N",
	.help = "the byte count, such as 4096, 4K or 0x1000",
};

const struct option_spec count_option = {
	.name = "count",
	.argument = "N",
	.help = "the number of values or keys to print",
	.letter = 'n',
};

static bool is_same_option(const struct option_spec *first,
			   const struct option_spec *second)
{
	return !strcmp(first->name, second->name);
}

void option_set_add(struct option_set *set, const struct option_spec *option)
{
	if (option->members) {
		option_set_add_list(set, option->members);
		return;
	}
	for (size_t i = 0; i < set->count; i++)
		if (is_same_option(set->specs[i], option))
			return;
	set->specs =
		reallocarray(set->specs, set->count + 1, sizeof(*set->specs));
	if (!set->specs)
		die_errno("cannot register --%s", option->name);
	set->specs[set->count++] = option;
}

void option_set_add_list(struct option_set *set,
			 const struct option_spec *const *list)
{
	for (; list && *list; list++)
		option_set_add(set, *list);
}

void option_set_print_help(const struct option_set *set)
{
	for (size_t i = 0; i < set->count; i++) {
		const struct option_spec *option = set->specs[i];
		int width = 0;

		printf("  ");
		if (option->letter)
			width += printf("-%c, ", option->letter);
		width +=
			printf("--%s %s", option->name, option->argument ?: "");
		printf("%*s%s\n", HELP_COLUMN_WIDTH - width, "", option->help);
	}
}

/* For a group, returns its first member that is present. */
static struct parsed_option *find_option(const struct args *args,
					 const struct option_spec *option)
{
	struct parsed_option *parsed = NULL;

	if (option->members) {
		for (size_t i = 0; !parsed && option->members[i]; i++)
			parsed = find_option(args, option->members[i]);
		return parsed;
	}
	for (size_t i = 0; i < args->option_count; i++)
		if (is_same_option(args->options[i].spec, option))
			return &args->options[i];
	return NULL;
}

/* Returns getopt_long()'s longopts, which the caller frees. */
static struct option *build_long_options(const struct option_set *set)
{
	struct option *table =
		allocate_buffer(2 * set->count + 1, sizeof(*table));
	size_t count = 0;

	for (size_t i = 0; i < set->count; i++) {
		const struct option_spec *option = set->specs[i];
		struct option entry = { option->name, !!option->argument, NULL,
					LONG_OPTION_BASE + (int)i };

		table[count++] = entry;
		entry.name = option->alias;
		if (entry.name)
			table[count++] = entry;
	}
	table[count] = (struct option){};
	return table;
}

/* Returns getopt_long()'s optstring, which the caller frees. */
static char *build_short_options(const struct option_set *set)
{
	char *text = allocate_buffer(2 * set->count + 2, 1), *end = text;

	*end++ = '-';
	for (size_t i = 0; i < set->count; i++) {
		if (!set->specs[i]->letter)
			continue;
		*end++ = set->specs[i]->letter;
		if (set->specs[i]->argument)
			*end++ = ':';
	}
	*end = '\0';
	return text;
}

/* code is the result of getopt_long(); long_name applies to a long option. */
static void record_option(struct args *args, const struct option_set *set,
			  int code, const char *long_name)
{
	struct parsed_option parsed = { .text = optarg };
	size_t index = 0;

	if (code >= LONG_OPTION_BASE) {
		index = code - LONG_OPTION_BASE;
		snprintf(parsed.spelling, sizeof(parsed.spelling), "--%s",
			 long_name);
	} else {
		while (set->specs[index]->letter != code)
			index++;
		snprintf(parsed.spelling, sizeof(parsed.spelling), "-%c", code);
	}
	parsed.spec = set->specs[index];
	if (!args_has(args, parsed.spec))
		args->options[args->option_count++] = parsed;
	else if (parsed.spec->argument)
		die("%s is specified twice", parsed.spelling);
}

void args_parse(struct args *args, int argc, char **argv,
		const struct option_set *known_options,
		bool (*begin_command)(const char *name))
{
	struct option *long_options = build_long_options(known_options);
	char *short_options = build_short_options(known_options);
	int code, index = 0, operand_count = 0;
	bool is_stopping_at_operand = false;

	/* The operands are stored in the part of argv that is already parsed. */
	*args = (struct args){ .operands = argv + 1 };
	args->options =
		allocate_buffer(known_options->count, sizeof(*args->options));
	argv[0] = program_invocation_short_name;
	while ((code = getopt_long(argc, argv, short_options, long_options,
				   &index)) > 0) {
		if (code == '?')
			die("see 'keyrand --help'");
		if (code != OPERAND_CODE) {
			record_option(args, known_options, code,
				      long_options[index].name);
			continue;
		}
		args->operands[operand_count++] = optarg;
		if (is_stopping_at_operand)
			break;
		if (operand_count == 1)
			is_stopping_at_operand = begin_command(optarg);
	}
	while (optind < argc)
		args->operands[operand_count++] = argv[optind++];
	args->operands[operand_count] = NULL;
	free(short_options);
	free(long_options);
}

const char *args_pop_operand(struct args *args, const char *operand_name)
{
	if (!*args->operands)
		die("missing argument %s; see --help", operand_name);
	return *args->operands++;
}

void args_accept(struct args *args, const struct option_spec *option)
{
	struct parsed_option *parsed = find_option(args, option);

	if (parsed)
		parsed->is_accepted = true;
	for (size_t i = 0; option->members && option->members[i]; i++)
		args_accept(args, option->members[i]);
}

void args_finish(struct args *args,
		 const struct option_spec *const *allowed_options,
		 const char *command_name)
{
	for (; allowed_options && *allowed_options; allowed_options++)
		args_accept(args, *allowed_options);
	for (size_t i = 0; i < args->option_count; i++)
		if (!args->options[i].is_accepted)
			die("%s does not apply to %s",
			    args->options[i].spelling, command_name);
	if (*args->operands)
		die("%s: unexpected argument '%s'", command_name,
		    *args->operands);
}

bool args_has(const struct args *args, const struct option_spec *option)
{
	return find_option(args, option);
}

bool args_has_any(const struct args *args,
		  const struct option_spec *const *list)
{
	return args_has(args, &(struct option_spec){ .members = list });
}

void args_require(const struct args *args, const struct option_spec *option,
		  const char *command_name)
{
	if (args_has(args, option))
		return;
	if (option->letter)
		die("%s requires -%c", command_name, option->letter);
	die("%s requires --%s", command_name, option->name);
}

void args_exclude(const struct args *args, const struct option_spec *option,
		  const struct option_spec *const *conflicts)
{
	if (!args_has(args, option))
		return;
	for (; *conflicts; conflicts++)
		if (*conflicts != option && args_has(args, *conflicts))
			die("%s cannot be combined with %s",
			    args_get_spelling(args, *conflicts),
			    args_get_spelling(args, option));
}

const char *args_get_text(const struct args *args,
			  const struct option_spec *option)
{
	const struct parsed_option *parsed = find_option(args, option);

	return parsed ? parsed->text : NULL;
}

const char *args_get_spelling(const struct args *args,
			      const struct option_spec *option)
{
	const struct parsed_option *parsed = find_option(args, option);

	return parsed ? parsed->spelling : NULL;
}

uint64_t args_get_u64(const struct args *args, const struct option_spec *option,
		      uint64_t default_value)
{
	const char *text = args_get_text(args, option);
	uint64_t value = default_value;

	if (text)
		die_on_option_error(args, option, parse_u64(text, &value));
	return value;
}

uint64_t args_get_size(const struct args *args,
		       const struct option_spec *option, uint64_t default_value)
{
	const char *text = args_get_text(args, option);
	uint64_t value = default_value;

	if (text)
		die_on_option_error(args, option, parse_size(text, &value));
	return value;
}

void die_on_option_error(const struct args *args,
			 const struct option_spec *option, const char *error)
{
	if (error)
		die("%s: '%s' %s", args_get_spelling(args, option),
		    args_get_text(args, option), error);
}
