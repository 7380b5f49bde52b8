/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The output formats of keyrand sample. */
#ifndef KEYRAND_CLI_IO_FORMAT_H
#define KEYRAND_CLI_IO_FORMAT_H

#include "options.h"

enum element_type {
	TYPE_BOOL,
	TYPE_U32,
	TYPE_U64,
	TYPE_I64,
	TYPE_F32,
	TYPE_F64
};

enum output_format {
	FORMAT_TEXT,
	FORMAT_RAW,
	FORMAT_NPY
};

extern const struct option_spec format_option;

size_t get_element_size(enum element_type type);
enum output_format parse_format_option(const struct args *args);
/* Exits if standard output is a regular file at a nonzero offset. */
void write_npy_header(enum element_type type, uint64_t count);
/* May byte-swap values in place. */
void write_values(enum output_format format, enum element_type type,
		  void *values, size_t n);

#endif /* KEYRAND_CLI_IO_FORMAT_H */
