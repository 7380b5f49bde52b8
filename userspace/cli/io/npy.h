/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The header of NumPy's .npy format. These functions do no I/O. */
#ifndef KEYRAND_CLI_IO_NPY_H
#define KEYRAND_CLI_IO_NPY_H

#include <stddef.h>
#include <stdint.h>

#define NPY_MAGIC "\x93NUMPY"
#define NPY_MAGIC_BYTES (sizeof(NPY_MAGIC) - 1)
/* The size of the headers that keyrand writes. NumPy aligns data to 64 bytes. */
#define NPY_HEADER_BYTES 128

bool has_npy_magic(const char *data, size_t size);
/* Stores the header of a one-dimensional array of count elements. */
void format_npy_header(char header[NPY_HEADER_BYTES], const char *dtype,
		       uint64_t count);
/*
 * Returns the file size that a NUL-terminated header from format_npy_header()
 * declares, or UINT64_MAX for other data.
 */
uint64_t get_npy_file_size(const char header[NPY_HEADER_BYTES + 1]);

#endif /* KEYRAND_CLI_IO_NPY_H */
