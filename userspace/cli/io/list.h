/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A list of numbers, and its text parser. */
#ifndef KEYRAND_CLI_IO_LIST_H
#define KEYRAND_CLI_IO_LIST_H

#include <stddef.h>

#include "parse.h"

struct list {
	/* The caller frees values, also after a failure. */
	double *values;
	size_t count;
	/* The text is also one number with a decimal comma, as 0,1 is. */
	bool is_also_scalar;
	/* The part of the text that parse_list() rejected. It may be empty. */
	const char *cell;
	size_t cell_len;
	/* Why parse_npy() returned false. */
	char error[256];
};

/*
 * keyrand(1) states the grammar. Returns NULL, or a static error phrase that
 * completes "'CELL' ...". text must have no byte order mark, and is modified in
 * place: each line before the cell then ends with LF or VT. Not thread-safe.
 */
const char *parse_list(char *text, enum precision precision, struct list *list);

#endif /* KEYRAND_CLI_IO_LIST_H */
