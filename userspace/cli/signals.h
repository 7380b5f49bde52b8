/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Deferred termination, for work that must stop in a consistent state. */
#ifndef KEYRAND_CLI_SIGNALS_H
#define KEYRAND_CLI_SIGNALS_H

/* After this call, SIGINT, SIGTERM and SIGHUP are only recorded. */
void defer_termination_signals(void);
/* Returns the last signal that was recorded, or 0. */
int get_pending_signal(void);

#endif /* KEYRAND_CLI_SIGNALS_H */
