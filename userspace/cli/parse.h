/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Parsers for option values. They have no side effects and expect the C locale.
 * White space around a value is ignored. Each returns NULL on success, or a
 * static error phrase that completes the message "'TEXT' ...".
 */
#ifndef KEYRAND_CLI_PARSE_H
#define KEYRAND_CLI_PARSE_H

#include <stdint.h>

#define WHITE_SPACE " \t\f\v\r\n"

/* Returns the text after its UTF-8 byte order mark, if it has one. */
const char *skip_byte_order_mark(const char *text);

/* Accepts decimal, even with leading zeros, or hexadecimal after 0x. */
const char *parse_u64(const char *text, uint64_t *value);
const char *parse_i64(const char *text, int64_t *value);

/* Also accepts a decimal with a unit: K or KiB is 1024, KB is 1000, up to E. */
const char *parse_size(const char *text, uint64_t *value);

enum precision {
	PRECISION_F32,
	PRECISION_F64
};

/*
 * Stores the nearest float or double, which is 0 after an underflow. An
 * infinity is accepted; NaN and an overflow are rejected.
 */
const char *parse_real(const char *text, enum precision precision,
		       double *value);

/*
 * Parses the first index of the path I/J/... at *rest. Sets *rest to the
 * remaining path, or to NULL after the last index.
 */
const char *parse_path_index(const char **rest, uint64_t *index);

#endif /* KEYRAND_CLI_PARSE_H */
