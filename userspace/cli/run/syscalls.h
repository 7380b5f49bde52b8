/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The system calls that are trapped in every task. */
#ifndef KEYRAND_CLI_RUN_SYSCALLS_H
#define KEYRAND_CLI_RUN_SYSCALLS_H

#include "run/filter.h"

extern const struct trap initial_traps[];

/* Calls the handler of the system call at whose entry the task is stopped. */
void dispatch_syscall(struct task *task);

#endif /* KEYRAND_CLI_RUN_SYSCALLS_H */
