// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A list from NumPy's .npy format: magic, version, header length, a header that
 * is a Python dict literal, and the elements.
 */
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/list_npy.h"
#include "io/npy.h"

#define HEADER_LENGTH_OFFSET 8

struct npy_array {
	/* The dtype: NumPy's kind character, and the element's size in bytes. */
	char kind;
	unsigned int size;
	bool is_big_endian;
	unsigned long long count;
	/* The file offset of the first element. */
	size_t offset;
};

[[gnu::format(printf, 2, 3)]] static bool set_error(struct list *list,
						    const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(list->error, sizeof(list->error), format, arguments);
	va_end(arguments);
	return false;
}

static uint64_t load_unsigned(const char *bytes, size_t size,
			      bool is_big_endian)
{
	uint64_t value = 0;

	for (size_t i = 0; i < size; i++)
		value = value << 8 |
			(unsigned char)bytes[is_big_endian ? i : size - 1 - i];
	return value;
}

/* Returns the text of the key's value, or an empty string. */
static const char *find_value(const char *header, const char *key)
{
	const char *text = strstr(header, key);

	return text ? text + strlen(key) + strspn(text + strlen(key), ": ") :
		      "";
}

static bool parse_dtype(const char *text, struct npy_array *array)
{
	char order, size, quote;

	if (sscanf(text, "'%c%c%c%c", &order, &array->kind, &size, &quote) != 4)
		return false;
	array->size = size - '0';
	array->is_big_endian = order == '>';
	return strchr(size == '1' ? "<>|" : "<>", order) && quote == '\'' &&
	       strchr("fiub", array->kind) &&
	       strchr(array->kind == 'f' ? "248" : "1248", size);
}

/* At most one dimension may differ from 1, so fortran_order has no effect. */
static bool parse_shape(const char *text, struct npy_array *array)
{
	array->count = 1;
	if (*text++ != '(')
		return false;
	while (isdigit((unsigned char)*text)) {
		char *end;
		unsigned long long dimension = strtoull(text, &end, 10);

		if (dimension != 1 && array->count != 1)
			return false;
		array->count *= dimension;
		text = end + strspn(end, ", ");
	}
	return *text == ')';
}

static double convert_f16(uint64_t bits)
{
	int exponent = bits >> 10 & 31, fraction = bits & 1023;
	double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) :
				      ldexp(fraction, -24);

	if (exponent == 31)
		magnitude = fraction ? NAN : INFINITY;
	return bits >> 15 ? -magnitude : magnitude;
}

static double load_element(const char *bytes, const struct npy_array *array)
{
	uint64_t bits = load_unsigned(bytes, array->size, array->is_big_endian);
	uint64_t sign = 1ULL << (8 * array->size - 1);
	union {
		uint32_t u32;
		uint64_t u64;
		float f32;
		double f64;
	} element;

	if (array->kind == 'i')
		return (double)(int64_t)((bits ^ sign) - sign);
	if (array->kind != 'f')
		return (double)bits;
	if (array->size == 2)
		return convert_f16(bits);
	if (array->size == 4) {
		element.u32 = bits;
		return element.f32;
	}
	element.u64 = bits;
	return element.f64;
}

/* Returns NULL, or a static phrase that completes "the .npy ...". */
static const char *parse_header(const char *data, size_t size,
				struct npy_array *array)
{
	const char *error = NULL;
	size_t start, len;
	char *header;

	/* No valid file is shorter than the prefix of versions 2 and 3. */
	if (size < HEADER_LENGTH_OFFSET + 4)
		return "header is truncated";
	if (data[NPY_MAGIC_BYTES] < 1 || data[NPY_MAGIC_BYTES] > 3)
		return "version is not 1, 2 or 3";
	start = HEADER_LENGTH_OFFSET + (data[NPY_MAGIC_BYTES] == 1 ? 2 : 4);
	len = load_unsigned(data + HEADER_LENGTH_OFFSET,
			    start - HEADER_LENGTH_OFFSET, false);
	if (len > size - start)
		return "header is truncated";
	array->offset = start + len;

	header = strndup(data + start, len);
	if (!header)
		error = "header does not fit in memory";
	else if (!parse_dtype(find_value(header, "'descr'"), array))
		error = "dtype is not a float, integer or bool of at most 64 bits";
	else if (!parse_shape(find_value(header, "'shape'"), array))
		error = "shape is not one-dimensional, one row or one column";
	else if (!array->count)
		error = "array contains no number";
	free(header);
	return error;
}

bool parse_npy(const char *data, size_t size, enum precision precision,
	       struct list *list)
{
	struct npy_array array = {};
	const char *error = parse_header(data, size, &array);

	*list = (struct list){};
	if (error)
		return set_error(list, "the .npy %s", error);
	data += array.offset;
	size -= array.offset;
	if (size / array.size < array.count)
		return set_error(
			list,
			"the .npy array is truncated: it has %zu of %llu values",
			size / array.size, array.count);
	if (size != array.count * array.size)
		return set_error(
			list,
			"%llu bytes follow the .npy array: save one array in the file",
			size - array.count * array.size);

	list->values = calloc(array.count, sizeof(*list->values));
	if (!list->values)
		return set_error(list, "the .npy array does not fit in memory");
	for (size_t i = 0; i < array.count; i++) {
		double value = load_element(data + i * array.size, &array);

		if (isnan(value))
			return set_error(list, "the value at index %zu is NaN",
					 i);
		list->values[i] = precision == PRECISION_F32 ? (float)value :
							       value;
	}
	list->count = array.count;
	return true;
}
