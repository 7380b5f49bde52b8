// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Each chunk is validated as it is read, so an endless input fails early. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "buffer.h"
#include "error.h"
#include "io/input.h"
#include "io/npy.h"

/* Appends to input->data. Returns the bytes read, which are 0 at end of file. */
static size_t read_chunk(struct input *input, size_t *capacity, FILE *file)
{
	size_t len = 0;

	if (*capacity - input->len <= BUFFER_BYTES) {
		char *data;

		*capacity += *capacity / 2 + BUFFER_BYTES + 1;
		data = realloc(input->data, *capacity);
		if (!data)
			die_errno("cannot read %s", input->name);
		input->data = data;
	}
	/* On a terminal, another read would wait for a second end of file. */
	if (!feof(file))
		len = fread(input->data + input->len, 1, BUFFER_BYTES, file);
	if (ferror(file))
		die_errno("cannot read %s", input->name);
	input->len += len;
	input->data[input->len] = '\0';
	return len;
}

/* Returns the size after the file offset; 0 unless fd is a regular file. */
static uint64_t get_remaining_size(int fd)
{
	off_t offset = lseek(fd, 0, SEEK_CUR);
	struct stat status;

	if (fstat(fd, &status) || !S_ISREG(status.st_mode) ||
	    status.st_size < offset)
		return 0;
	return status.st_size - offset;
}

static void check_size(const char *name, uint64_t size, size_t size_limit)
{
	if (size > size_limit)
		die("%s exceeds the size limit of %zu bytes", name, size_limit);
}

/* Checks the last chunk_len bytes of input. */
static void check_format(const struct input *input, size_t chunk_len,
			 enum input_format format)
{
	bool allows_npy = format == INPUT_TEXT_OR_NPY;

	if (format == INPUT_ANY_BYTES ||
	    (allows_npy && has_npy_magic(input->data, input->len)))
		return;
	if (memchr(input->data + input->len - chunk_len, '\0', chunk_len))
		die("%s is binary or UTF-16: save it as UTF-8 text%s",
		    input->name, allows_npy ? " or as .npy" : "");
}

struct input read_input_file(const char *path, size_t size_limit,
			     enum input_format format)
{
	bool is_stdin = !strcmp(path, "-");
	struct input input = { .name = is_stdin ? "standard input" : path };
	FILE *file = is_stdin ? stdin : fopen(path, "r");
	size_t capacity = 0, chunk_len;

	if (!file)
		die_errno("%s", path);
	check_size(input.name,
		   get_remaining_size(is_stdin ? STDIN_FILENO : fileno(file)),
		   size_limit);
	while ((chunk_len = read_chunk(&input, &capacity, file))) {
		check_format(&input, chunk_len, format);
		check_size(input.name, input.len, size_limit);
	}
	if (!is_stdin)
		fclose(file);
	return input;
}
