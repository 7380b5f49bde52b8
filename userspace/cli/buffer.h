/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Memory allocation that exits on failure. */
#ifndef KEYRAND_CLI_BUFFER_H
#define KEYRAND_CLI_BUFFER_H

#include <stddef.h>
#include <stdint.h>

/* Fits in the L2 cache, and is large enough to amortize a system call. */
#define BUFFER_BYTES ((size_t)256 << 10)

/* Returns count elements of size bytes, page-aligned and not zeroed. */
void *allocate_buffer(uint64_t count, size_t size);

#endif /* KEYRAND_CLI_BUFFER_H */
