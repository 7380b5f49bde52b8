/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The checkpoint that --resume reads. */
#ifndef KEYRAND_CLI_IO_RESUME_H
#define KEYRAND_CLI_IO_RESUME_H

#include <keyrand.h>

#include "options.h"

extern const struct option_spec resume_option;

/* argument is a path, "-" for stdin, or text that contains a checkpoint. */
struct keyrand_cursor load_checkpoint(const char *argument);

#endif /* KEYRAND_CLI_IO_RESUME_H */
