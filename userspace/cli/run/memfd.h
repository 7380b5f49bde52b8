/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Sealed memory files, which replace the files that a task has opened. */
#ifndef KEYRAND_CLI_RUN_MEMFD_H
#define KEYRAND_CLI_RUN_MEMFD_H

#include "run/remote.h"

/*
 * Creates one in the task, with the contents text, and with the O_CLOEXEC and
 * status flags in flags. Returns its descriptor or a negative errno.
 */
long open_remote_memfd(struct remote *remote, const char *name,
		       const char *text, int flags);

#endif /* KEYRAND_CLI_RUN_MEMFD_H */
