/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A random device that is emulated by the tracer, for use without the module. */
#ifndef KEYRAND_CLI_RUN_EMULATION_H
#define KEYRAND_CLI_RUN_EMULATION_H

#include "run/filter.h"

/* The most bytes that one system call transfers, with 4 KiB pages. */
#define MAX_TRANSFER_BYTES 0x7ffff000UL

/* Opens one in the task with open()'s flags. Returns an fd or a negative errno. */
long open_emulated_device(struct remote *remote, const struct keyrand_key *key,
			  int flags);
/* key receives the key of the device, if it is one. */
bool is_emulated_device(struct task *task, int fd, struct keyrand_key *key);
/* Returns the trap for a system call that may access such a device, or NULL. */
const struct trap *find_emulation_trap(long number);

#endif /* KEYRAND_CLI_RUN_EMULATION_H */
