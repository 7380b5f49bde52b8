// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Compares the command's parsers and number formatting with the C library's. */
#include "io/decimal.h"
#include "io/list_npy.h"
#include "io/npy.h"
#include "fuzz.h"

/* The parsers skip a byte order mark, and the C library does not. */
static const char *strip_bom(const char *text)
{
	const char *bom = strstr(text, "\xef\xbb\xbf");

	return bom ? bom + 3 : text;
}

static void check_integers(const char *text)
{
	int base = strcasestr(text, "0x") ? 16 : 10;
	uint64_t number, size;
	int64_t value;

	errno = 0;
	if (!parse_u64(text, &number)) {
		assert(number == strtoull(strip_bom(text), NULL, base) &&
		       !errno);
		assert(!parse_size(text, &size) && size == number);
	} else if (!parse_size(text, &size)) {
		assert(size >= strtoull(strip_bom(text), NULL, 10));
	}
	errno = 0;
	if (!parse_i64(text, &value))
		assert(value == strtoll(strip_bom(text), NULL, base) && !errno);
	while (text && !parse_path_index(&text, &number))
		continue;
}

/* Checks and frees a list that was parsed from size bytes. */
static void check_list(struct list *list, bool is_valid, size_t size,
		       enum precision precision)
{
	assert(!is_valid || (list->count && list->count <= size));
	for (size_t i = 0; is_valid && i < list->count; i++) {
		double x = list->values[i];

		assert(x == (precision == PRECISION_F32 ? (float)x : x));
	}
	free(list->values);
}

/* In a row of plain numbers, every comma ends one value. */
static void check_cell_count(const char *text, const struct list *list)
{
	size_t separator_count = 0;

	if (text[strspn(text, "0123456789.,")])
		return;
	for (const char *next = text; *next; next++)
		separator_count += *next == ',';
	assert(!separator_count || list->count - separator_count <= 1);
}

static void check_reals(const char *text, enum precision precision)
{
	bool is_f32 = precision == PRECISION_F32;
	char *copy = strdup(skip_byte_order_mark(text));
	struct list list;
	bool is_valid = !parse_list(copy, precision, &list);
	double x;

	assert(list.cell >= copy &&
	       list.cell + list.cell_len <= copy + strlen(copy));
	if (!parse_real(text, precision, &x)) {
		assert(x == (is_f32 ? strtof(strip_bom(text), NULL) :
				      strtod(strip_bom(text), NULL)));
		/* A list rejects a very long cell. */
		assert(is_valid ? list.count == 1 && list.values[0] == x :
				  strlen(text) > 1000);
	}
	if (is_valid)
		check_cell_count(text, &list);
	check_list(&list, is_valid, strlen(text), precision);
	free(copy);
}

static void check_npy(const char *data, size_t size, enum precision precision)
{
	struct list list;
	bool is_valid;

	if (!has_npy_magic(data, size))
		return;
	is_valid = parse_npy(data, size, precision, &list);
	assert(memchr(list.error, 0, sizeof(list.error)));
	assert(is_valid == !list.error[0]);
	check_list(&list, is_valid, size, precision);
}

/* Parses the input as a file, and as the header and elements of a valid one. */
static void check_npy_inputs(const uint8_t *data, size_t size)
{
	static const uint8_t prefix[] = { 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0 };
	const uint8_t *brace = memchr(data, '}', size);
	size_t header_len = brace ? (size_t)(brace - data) + 1 : size;
	char *file = calloc(1, 10 + size);

	assert(file);
	memcpy(file, prefix, sizeof(prefix));
	file[8] = (char)header_len;
	file[9] = (char)(header_len >> 8);
	memcpy(file + 10, data, size);
	check_npy(file, 10 + size, PRECISION_F32);
	check_npy(file, 10 + size, PRECISION_F64);
	check_npy(file + 10, size, PRECISION_F64);
	free(file);
}

static void check_format(double x, int digits)
{
	char actual[DECIMAL_MAX], expected[DECIMAL_MAX];
	int len = snprintf(expected, sizeof(expected), "%.*g", digits, x);

	if (!isfinite(x))
		return;
	assert(format_real(actual, x, digits) == actual + len);
	assert(!memcmp(actual, expected, len));
}

int fuzz_one_input(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	struct fuzz_input input = { data, size };
	double f64;
	float f32;

	check_integers(text);
	check_reals(text, PRECISION_F32);
	check_reals(text, PRECISION_F64);
	check_npy_inputs(data, size);
	consume_bytes(&input, &f64, sizeof(f64));
	consume_bytes(&input, &f32, sizeof(f32));
	check_format(f64, 17);
	check_format(f32, 9);
	check_format(strtod(strip_bom(text), NULL), 1 + size % 17);
	free(text);
	return 0;
}
