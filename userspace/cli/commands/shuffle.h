/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* keyrand sample shuffle */
#ifndef KEYRAND_CLI_COMMANDS_SHUFFLE_H
#define KEYRAND_CLI_COMMANDS_SHUFFLE_H

#include "options.h"

/* Writes the lines of standard input in random order. */
void shuffle_lines(struct args *args);

#endif /* KEYRAND_CLI_COMMANDS_SHUFFLE_H */
