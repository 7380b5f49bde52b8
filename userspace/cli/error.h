/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Fatal errors. Unless documented otherwise, a function of the command
 * that fails prints a message and exits with fatal_exit_status.
 */
#ifndef KEYRAND_CLI_ERROR_H
#define KEYRAND_CLI_ERROR_H

#include <err.h>
#include <errno.h>
#include <inttypes.h>

#define EXIT_MISMATCH 1
#define EXIT_ERROR 2
/* For run, where 1 and 2 may be the status of COMMAND. */
#define EXIT_RUN_ERROR 125

/* EXIT_ERROR or EXIT_RUN_ERROR. */
extern int fatal_exit_status;

#define die(...) errx(fatal_exit_status, __VA_ARGS__)
#define die_errno(...) err(fatal_exit_status, __VA_ARGS__)

/* Returns keyrand_error() without its leading function name. */
const char *get_library_error(void);
/* If a library call's result is negative, exits with "CONTEXT: MESSAGE". */
void die_on_error(int result, const char *context);

#endif /* KEYRAND_CLI_ERROR_H */
