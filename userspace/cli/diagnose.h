/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The "cause:" and "remedy:" lines for a device that cannot be opened. */
#ifndef KEYRAND_CLI_DIAGNOSE_H
#define KEYRAND_CLI_DIAGNOSE_H

#include <stdio.h>

/* error is the errno of keyrand_device_open(path). Never exits. */
void diagnose_open_error(FILE *out, const char *path, int error);

#endif /* KEYRAND_CLI_DIAGNOSE_H */
