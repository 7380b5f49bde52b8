/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Prepares a program that a task has just loaded, before its first instruction. */
#ifndef KEYRAND_CLI_RUN_EXEC_H
#define KEYRAND_CLI_RUN_EXEC_H

#include "run/task.h"

/* Writes the bytes of AT_RANDOM, and hides the vDSO's getrandom(). */
void prepare_program(struct task *task);

#endif /* KEYRAND_CLI_RUN_EXEC_H */
