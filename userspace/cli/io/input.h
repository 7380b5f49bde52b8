/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Reads a whole file or standard input into memory. */
#ifndef KEYRAND_CLI_IO_INPUT_H
#define KEYRAND_CLI_IO_INPUT_H

#include <stddef.h>

struct input {
	/* The path or "standard input", for messages. */
	const char *name;
	/* len bytes followed by a NUL. The caller frees them. */
	char *data;
	size_t len;
};

/* Text must not contain a NUL byte. */
enum input_format {
	INPUT_TEXT,
	INPUT_TEXT_OR_NPY,
	INPUT_ANY_BYTES
};

/* The path "-" is standard input. Rejects more than size_limit bytes. */
struct input read_input_file(const char *path, size_t size_limit,
			     enum input_format format);

#endif /* KEYRAND_CLI_IO_INPUT_H */
