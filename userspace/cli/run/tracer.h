/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The tracer's event loop. */
#ifndef KEYRAND_CLI_RUN_TRACER_H
#define KEYRAND_CLI_RUN_TRACER_H

#include <sys/types.h>

#include <keyrand.h>

/* Starts to trace the first task. Returns 0 or an errno. */
int attach_task(pid_t pid, const struct keyrand_key *key);
/* Returns when no task is left, or when SIGKILL has terminated first_pid. */
void trace_tasks(pid_t first_pid);

#endif /* KEYRAND_CLI_RUN_TRACER_H */
