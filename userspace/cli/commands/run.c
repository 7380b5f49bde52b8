// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand run */
#include <unistd.h>

#include "commands/command.h"
#include "error.h"
#include "key_options.h"
#include "run/launch.h"

/* As in env(1). */
#define EXIT_NOT_EXECUTABLE 126
#define EXIT_NOT_FOUND 127

static int execute_command(struct args *args)
{
	char **command_line = args->operands;
	struct keyrand_key key;

	args_pop_operand(args, "COMMAND");
	while (*args->operands)
		args->operands++;
	args_finish(args, run_command.options, "run");
	key = parse_key_options(args, KEY_RANDOM);
#ifdef HAVE_TRACER
	start_tracing(&key);
#else
	(void)key;
	die("run is supported only on x86-64 and arm64");
#endif
	execvp(*command_line, command_line);
	err(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE,
	    "cannot execute '%s'", *command_line);
}

const struct command run_command = {
	.name = "run",
	.usage = "run [KEY] [--] COMMAND [ARGUMENT]...",
	.summary = "run a program with repeatable kernel randomness",
	.details =
		"Run COMMAND so that getrandom(), /dev/urandom, /dev/random and AT_RANDOM give\n"
		"bytes from KEY, in every process and thread. Any secret that it generates is\n"
		"predictable. Without a KEY, use a random seed and print it on standard error.\n"
		"The exit status is that of COMMAND, or 125 to 127 if it cannot be run.",
	.example = "keyrand run --seed 42 -- shuf -i 1-10",
	.options = OPTION_LIST(&key_options),
	.executes_operands = true,
	.run = execute_command,
};
