// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * keyrand(1): the table of subcommands, and their help. The command never calls
 * setlocale(), so numbers are parsed and printed the same in every locale.
 */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <keyrand.h>

#include "array_size.h"
#include "commands/command.h"
#include "error.h"
#include "io/blocking.h"

static const struct command *const commands[] = {
	&cat_command,  &sample_command, &split_command,	 &set_command,
	&get_command,  &fill_command,	&verify_command, &node_command,
	&info_command, &run_command,
};

static const struct option_spec help_option = {
	.name = "help",
	.help = "print this help",
	.letter = 'h',
};

static const struct option_spec version_option = {
	.name = "version",
	.help = "print the version",
	.letter = 'V',
};

static void add_command_options(struct option_set *set,
				const struct command *command)
{
	option_set_add_list(set, command->options);
	if (command->add_table_options)
		command->add_table_options(set);
}

static const struct command *find_command(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (!strcmp(name, commands[i]->name))
			return commands[i];
	die("unknown command '%s'; see 'keyrand --help'", name);
}

static bool begin_command(const char *name)
{
	if (!strcmp(name, "help") || !find_command(name)->executes_operands)
		return false;
	fatal_exit_status = EXIT_RUN_ERROR;
	return true;
}

static void parse_command_line(struct args *args, int argc, char **argv)
{
	struct option_set options = {};

	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		add_command_options(&options, commands[i]);
	option_set_add(&options, &help_option);
	option_set_add(&options, &version_option);
	args_parse(args, argc, argv, &options, begin_command);
	free(options.specs);
}

static void print_overview(FILE *out)
{
	fputs("Usage: keyrand COMMAND [OPTION]...\n"
	      "Reproducible random streams. Not for cryptography.\n"
	      "\nCommands:\n",
	      out);
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		fprintf(out, "  %-8s%s\n", commands[i]->name,
			commands[i]->summary);
	fputs("\nKEY is --seed N or --key TEXT, and selects a deterministic random byte stream.\n"
	      "The exit status is 0, 1 for mismatched or unreadable data, or 2 for an error.\n"
	      "\nExample:\n"
	      "  keyrand sample range --lo 1 --hi 6 --seed 42 -n 10\n"
	      "\nSee 'keyrand COMMAND --help', 'keyrand --version' and keyrand(1).\n",
	      out);
}

static void print_help(const struct command *command)
{
	struct option_set options = {};

	add_command_options(&options, command);
	option_set_add(&options, &help_option);
	printf("Usage: keyrand %s\n\n%s\n", command->usage, command->details);
	if (command->print_table_help)
		command->print_table_help();
	printf("\nOptions:\n");
	option_set_print_help(&options);
	printf("\nExample:\n  %s\n", command->example);
	free(options.specs);
}

static int dispatch_command(struct args *args)
{
	bool show_help = args_has(args, &help_option);
	const struct command *command;

	if (args_has(args, &version_option)) {
		printf("keyrand %s\n", keyrand_version());
		return 0;
	}
	if (*args->operands && !strcmp(*args->operands, "help")) {
		args->operands++;
		show_help = true;
	}
	if (!*args->operands) {
		print_overview(show_help ? stdout : stderr);
		return show_help ? 0 : EXIT_ERROR;
	}

	command = find_command(*args->operands++);
	if (show_help) {
		print_help(command);
		return 0;
	}
	/* Only info can run if KEYRAND_BACKEND is invalid. */
	if (command != &info_command && !keyrand_backend())
		die("%s", get_library_error());
	return command->run(args);
}

/*
 * Opens /dev/null on each closed standard descriptor, so that a file opened later
 * cannot become stderr and receive messages. The access mode is the opposite of
 * the usual one, so I/O on the descriptor still fails with EBADF. After an exec
 * the descriptor is closed again.
 */
static void reserve_standard_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
		int flags = (fd ? O_RDONLY : O_WRONLY) | O_CLOEXEC;

		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", flags) < 0)
			die_errno("/dev/null");
	}
}

static void discard_signal(int)
{
}

/* Ignores a signal until an exec, which restores the inherited disposition. */
static void ignore_signal(int signal_number)
{
	if (signal(signal_number, discard_signal) == SIG_IGN)
		signal(signal_number, SIG_IGN);
}

int main(int argc, char **argv)
{
	struct args args;
	int status;

	reserve_standard_descriptors();
	replace_standard_streams();
	/* write() then fails with EPIPE or EFBIG, which its caller handles. */
	ignore_signal(SIGPIPE);
	ignore_signal(SIGXFSZ);

	parse_command_line(&args, argc, argv);
	status = dispatch_command(&args);
	free(args.options);
	if ((fflush(stdout) || ferror(stdout)) && errno != EPIPE) {
		warn("cannot write to standard output");
		/* EXIT_MISMATCH takes precedence over any error. */
		return status ?: EXIT_ERROR;
	}
	return status;
}
