/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The table of the distributions of keyrand sample. */
#ifndef KEYRAND_CLI_COMMANDS_SAMPLE_TABLE_H
#define KEYRAND_CLI_COMMANDS_SAMPLE_TABLE_H

#include "commands/sampler.h"

extern const struct distribution distributions[];
extern const size_t distribution_count;

#endif /* KEYRAND_CLI_COMMANDS_SAMPLE_TABLE_H */
