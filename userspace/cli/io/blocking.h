/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* I/O that waits even if the descriptor has O_NONBLOCK. */
#ifndef KEYRAND_CLI_IO_BLOCKING_H
#define KEYRAND_CLI_IO_BLOCKING_H

#include <stddef.h>

/* Returns the bytes written; errno is set if they are fewer than len. */
size_t write_blocking(int fd, const void *data, size_t len);
/* Makes stdin, stdout and stderr blocking. They then have no fileno(). */
void replace_standard_streams(void);

#endif /* KEYRAND_CLI_IO_BLOCKING_H */
