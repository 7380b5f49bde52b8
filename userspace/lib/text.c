// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Formatting and parsing keys and checkpoints, independently of the locale. */
#include <core/key.h>
#include "validate.h"

#define MAGIC "keyrand"
#define VERSION "1"
#define WHITE_SPACE " \t\n\v\f\r"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

const char *keyrand_generator_name(uint32_t generator)
{
	return kr_generator_exists(generator) ? kr_generators[generator].name :
						NULL;
}

static char to_lowercase(char c)
{
	return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

/*
 * Each accept function advances *text past what it matches. This one ignores
 * case.
 */
static bool accept_literal(const char **text, const char *word)
{
	size_t i;

	for (i = 0; word[i]; i++) {
		if (to_lowercase((*text)[i]) != word[i])
			return false;
	}
	*text += i;
	return true;
}

/* Returns the generator's id, or 0. One name may be a prefix of another. */
static u32 accept_generator(const char **text)
{
	for (u32 id = 1; id < KR_GENERATOR_ID_LIMIT; id++) {
		const char *end = *text;

		/* strchr() also matches the terminating NUL. */
		if (accept_literal(&end, kr_generators[id].name) &&
		    strchr(":" WHITE_SPACE, *end)) {
			*text = end;
			return id;
		}
	}
	return 0;
}

/* Matches a colon, then exactly digit_count hexadecimal digits. */
static bool accept_hex_field(const char **text, u64 *value, size_t digit_count)
{
	static const char hex[] = "0123456789abcdef";

	if (!accept_literal(text, ":") ||
	    strspn(*text, "0123456789abcdefABCDEF") != digit_count)
		return false;
	for (*value = 0; digit_count--; ++*text)
		*value = *value << 4 |
			 (strchr(hex, to_lowercase(**text)) - hex);
	return true;
}

static bool accept_key_words(const char **text, struct keyrand_key *key)
{
	for (int i = 0; i < kr_generators[key->generator].key_words; i++) {
		if (!accept_hex_field(text, &key->key[i], 16))
			return false;
	}
	return accept_hex_field(text, &key->stream, 16);
}

static const char *skip_leading_space(const char *text)
{
	accept_literal(&text, BYTE_ORDER_MARK);
	return text + strspn(text, WHITE_SPACE);
}

static bool is_at_end(const char *text)
{
	return !text[strspn(text, WHITE_SPACE)];
}

static int report_unknown_generator(const char *prefix,
				    const char *function_name)
{
	static const char names[] =
#define KR_GENERATOR(id, name, ...) " " name
#include <core/generators.def>
		;

	return kr_report_invalid(function_name,
				 "%s a generator; these are known:%s", prefix,
				 names);
}

int keyrand_generator_parse(uint32_t *generator, const char *name)
{
	u32 id;

	if (kr_check_pointer(generator, __func__) ||
	    kr_check_pointer(name, __func__))
		return -EINVAL;
	name = skip_leading_space(name);
	id = accept_generator(&name);
	if (!id || !is_at_end(name))
		return report_unknown_generator("name is not", __func__);
	*generator = id;
	return 0;
}

/* A child depends on every bit of its key and its index. */
static u32 compute_checksum(const struct keyrand_cursor *cursor)
{
	struct keyrand_key child;

	kr_derive_children(&cursor->key, cursor->position, &child, 1);
	return (u32)child.key[0];
}

static int copy_text(char *text, size_t size, const char *formatted,
		     const char *function_name)
{
	size_t required_size = strlen(formatted) + 1;
	int err = kr_check_pointer(text, function_name);

	if (err)
		return err;
	if (size < required_size)
		return kr_report_invalid(function_name,
					 "size must be at least %zu, got %zu",
					 required_size, size);
	memcpy(text, formatted, required_size);
	return 0;
}

int keyrand_key_format(const struct keyrand_key *key, char *text, size_t size)
{
	char formatted[KR_KEY_TEXT_SIZE];
	int err = kr_check_key(key, __func__);

	if (err)
		return err;
	kr_format_key(key, formatted);
	return copy_text(text, size, formatted, __func__);
}

int keyrand_cursor_format(const struct keyrand_cursor *cursor, char *text,
			  size_t size)
{
	char formatted[KEYRAND_TEXT_MAX] = MAGIC VERSION ":", *end;
	int err = kr_check_cursor(cursor, __func__);

	if (err)
		return err;
	end = kr_format_key(&cursor->key, formatted + strlen(formatted));
	end = kr_append_hex_field(end, cursor->position, 16);
	kr_append_hex_field(end, compute_checksum(cursor), 8);
	return copy_text(text, size, formatted, __func__);
}

int keyrand_key_parse(struct keyrand_key *key, const char *text)
{
	struct keyrand_key parsed = {};
	int err;

	if (kr_check_pointer(key, __func__) || kr_check_pointer(text, __func__))
		return -EINVAL;
	text = skip_leading_space(text);
	if (accept_literal(&text, MAGIC))
		return kr_report_invalid(__func__,
					 "text is a checkpoint, not a key");
	parsed.generator = accept_generator(&text);
	if (!parsed.generator)
		return report_unknown_generator("text does not start with",
						__func__);
	if (!accept_key_words(&text, &parsed) || !is_at_end(text))
		return kr_report_invalid(
			__func__,
			"text is truncated or altered: a %s key has %d numbers of 16 hexadecimal digits, each after a colon",
			kr_generators[parsed.generator].name,
			kr_generators[parsed.generator].key_words + 1);

	err = kr_check_key(&parsed, __func__);
	if (!err)
		*key = parsed;
	return err;
}

/* Reports what text is, given that it lacks a checkpoint's prefix. */
static int report_non_checkpoint(const char *text, const char *function_name)
{
	if (!*text)
		return kr_report_invalid(function_name,
					 "text is empty, not a checkpoint");
	if (accept_generator(&text))
		return kr_report_invalid(
			function_name,
			"text is a key, not a checkpoint: it has no position");
	if (accept_literal(&text, MAGIC) && strchr(text, ':'))
		return kr_report_invalid(
			function_name,
			"text is a checkpoint of an unknown version; this library reads version %s",
			VERSION);
	return kr_report_invalid(
		function_name,
		"text is not a checkpoint, which starts with " MAGIC VERSION
		":");
}

int keyrand_cursor_parse(struct keyrand_cursor *cursor, const char *text)
{
	struct keyrand_cursor parsed = {};
	u64 checksum;
	int err;

	if (kr_check_pointer(cursor, __func__) ||
	    kr_check_pointer(text, __func__))
		return -EINVAL;
	text = skip_leading_space(text);
	if (!accept_literal(&text, MAGIC VERSION ":"))
		return report_non_checkpoint(text, __func__);
	parsed.key.generator = accept_generator(&text);
	if (!parsed.key.generator || !accept_key_words(&text, &parsed.key) ||
	    !accept_hex_field(&text, &parsed.position, 16) ||
	    !accept_hex_field(&text, &checksum, 8))
		return kr_report_invalid(
			__func__, "text is a truncated or altered checkpoint");
	if (!is_at_end(text))
		return kr_report_invalid(
			__func__,
			"text has trailing characters after the checkpoint");

	err = kr_check_cursor(&parsed, __func__);
	if (err)
		return err;
	if (checksum != compute_checksum(&parsed))
		return kr_report_invalid(
			__func__,
			"text is an altered checkpoint: its checksum is wrong");
	*cursor = parsed;
	return 0;
}
