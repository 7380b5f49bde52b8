// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand node */
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"
#include "device.h"
#include "error.h"
#include "io/file.h"
#include "key_options.h"

#define CLASS_DIRECTORY "/sys/class/keyrand"
#define NODE_PREFIX CLASS_DIRECTORY "/keyrand-"

static void add_node(struct args *args)
{
	const char *name = args_pop_operand(args, "NAME");
	struct keyrand_key key;
	uint64_t length;

	args_finish(args, node_command.options, "node add");
	key = parse_key_options(args, KEY_REQUIRED);
	length = args_get_size(args, &bytes_option, 0);
	check_stream_length(args, &bytes_option, length, KEYRAND_STREAM_BYTES);
	/* To the module, 0 means the whole stream. */
	if (args_has(args, &bytes_option) && !length)
		die_on_option_error(args, &bytes_option, "must be positive");
	add_device_node(name, &key, length);
}

static void remove_node(struct args *args)
{
	const char *name = args_pop_operand(args, "NAME");

	args_finish(args, NULL, "node remove");
	remove_device_node(name);
}

static void list_nodes(struct args *args)
{
	char key[KEYRAND_TEXT_MAX], length[KEYRAND_TEXT_MAX];
	glob_t nodes = {};

	args_finish(args, NULL, "node list");
	if (access(CLASS_DIRECTORY, R_OK)) {
		close(open_device(KEYRAND_DEVICE));
		die("cannot read " CLASS_DIRECTORY ": is sysfs mounted?");
	}

	glob(NODE_PREFIX "*", 0, NULL, &nodes);
	for (size_t i = 0; i < nodes.gl_pathc; i++) {
		const char *node = nodes.gl_pathv[i];

		/* Another process may remove the node after glob(). */
		if (read_sysfs_attribute(node, "key", key, sizeof(key)) &&
		    read_sysfs_attribute(node, "length", length,
					 sizeof(length)))
			printf("%s\t%s\t%s\n", node + strlen(NODE_PREFIX), key,
			       strcmp(length, "0") ? length : "-");
	}
	globfree(&nodes);
}

static int run_node(struct args *args)
{
	const char *action = args_pop_operand(args, "add, remove or list");

	if (!strcmp(action, "add"))
		add_node(args);
	else if (!strcmp(action, "remove"))
		remove_node(args);
	else if (!strcmp(action, "list"))
		list_nodes(args);
	else
		die("node: unknown action '%s'; expected add, remove or list",
		    action);
	return 0;
}

const struct command node_command = {
	.name = "node",
	.usage = "node add NAME KEY [--bytes N] | remove NAME | list",
	.summary = "add, remove or list devices with a fixed key",
	.details =
		"Add or remove " KEYRAND_DEVICE
		"-NAME, where every open starts at byte 0 of KEY: a\n"
		"seekable, reproducible file for any program that takes a path. Both need root.\n"
		"The list has each node's name, key and length, or - for the whole stream.",
	.example =
		"keyrand node add test --seed 42 --bytes 1M && sha256sum /dev/keyrand-test",
	.options = OPTION_LIST(&key_options, &bytes_option),
	.run = run_node,
};
