// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand set: sets the cursor of the open device on standard input. */
#include <sys/epoll.h>
#include <unistd.h>

#include "commands/command.h"
#include "device.h"
#include "error.h"
#include "key_options.h"

/*
 * Closes stdin, and returns whether its open file still exists. epoll drops a
 * file with its last reference, and the device is always readable. Unlike
 * /proc, this sees the processes of other users and other namespaces.
 */
static bool close_input_and_test_shared(void)
{
	struct epoll_event event = { .events = EPOLLIN };
	bool is_shared;
	int epoll_fd;

	/* Inherited duplicates of stdin would be closed at exit too. */
	closefrom(STDERR_FILENO + 1);
	epoll_fd = epoll_create1(0);
	if (epoll_fd < 0 ||
	    epoll_ctl(epoll_fd, EPOLL_CTL_ADD, STDIN_FILENO, &event))
		die_errno("cannot poll standard input");
	close(STDIN_FILENO);
	is_shared = epoll_wait(epoll_fd, &event, 1, 0);
	close(epoll_fd);
	return is_shared;
}

static int run_set(struct args *args)
{
	struct keyrand_cursor cursor;
	struct keyrand_info info;

	args_finish(args, set_command.options, "set");
	die_on_device_error(keyrand_device_info(STDIN_FILENO, &info),
			    "standard input");
	cursor = parse_cursor_options(args, KEY_REQUIRED);
	set_device_cursor(STDIN_FILENO, "standard input", &cursor);
	if (!close_input_and_test_shared())
		die("set has no effect: no other process holds this open file.\n"
		    "Share the redirection with the reader, as in:\n"
		    "  { keyrand set --seed 42; head -c 8; } </dev/keyrand");
	return 0;
}

const struct command set_command = {
	.name = "set",
	.usage = "set KEY [--offset N] <DEVICE",
	.summary = "set the key of the open device on standard input",
	.details =
		"Set the key of the open device on standard input: of that one open file only.\n"
		"Each new open of " KEYRAND_DEVICE
		" has a random key, so the reader must share\n"
		"the redirection, as in the example. For a path with a fixed key, see 'node'.",
	.example =
		"{ keyrand set --seed 42; dd bs=1M skip=1000000 count=1; } </dev/keyrand",
	.options = OPTION_LIST(&cursor_options),
	.run = run_set,
};
