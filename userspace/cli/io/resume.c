// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* --resume: finds the single checkpoint in a file or in the argument itself. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "error.h"
#include "io/checkpoint.h"
#include "io/input.h"
#include "io/resume.h"

#define CHECKPOINT_PREFIX "keyrand1:"

const struct option_spec resume_option = {
	.name = "resume",
	.argument = "FILE",
	.help = "read KEY and offset from a checkpoint file or text",
};

/* Returns the first token with the prefix of a checkpoint, or NULL. */
static const char *find_checkpoint(const char *text)
{
	const size_t prefix_len = strlen(CHECKPOINT_PREFIX);

	while ((text = strcasestr(text, CHECKPOINT_PREFIX)) &&
	       !isalpha((unsigned char)text[prefix_len]))
		text += prefix_len;
	return text;
}

static size_t get_token_length(const char *token)
{
	size_t len = 0;

	while (isalnum((unsigned char)token[len + (token[len] == ':')]))
		len++;
	return len;
}

/* The checksum makes it safe to ignore the text around the checkpoint. */
static struct keyrand_cursor extract_cursor(const char *text,
					    const char *source_name)
{
	const char *token = find_checkpoint(text);
	struct keyrand_cursor cursor;

	if (token && find_checkpoint(token + 1))
		die("%s: the text contains more than one checkpoint; pass exactly one",
		    source_name);
	/* Without a token, the library's error describes the text. */
	if (token)
		text = strndupa(token,
				MIN(get_token_length(token), KEYRAND_TEXT_MAX));
	die_on_error(keyrand_cursor_parse(&cursor, text), source_name);
	return cursor;
}

struct keyrand_cursor load_checkpoint(const char *argument)
{
	struct keyrand_cursor cursor;
	struct input input;

	if (find_checkpoint(argument) && access(argument, F_OK))
		return extract_cursor(argument, "--resume");
	input = read_input_file(argument, CHECKPOINT_FILE_MAX, INPUT_TEXT);
	cursor = extract_cursor(input.data, input.name);
	free(input.data);
	return cursor;
}
