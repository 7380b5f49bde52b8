// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand get: prints the cursor of the open device on standard input. */
#include <stdio.h>
#include <unistd.h>

#include "commands/command.h"
#include "device.h"
#include "error.h"

static int run_get(struct args *args)
{
	char text[KEYRAND_TEXT_MAX];
	struct keyrand_cursor cursor;

	args_finish(args, get_command.options, "get");
	die_on_device_error(keyrand_device_get_cursor(STDIN_FILENO, &cursor),
			    "standard input");
	die_on_error(keyrand_cursor_format(&cursor, text, sizeof(text)), "get");
	puts(text);
	return 0;
}

const struct command get_command = {
	.name = "get",
	.usage = "get <DEVICE",
	.summary = "print the checkpoint of the device on standard input",
	.details =
		"Print the key and position of the open device on standard input, as a\n"
		"checkpoint that --resume reads.",
	.example =
		"{ keyrand get >start.txt; head -c 1K >data.bin; } </dev/keyrand",
	.run = run_get,
};
