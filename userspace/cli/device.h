/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Device calls that exit on failure, with a message for each errno. */
#ifndef KEYRAND_CLI_DEVICE_H
#define KEYRAND_CLI_DEVICE_H

#include <keyrand.h>

#include "options.h"

extern const struct option_spec device_option;

/* Returns a descriptor, or prints the cause and the remedy and exits. */
int open_device(const char *path);
/* die_on_error() for an ioctl on a descriptor that may not be a device. */
void die_on_device_error(int result, const char *device_name);
void set_device_cursor(int fd, const char *device_name,
		       const struct keyrand_cursor *cursor);
/* A length of 0 selects the whole stream. */
void add_device_node(const char *node_name, const struct keyrand_key *key,
		     uint64_t length);
void remove_device_node(const char *node_name);

#endif /* KEYRAND_CLI_DEVICE_H */
