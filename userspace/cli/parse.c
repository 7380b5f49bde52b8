// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Numbers, sizes and paths. Ambiguous text is rejected. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "parse.h"

static const char not_integer_error[] = "is not an integer";
static const char not_number_error[] = "is not a number";
static const char overflow_error[] = "does not fit in 64 bits";

static const char *skip_spaces(const char *text)
{
	return text + strspn(text, WHITE_SPACE);
}

const char *skip_byte_order_mark(const char *text)
{
	return strncmp(text, "\xef\xbb\xbf", 3) ? text : text + 3;
}

static const char *skip_prefix(const char *text)
{
	return skip_spaces(skip_byte_order_mark(text));
}

static bool is_hex(const char *text)
{
	return !strncasecmp(text, "0x", 2);
}

/* Parses the digits at *text, and advances past them and any white space. */
static const char *consume_unsigned(const char **text, uint64_t *value)
{
	char *end;

	/* strtoull() would accept a minus sign and wrap around. */
	if (**text == '-')
		return "must not be negative";
	if (!isdigit((unsigned char)**text))
		return not_integer_error;
	errno = 0;
	*value = strtoull(*text, &end, is_hex(*text) ? 16 : 10);
	*text = skip_spaces(end);
	return errno ? overflow_error : NULL;
}

static const char *parse_unsigned(const char *text, uint64_t *value)
{
	const char *error = consume_unsigned(&text, value);

	return !error && *text ? not_integer_error : error;
}

const char *parse_u64(const char *text, uint64_t *value)
{
	return parse_unsigned(skip_prefix(text), value);
}

const char *parse_i64(const char *text, int64_t *value)
{
	const char *error;
	uint64_t magnitude;
	bool is_negative;

	text = skip_prefix(text);
	is_negative = *text == '-';
	text += is_negative || *text == '+';
	if (*text == '-')
		return not_integer_error;
	error = parse_unsigned(text, &magnitude);
	if (error)
		return error;
	if (magnitude > (uint64_t)INT64_MAX + is_negative)
		return "does not fit in a signed 64-bit integer";
	*value = (int64_t)(is_negative ? -magnitude : magnitude);
	return NULL;
}

const char *parse_size(const char *text, uint64_t *value)
{
	static const char not_size_error[] =
		"is not a size such as 4096, 4K, 1MiB or 0x1000";
	static const char units[] = "KMGTPE";
	const char *error, *unit;
	uint64_t base = 1024;

	text = skip_prefix(text);
	/* E and B are hexadecimal digits, so a hexadecimal size has no unit. */
	if (is_hex(text))
		return parse_unsigned(text, value);
	error = consume_unsigned(&text, value);
	if (error)
		return error == not_integer_error ? not_size_error : error;
	if (!*text)
		return NULL;

	unit = strchr(units, toupper((unsigned char)*text++));
	if (!strncasecmp(text, "iB", 2)) {
		text += 2;
	} else if (toupper((unsigned char)*text) == 'B') {
		base = 1000;
		text++;
	}
	if (!unit || *skip_spaces(text))
		return not_size_error;
	for (ptrdiff_t power = unit - units; power >= 0; power--)
		if (ckd_mul(value, *value, base))
			return overflow_error;
	return NULL;
}

const char *parse_path_index(const char **rest, uint64_t *index)
{
	const char *text = skip_prefix(*rest);
	const char *error = consume_unsigned(&text, index);

	if (error == overflow_error)
		return "has an index that does not fit in 64 bits";
	if (error || (*text && *text != '/'))
		return "is not a path of child indices such as 3/7";
	*rest = *text ? text + 1 : NULL;
	return NULL;
}

const char *parse_real(const char *text, enum precision precision,
		       double *value)
{
	bool is_f32 = precision == PRECISION_F32;
	char *end;

	text = skip_prefix(text);
	errno = 0;
	/* Parsing a float with strtod() would round it twice. */
	*value = is_f32 ? strtof(text, &end) : strtod(text, &end);
	if (end == text || isnan(*value))
		return not_number_error;
	if (errno && isinf(*value))
		return is_f32 ? "is out of the range of a 32-bit float" :
				"is out of the range of a 64-bit float";
	if (*end == ',')
		return "is not a number: use a decimal point, not a comma";
	return *skip_spaces(end) ? not_number_error : NULL;
}
