// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Selects the text or .npy parser for a list, and reports its errors. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "error.h"
#include "io/input.h"
#include "io/list_npy.h"
#include "io/list_option.h"
#include "io/npy.h"

#define LIST_FILE_MAX ((size_t)1 << 30)

/* Modifies text. An error has a line number if the text is from a file. */
static struct list load_text_list(char *text, const char *name, bool is_file,
				  enum precision precision)
{
	char location[32] = "", cell[41] = "";
	size_t line_number = 1;
	struct list list;
	const char *error;

	text += skip_byte_order_mark(text) - text;
	error = parse_list(text, precision, &list);
	if (!error)
		return list;
	if (!*list.cell)
		die("%s: the list contains no number", name);
	for (; text < list.cell; text++)
		line_number += *text == '\n' || *text == '\v';
	if (is_file)
		snprintf(location, sizeof(location), ", line %zu", line_number);
	if (!list.cell_len)
		die("%s%s: cell %zu %s", name, location, list.count + 1, error);
	for (size_t i = 0; i < MIN(list.cell_len, sizeof(cell) - 1); i++)
		cell[i] = iscntrl((unsigned char)text[i]) ? ' ' : text[i];
	die("%s%s: '%s' %s", name, location, cell, error);
}

struct list read_list_option(const struct args *args,
			     const struct option_spec *text_option,
			     const struct option_spec *file_option,
			     enum precision precision)
{
	const char *text = args_get_text(args, text_option);
	struct input input;
	struct list list;

	if (text)
		return load_text_list(strdupa(text),
				      args_get_spelling(args, text_option),
				      false, precision);

	input = read_input_file(args_get_text(args, file_option), LIST_FILE_MAX,
				INPUT_TEXT_OR_NPY);
	if (!has_npy_magic(input.data, input.len))
		list = load_text_list(input.data, input.name, true, precision);
	else if (!parse_npy(input.data, input.len, precision, &list))
		die("%s: %s", input.name, list.error);
	free(input.data);
	return list;
}
