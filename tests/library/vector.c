// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vector.h"

[[noreturn]] static void bail_out(const struct vector *v, const char *message,
				  const char *detail)
{
	printf("Bail out! %s:%u: %s %s\n", v->file, v->line, message, detail);
	exit(2);
}

/*
 * Splits text into the fields of v. Returns false for a blank or comment line.
 */
static bool parse_line(struct vector *v, char *text)
{
	static const char bom[] = "\xef\xbb\xbf";
	char *arrow;

	if (!strncmp(text, bom, strlen(bom)))
		text += strlen(bom);
	for (char *c = text; *c; c++)
		if (isspace((unsigned char)*c))
			*c = ' ';
	text += strspn(text, " ");
	if (!*text || *text == '#')
		return false;

	arrow = strstr(text, " ->");
	v->expected = arrow ? arrow + 3 : NULL;
	if (arrow)
		arrow[1] = '\0';
	v->op = strsep(&text, " ");
	v->parameters = text ? text : "";
	return true;
}

static int is_vector_file(const struct dirent *entry)
{
	return !fnmatch("*.txt", entry->d_name, FNM_PERIOD);
}

void run_vector_cases(const char *directory,
		      void (*callback)(const struct vector *v, void *context),
		      void *context)
{
	struct vector v = { .file = directory };
	struct dirent **names;
	int count = scandir(directory, &names, is_vector_file, alphasort);
	char path[PATH_MAX], *text = NULL;
	size_t size = 0;

	if (count <= 0)
		bail_out(&v, "cannot list vectors:",
			 count ? strerror(errno) : "no *.txt file");
	for (int i = 0; i < count; i++) {
		FILE *file;

		v = (struct vector){ .file = names[i]->d_name };
		snprintf(path, sizeof(path), "%s/%s", directory, v.file);
		file = fopen(path, "r");
		while (file && getline(&text, &size, file) > 0) {
			v.line++;
			if (parse_line(&v, text))
				callback(&v, context);
		}
		if (!file || ferror(file))
			bail_out(&v, "cannot read:", strerror(errno));
		fclose(file);
		free(names[i]);
	}
	free(names);
	free(text);
}

/* Returns the text after "name=" in fields, or NULL. */
static const char *find_field(const char *fields, const char *name)
{
	size_t len = strlen(name);

	while (*fields) {
		if (!strncmp(fields, name, len) && fields[len] == '=')
			return fields + len + 1;
		fields += strcspn(fields, " ");
		fields += strspn(fields, " ");
	}
	return NULL;
}

static uint64_t parse_number(const struct vector *v, const char **text)
{
	const char *start = *text;
	size_t digits = strspn(start, "0123456789abcdefABCDEF");

	*text += digits;
	if (!digits || digits > 16 || !strchr(" ,", **text))
		bail_out(v, "not a hexadecimal number:", start);
	return strtoull(start, NULL, 16);
}

static size_t parse_list_field(const struct vector *v, const char *fields,
			       const char *name, uint64_t *out, size_t max)
{
	const char *text = find_field(fields, name);
	size_t n = 0;

	if (!text)
		bail_out(v, "missing", name);
	do {
		if (n == max)
			bail_out(v, "too many numbers in", name);
		out[n++] = parse_number(v, &text);
	} while (*text++ == ',');
	return n;
}

static uint64_t parse_number_field(const struct vector *v, const char *fields,
				   const char *name)
{
	uint64_t value;

	parse_list_field(v, fields, name, &value, 1);
	return value;
}

bool vector_has(const struct vector *v, const char *name)
{
	return find_field(v->parameters, name);
}

bool vector_value_equals(const struct vector *v, const char *name,
			 const char *value)
{
	const char *text = find_field(v->parameters, name);

	return text && strcspn(text, " ") == strlen(value) &&
	       !strncmp(text, value, strlen(value));
}

uint64_t vector_get_number(const struct vector *v, const char *name)
{
	return parse_number_field(v, v->parameters, name);
}

size_t vector_get_list(const struct vector *v, const char *name, uint64_t *out,
		       size_t max)
{
	return parse_list_field(v, v->parameters, name, out, max);
}

struct keyrand_key vector_get_key(const struct vector *v)
{
	struct keyrand_key key = { .generator = KEYRAND_THREEFRY2X32 };
	uint64_t words[4] = {};

	vector_get_list(v, "key", words, 4);
	if (vector_has(v, "generator")) {
		key.generator = vector_get_number(v, "generator");
		key.stream = vector_get_number(v, "stream");
		memcpy(key.key, words, sizeof(words));
	} else {
		key.key[0] = words[0] << 32 | words[1];
	}
	return key;
}

static const char *get_expected_text(const struct vector *v)
{
	if (!v->expected)
		bail_out(v, "missing", "->");
	return v->expected + strspn(v->expected, " ");
}

size_t vector_get_expected(const struct vector *v, uint64_t *out, size_t max)
{
	const char *text = get_expected_text(v);
	size_t n = 0;

	if (find_field(text, "crc"))
		return 0;
	for (; *text; text += strspn(text, " ")) {
		if (n == max)
			bail_out(v, "too many elements in",
				 "the expected result");
		out[n++] = parse_number(v, &text);
	}
	return n;
}

bool vector_matches(const struct vector *v, const void *array, size_t n,
		    size_t size)
{
	uint64_t expected[VECTOR_LINE_MAX / 2];
	const char *text = get_expected_text(v);

	if (find_field(text, "crc"))
		return parse_number_field(v, text, "len") == n &&
		       parse_number_field(v, text, "size") == size &&
		       parse_number_field(v, text, "crc") ==
			       compute_crc(array, n, size);
	if (vector_get_expected(v, expected, VECTOR_LINE_MAX / 2) != n)
		return false;
	for (size_t i = 0; i < n; i++)
		if (get_element(array, i, size) != expected[i])
			return false;
	return true;
}
