// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The task creates the file itself, so it gets the lowest free descriptor. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "run/memfd.h"

long open_remote_memfd(struct remote *remote, const char *name,
		       const char *text, int flags)
{
	const size_t len = strlen(text);
	long result = 0;
	long fd = CALL_REMOTE(remote, SYS_memfd_create,
			      copy_to_remote(remote, name, strlen(name) + 1),
			      MFD_ALLOW_SEALING |
				      (flags & O_CLOEXEC ? MFD_CLOEXEC : 0));

	if (fd < 0)
		return fd;
	if (len)
		result = CALL_REMOTE(remote, SYS_pwrite64, fd,
				     copy_to_remote(remote, text, len), len, 0);
	if (result >= 0 && flags & (O_APPEND | O_NONBLOCK))
		result = CALL_REMOTE(remote, SYS_fcntl, fd, F_SETFL, flags);
	if (result >= 0)
		result =
			CALL_REMOTE(remote, SYS_fcntl, fd, F_ADD_SEALS,
				    F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK);
	if (result < 0)
		CALL_REMOTE(remote, SYS_close, fd);
	return result < 0 ? result : fd;
}
