// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A handler that records termination signals, for the caller to poll. */
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "array_size.h"
#include "signals.h"

static atomic_int pending_signal;

static void record_signal(int signal_number)
{
	pending_signal = signal_number;
}

/* The handler stays installed, because timeout(1) sends its signal twice. */
void defer_termination_signals(void)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
	const struct sigaction action = { .sa_handler = record_signal,
					  .sa_flags = SA_RESTART };
	struct sigaction old_action;

	/* A signal that is ignored, as under nohup(1), stays ignored. */
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		if (!sigaction(signals[i], NULL, &old_action) &&
		    old_action.sa_handler != SIG_IGN)
			sigaction(signals[i], &action, NULL);
}

int get_pending_signal(void)
{
	return pending_signal;
}
