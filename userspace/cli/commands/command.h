/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The subcommands. Each is defined in the file of its name. */
#ifndef KEYRAND_CLI_COMMANDS_COMMAND_H
#define KEYRAND_CLI_COMMANDS_COMMAND_H

#include "options.h"

struct command {
	const char *name;
	const char *usage;
	const char *summary;
	const char *details;
	const char *example;
	/* An OPTION_LIST(), or NULL. */
	const struct option_spec *const *options;
	/* Optional: the options and the help section that a table defines. */
	void (*add_table_options)(struct option_set *set);
	void (*print_table_help)(void);
	/* If set, the first operand ends the options, and errors exit with 125. */
	bool executes_operands;
	/* Returns the exit status. */
	int (*run)(struct args *args);
};

extern const struct command cat_command, sample_command, split_command,
	set_command, get_command, fill_command, verify_command, node_command,
	info_command, run_command;

#endif /* KEYRAND_CLI_COMMANDS_COMMAND_H */
