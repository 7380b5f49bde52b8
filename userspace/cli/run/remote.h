/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Makes a stopped task execute system calls in place of a trapped one. */
#ifndef KEYRAND_CLI_RUN_REMOTE_H
#define KEYRAND_CLI_RUN_REMOTE_H

#include "run/registers.h"
#include "run/task.h"

#define REMOTE_SCRATCH_BYTES 4096

struct remote {
	struct task *task;
	struct registers registers;
	uint64_t signal_mask;
	/* The address of a temporary mapping in the task, or 0. */
	uint64_t scratch;
	bool is_at_entry;
	bool has_skipped_group_stop;
};

/* The task must be stopped at the entry or at the exit of a system call. */
struct remote begin_remote_calls(struct task *task, bool is_at_entry);
/* Returns the call's result or negative errno, which is -ESRCH after a kill. */
long call_remote_syscall(struct remote *remote, long number,
			 const uint64_t arguments[6]);
#define CALL_REMOTE(remote, number, ...) \
	call_remote_syscall(remote, number, (uint64_t[6]){ __VA_ARGS__ })
/*
 * Copies up to REMOTE_SCRATCH_BYTES to the task's scratch mapping, and returns
 * its address. After a failure the address is 0, so that its use gives EFAULT.
 */
uint64_t copy_to_remote(struct remote *remote, const void *data, size_t len);
/* Restores the task, in which the trapped system call then returns result. */
void end_remote_calls(struct remote *remote, long result);

#endif /* KEYRAND_CLI_RUN_REMOTE_H */
