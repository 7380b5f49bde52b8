/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Waits for the stops and the exits of traced tasks. */
#ifndef KEYRAND_CLI_RUN_EVENTS_H
#define KEYRAND_CLI_RUN_EVENTS_H

#include <signal.h>
#include <sys/wait.h>

/* The stop signal at a system call's entry or exit, by PTRACE_O_TRACESYSGOOD. */
#define SYSCALL_STOP_SIGNAL (SIGTRAP | 0x80)

/* Returns the PTRACE_EVENT_* in a stop's wait status, or 0. */
static inline int get_ptrace_event(int status)
{
	return status >> 16;
}

/* Returns the tid of the next event, or -1 if no task is left. */
pid_t wait_for_event(int *status);
/*
 * Waits for the next stop of one task, and defers all other events. Returns
 * false, and defers that event too, if the task has exited or another thread's
 * exec has taken its tid.
 */
bool wait_for_stop(pid_t tid, int *status);
bool has_deferred_event(pid_t tid);

#endif /* KEYRAND_CLI_RUN_EVENTS_H */
