// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Buffers are page-aligned because O_DIRECT requires it. */
#include <stdlib.h>
#include <unistd.h>

#include "buffer.h"
#include "error.h"

void *allocate_buffer(uint64_t count, size_t size)
{
	void *buffer;

	if (count > PTRDIFF_MAX / size ||
	    posix_memalign(&buffer, getpagesize(), count * size))
		die("out of memory: cannot allocate %" PRIu64
		    " elements of %zu bytes",
		    count, size);
	return buffer;
}
