/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The command line. Each option is a struct option_spec, defined in the file
 * that implements it. An option list is a NULL-terminated array of pointers to
 * them. Two specs with the same name denote the same option.
 */
#ifndef KEYRAND_CLI_OPTIONS_H
#define KEYRAND_CLI_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

#define OPTION_LIST(...) \
	((const struct option_spec *const[]){ __VA_ARGS__, NULL })

struct option_spec {
	/* The long name, without dashes. */
	const char *name;
	/* The argument's placeholder in the help; NULL for a flag. */
	const char *argument;
	const char *help;
	/* An optional short name, and an optional second long name. */
	char letter;
	const char *alias;
	/* Set alone, it makes this a group that stands for the listed options. */
	const struct option_spec *const *members;
};

/* Distinct options in insertion order. Zero it first; finally free specs. */
struct option_set {
	const struct option_spec **specs;
	size_t count;
};

struct parsed_option {
	const struct option_spec *spec;
	/* The option's argument; NULL for a flag. */
	const char *text;
	/* The form that the user chose, such as "-n" or "--count". */
	char spelling[64];
	bool is_accepted;
};

struct args {
	/* In command-line order. The caller of args_parse() frees the array. */
	struct parsed_option *options;
	size_t option_count;
	/* The operands that have not been consumed yet, followed by NULL. */
	char **operands;
};

extern const struct option_spec bytes_option, count_option;

void option_set_add(struct option_set *set, const struct option_spec *option);
/* list may be NULL. */
void option_set_add_list(struct option_set *set,
			 const struct option_spec *const *list);
void option_set_print_help(const struct option_set *set);

/*
 * Reorders argv, and rejects any option that is not in known_options. It calls
 * begin_command() with the first operand. If that returns true, the options end
 * at the second operand.
 */
void args_parse(struct args *args, int argc, char **argv,
		const struct option_set *known_options,
		bool (*begin_command)(const char *name));
/* Consumes the next operand. operand_name is for the error if none is left. */
const char *args_pop_operand(struct args *args, const char *operand_name);
/* Exempts an option from the check in args_finish(). */
void args_accept(struct args *args, const struct option_spec *option);
/*
 * Rejects any remaining operand, and any option that is neither accepted nor in
 * allowed_options, which may be NULL.
 */
void args_finish(struct args *args,
		 const struct option_spec *const *allowed_options,
		 const char *command_name);

/* A group is present if any of its members is. */
bool args_has(const struct args *args, const struct option_spec *option);
bool args_has_any(const struct args *args,
		  const struct option_spec *const *list);
void args_require(const struct args *args, const struct option_spec *option,
		  const char *command_name);
/* If option is present, rejects every other entry of conflicts. */
void args_exclude(const struct args *args, const struct option_spec *option,
		  const struct option_spec *const *conflicts);

/* These return NULL if the option is absent. */
const char *args_get_text(const struct args *args,
			  const struct option_spec *option);
const char *args_get_spelling(const struct args *args,
			      const struct option_spec *option);

/* These return default_value if the option is absent. */
uint64_t args_get_u64(const struct args *args, const struct option_spec *option,
		      uint64_t default_value);
uint64_t args_get_size(const struct args *args,
		       const struct option_spec *option,
		       uint64_t default_value);

/* Unless error is NULL, exits with "OPTION: 'TEXT' ERROR". See parse.h. */
void die_on_option_error(const struct args *args,
			 const struct option_spec *option, const char *error);

#endif /* KEYRAND_CLI_OPTIONS_H */
