// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Arrays of samples as text, as little-endian bytes, or as NumPy's .npy. */
#include <endian.h>
#include <float.h>
#include <string.h>

#include "error.h"
#include "io/decimal.h"
#include "io/format.h"
#include "io/npy.h"
#include "io/output.h"

const struct option_spec format_option = {
	.name = "format",
	.argument = "FORMAT",
	.help = "text (the default), raw or npy",
};

static const struct {
	size_t size;
	const char *npy_dtype;
} types[] = {
	[TYPE_BOOL] = { 1, "|b1" }, [TYPE_U32] = { 4, "<u4" },
	[TYPE_U64] = { 8, "<u8" },  [TYPE_I64] = { 8, "<i8" },
	[TYPE_F32] = { 4, "<f4" },  [TYPE_F64] = { 8, "<f8" },
};

size_t get_element_size(enum element_type type)
{
	return types[type].size;
}

enum output_format parse_format_option(const struct args *args)
{
	const char *name = args_get_text(args, &format_option) ?: "text";

	if (!strcmp(name, "raw"))
		return FORMAT_RAW;
	if (!strcmp(name, "npy"))
		return FORMAT_NPY;
	if (strcmp(name, "text") != 0)
		die_on_option_error(args, &format_option,
				    "is not text, raw or npy");
	return FORMAT_TEXT;
}

void write_npy_header(enum element_type type, uint64_t count)
{
	off_t offset = get_output_offset();
	char header[NPY_HEADER_BYTES];

	if (offset > 0)
		die("--format npy requires file offset 0, but standard output is at offset %jd",
		    (intmax_t)offset);
	format_npy_header(header, types[type].npy_dtype, count);
	output_write(header, sizeof(header));
}

/* A float is printed with enough digits to round-trip. */
static char *format_value(char *out, enum element_type type, const void *values,
			  size_t i)
{
	switch (type) {
	case TYPE_BOOL:
		*out = ((const bool *)values)[i] ? '1' : '0';
		return out + 1;
	case TYPE_U32:
		return format_u64(out, ((const uint32_t *)values)[i]);
	case TYPE_U64:
		return format_u64(out, ((const uint64_t *)values)[i]);
	case TYPE_I64:
		return format_i64(out, ((const int64_t *)values)[i]);
	case TYPE_F32:
		return format_real(out, ((const float *)values)[i],
				   FLT_DECIMAL_DIG);
	default:
		return format_real(out, ((const double *)values)[i],
				   DBL_DECIMAL_DIG);
	}
}

static void write_text(enum element_type type, const void *values, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		char *end = format_value(output_reserve(DECIMAL_MAX), type,
					 values, i);

		*end++ = '\n';
		output_commit(end);
	}
}

static void swap_bytes(char *bytes, size_t size, size_t n)
{
	for (; n--; bytes += size) {
		for (size_t low = 0, high = size - 1; low < high; low++) {
			char byte = bytes[low];

			bytes[low] = bytes[high];
			bytes[high--] = byte;
		}
	}
}

void write_values(enum output_format format, enum element_type type,
		  void *values, size_t n)
{
	if (format == FORMAT_TEXT) {
		write_text(type, values, n);
		return;
	}
	if (BYTE_ORDER == BIG_ENDIAN)
		swap_bytes(values, get_element_size(type), n);
	output_write(values, n * get_element_size(type));
}
