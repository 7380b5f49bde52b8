/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Seccomp filters, which stop a task at the system calls in a list of traps. */
#ifndef KEYRAND_CLI_RUN_FILTER_H
#define KEYRAND_CLI_RUN_FILTER_H

#include <seccomp.h>

#include "run/remote.h"

/* A condition: the system call's argument at index, masked, equals value. */
#define MASKED_EQUAL(index, mask, value) \
	{ index, SCMP_CMP_MASKED_EQ, mask, value }

/* A list of traps ends with a zeroed one. */
struct trap {
	/* From SCMP_SYS(), which is negative if the architecture lacks the call. */
	int number;
	/* Without handle: the call returns this, 0 or a negative errno. */
	int result;
	/* Runs at the call's entry. Unless it sets a result, the call proceeds. */
	void (*handle)(struct task *task);
	/* An optional condition on one argument. */
	struct scmp_arg_cmp condition;
};

/* Returns the trap that has a handler for this system call, or NULL. */
const struct trap *find_trap(const struct trap *traps, long number);
/*
 * These return 0 or a negative errno. A filter also stops at every call of
 * another ABI, and is inherited across fork and exec.
 */
int install_filter(const struct trap *traps);
/* Applies to all threads. It has no effect if they have this filter already. */
int install_remote_filter(struct remote *remote, const struct trap *traps);

/* For a handler: skips the system call, which returns result. */
void skip_syscall(const struct task *task, long result);

#endif /* KEYRAND_CLI_RUN_FILTER_H */
