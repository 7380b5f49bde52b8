// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Maps the errno of each ioctl to a message. diagnose.c does so for open(). */
#include <stdlib.h>

#include "device.h"
#include "diagnose.h"
#include "error.h"

const struct option_spec device_option = {
	.name = "device",
	.argument = "PATH",
	.help = "use this keyrand device",
};

int open_device(const char *path)
{
	int fd = keyrand_device_open(path);

	if (fd < 0) {
		warnx("cannot open the device %s", path);
		diagnose_open_error(stderr, path, -fd);
		exit(EXIT_ERROR);
	}
	return fd;
}

void die_on_device_error(int result, const char *device_name)
{
	if (result == -ENOTTY || result == -EBADF)
		die("%s is not a keyrand device; redirect it from " KEYRAND_DEVICE,
		    device_name);
	die_on_error(result, device_name);
}

void set_device_cursor(int fd, const char *device_name,
		       const struct keyrand_cursor *cursor)
{
	int result = keyrand_device_set_cursor(fd, cursor);

	if (result == -EPERM)
		die("%s is a node, whose key cannot be changed", device_name);
	/* The cursor is already validated, so it must exceed a node's length. */
	if (result == -EINVAL)
		die("%s ends before offset %" PRIu64, device_name,
		    (uint64_t)cursor->position);
	die_on_device_error(result, device_name);
}

static void die_on_node_error(int result, const char *node_name)
{
	switch (-result) {
	case EPERM:
		die("only root can add and remove nodes (CAP_SYS_ADMIN, outside any container)");
	case EINVAL:
		die("invalid node name '%s': use 1 to %d characters from A-Z, a-z, 0-9, _ and -",
		    node_name, KEYRAND_NAME_SIZE - 1);
	case EEXIST:
		die("node '%s' already exists", node_name);
	case ENOENT:
		die("node '%s' does not exist", node_name);
	case ENOSPC:
		die("cannot add node '%s': the limit of %d nodes is reached",
		    node_name, KEYRAND_NODES_MAX);
	default:
		die_on_error(result, node_name);
	}
}

void add_device_node(const char *node_name, const struct keyrand_key *key,
		     uint64_t length)
{
	int fd = open_device(KEYRAND_DEVICE);

	die_on_node_error(keyrand_device_node_add(fd, node_name, key, length),
			  node_name);
}

void remove_device_node(const char *node_name)
{
	int fd = open_device(KEYRAND_DEVICE);

	die_on_node_error(keyrand_device_node_remove(fd, node_name), node_name);
}
