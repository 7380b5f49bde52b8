/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Puts the calling process under a tracer. */
#ifndef KEYRAND_CLI_RUN_LAUNCH_H
#define KEYRAND_CLI_RUN_LAUNCH_H

#include <keyrand.h>

/* The caller becomes the first task, with this key, and should then exec. */
void start_tracing(const struct keyrand_key *key);

#endif /* KEYRAND_CLI_RUN_LAUNCH_H */
