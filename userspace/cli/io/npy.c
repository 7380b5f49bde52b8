// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A .npy file contains one array, whose header states its type and length. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/npy.h"

/* The magic, version 1.0, and the length of the rest of the header. */
#define NPY_PREFIX NPY_MAGIC "\1\0\x76\0"
#define NPY_PREFIX_BYTES (sizeof(NPY_PREFIX) - 1)
#define DTYPE_FIELD "{'descr': '"
#define SHAPE_FIELD "', 'fortran_order': False, 'shape': ("

bool has_npy_magic(const char *data, size_t size)
{
	return size >= NPY_MAGIC_BYTES &&
	       !memcmp(data, NPY_MAGIC, NPY_MAGIC_BYTES);
}

void format_npy_header(char header[NPY_HEADER_BYTES], const char *dtype,
		       uint64_t count)
{
	char *end = mempcpy(header, NPY_PREFIX, NPY_PREFIX_BYTES);

	end += snprintf(end, NPY_HEADER_BYTES - NPY_PREFIX_BYTES,
			DTYPE_FIELD "%s" SHAPE_FIELD "%" PRIu64 ",), }", dtype,
			count);
	memset(end, ' ', header + NPY_HEADER_BYTES - end);
	header[NPY_HEADER_BYTES - 1] = '\n';
}

uint64_t get_npy_file_size(const char header[NPY_HEADER_BYTES + 1])
{
	const char *shape = strstr(header + NPY_PREFIX_BYTES, SHAPE_FIELD);

	if (memcmp(header, NPY_PREFIX, NPY_PREFIX_BYTES) != 0 || !shape)
		return UINT64_MAX;
	/* The last digit of each dtype that keyrand writes is its size in bytes. */
	return NPY_HEADER_BYTES +
	       (shape[-1] - '0') *
		       strtoull(shape + strlen(SHAPE_FIELD), NULL, 10);
}
