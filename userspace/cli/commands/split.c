// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand split */
#include <string.h>

#include "commands/command.h"
#include "error.h"
#include "io/output.h"
#include "key_options.h"

static int run_split(struct args *args)
{
	struct keyrand_key key, child;
	uint64_t count;

	args_finish(args, split_command.options, "split");
	key = parse_key_options(args, KEY_REQUIRED);
	args_require(args, &count_option, "split");
	count = args_get_size(args, &count_option, 0);

	output_start(args, false);
	for (uint64_t index = 0; index < count; index++) {
		char *line = output_reserve(KEYRAND_TEXT_MAX);

		die_on_error(keyrand_key_child(&key, index, &child), "split");
		die_on_error(keyrand_key_format(&child, line, KEYRAND_TEXT_MAX),
			     "split");
		line += strlen(line);
		*line++ = '\n';
		output_commit(line);
	}
	output_finish(NULL);
	return 0;
}

const struct command split_command = {
	.name = "split",
	.usage = "split KEY -n N",
	.summary = "print independent child keys",
	.details =
		"Print children 0 to N - 1 of KEY, one per line. Each line is a TEXT for --key,\n"
		"and line I, counting from 0, selects the same stream as KEY --path I.",
	.example =
		"keyrand split --seed 42 -n 4 | xargs -n 1 keyrand sample f64 --key",
	.options = OPTION_LIST(&key_options, &count_option),
	.run = run_split,
};
