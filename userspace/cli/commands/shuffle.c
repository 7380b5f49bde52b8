// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand sample shuffle. A line may contain any bytes, which are preserved. */
#include <stdlib.h>
#include <string.h>

#include "buffer.h"
#include "commands/shuffle.h"
#include "error.h"
#include "io/file.h"
#include "io/input.h"
#include "io/output.h"
#include "key_options.h"
#include "parse.h"

/* Whether the other byte of newline's 16-bit code unit is 0. */
static bool is_wide_newline(const struct input *input, const char *newline)
{
	return newline && !input->data[(newline - input->data) ^ 1];
}

/* Splitting such input at each LF byte would corrupt it, or not shuffle it. */
static void check_encoding(const struct input *input)
{
	const char *text = input->data;
	const char *first_newline = memchr(text, '\n', input->len);
	size_t line_len = first_newline ? (size_t)(first_newline - text) :
					  input->len;

	if (!strncmp(text, "\xff\xfe", 2) || !strncmp(text, "\xfe\xff", 2) ||
	    (input->len % 2 == 0 && is_wide_newline(input, first_newline) &&
	     is_wide_newline(input, memrchr(text, '\n', input->len))))
		die("standard input is UTF-16 or UTF-32: convert it to UTF-8 with iconv");
	if (line_len && line_len + 1 >= input->len &&
	    memchr(text, '\r', line_len - 1))
		die("standard input has CR line endings: convert them to LF");
}

static size_t get_line_length(const char *line)
{
	return (const char *)rawmemchr(line, '\n') - line + 1;
}

void shuffle_lines(struct args *args)
{
	const char *resume_path = args_get_text(args, &resume_option);
	const char **lines, *text, *end;
	struct keyrand_rng rng;
	struct input input;
	size_t line_count = 0;

	if (resume_path && is_standard_input(resume_path))
		die("--resume cannot read standard input, which contains the lines to shuffle");
	args_finish(args,
		    OPTION_LIST(&cursor_options, &checkpoint_option,
				&device_option),
		    "shuffle");
	output_start(args, false);
	init_rng_from_options(args, &rng);

	input = read_input_file("-", SIZE_MAX, INPUT_ANY_BYTES);
	check_encoding(&input);
	/* A byte order mark belongs to the file, not to its first line. */
	text = skip_byte_order_mark(input.data);
	end = input.data + input.len;
	/* Replace the NUL, to terminate a last line that has no newline. */
	input.data[input.len] = '\n';

	for (const char *line = text; line < end; line += get_line_length(line))
		line_count++;
	lines = allocate_buffer(line_count, sizeof(*lines));
	for (size_t i = 0; i < line_count; i++)
		lines[i] = i ? lines[i - 1] + get_line_length(lines[i - 1]) :
			       text;
	die_on_error(keyrand_shuffle(&rng, lines, line_count, sizeof(*lines)),
		     "shuffle");

	output_append(input.data, text - input.data);
	for (size_t i = 0; i < line_count; i++)
		output_append(lines[i], get_line_length(lines[i]));
	output_finish(&rng);
	free(lines);
	free(input.data);
}
