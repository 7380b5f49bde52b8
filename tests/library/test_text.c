// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Formatting and parsing of keys, checkpoints and generator names. */
#include <ctype.h>

#include "support.h"

/* Returns the key's text, which lies between the version and the position. */
static const char *extract_key_text(const char *checkpoint)
{
	static char text[KEYRAND_TEXT_MAX];

	snprintf(text, sizeof(text), "%.*s", (int)strlen(checkpoint) - 9 - 26,
		 checkpoint + 9);
	return text;
}

/* Copies text to the end of a page, so that an over-read faults. */
static const char *copy_before_guard_page(const char *text)
{
	return memcpy(get_guarded_buffer(strlen(text) + 1), text,
		      strlen(text) + 1);
}

static void assert_parses_as(const char *checkpoint, const char *key_text,
			     struct keyrand_cursor expected)
{
	struct keyrand_cursor actual;

	memset(&actual, CANARY_BYTE, sizeof(actual));
	assert_ok(keyrand_cursor_parse(&actual,
				       copy_before_guard_page(checkpoint)));
	assert_memory_equal(&actual, &expected, sizeof(actual));
	memset(&actual, CANARY_BYTE, sizeof(actual));
	assert_ok(keyrand_key_parse(&actual.key,
				    copy_before_guard_page(key_text)));
	assert_keys_equal(actual.key, expected.key);
}

static void assert_checkpoint_rejected(const char *text)
{
	struct keyrand_cursor cursor;

	memset(&cursor, CANARY_BYTE, sizeof(cursor));
	assert_that(keyrand_cursor_parse(
			    &cursor, copy_before_guard_page(text)) == -EINVAL,
		    "accepted \"%s\"", text);
	assert_canary_intact(&cursor, sizeof(cursor));
}

static void assert_key_rejected(const char *text)
{
	struct keyrand_key key;

	memset(&key, CANARY_BYTE, sizeof(key));
	assert_that(keyrand_key_parse(&key, copy_before_guard_page(text)) ==
			    -EINVAL,
		    "accepted \"%s\"", text);
	assert_canary_intact(&key, sizeof(key));
}

TEST(stored_texts_format_and_parse)
{
	char text[KEYRAND_TEXT_MAX];

	for (size_t i = 0; i < ARRAY_SIZE(generators); i++) {
		const struct keyrand_cursor *cursor = &generators[i].cursor;

		assert_ok(keyrand_cursor_format(cursor, text, sizeof(text)));
		assert_string_equal(text, generators[i].checkpoint);
		assert_ok(keyrand_key_format(&cursor->key, text, sizeof(text)));
		assert_string_equal(text,
				    extract_key_text(generators[i].checkpoint));
		assert_parses_as(generators[i].checkpoint, text, *cursor);
	}
}

TEST(texts_round_trip)
{
	char text[KEYRAND_TEXT_MAX];

	for (int i = 0; i < 4000; i++) {
		struct keyrand_cursor cursor = {
			random_key(1 + i % get_generator_count()),
			random_u64() >> (2 + i % 61)
		};
		struct keyrand_key checksum_key;

		assert_ok(keyrand_cursor_format(&cursor, text, sizeof(text)));
		assert_parses_as(text, extract_key_text(text), cursor);
		assert_ok(keyrand_key_child(&cursor.key, cursor.position,
					    &checksum_key));
		assert_int_equal(strtoul(strrchr(text, ':') + 1, NULL, 16),
				 (uint32_t)checksum_key.key[0]);
	}
}

static void decorate_text(char *out, size_t size, const char *const affixes[2],
			  const char *text, bool use_upper_case)
{
	snprintf(out, size, "%s%s%s", affixes[0], text, affixes[1]);
	for (; use_upper_case && *out; out++)
		*out = toupper((unsigned char)*out);
}

TEST(white_space_case_and_bom_are_accepted)
{
	static const char *const affixes[][2] = {
		{ "", "" },
		{ "", "\n" },
		{ "", "\r\n" },
		{ " \t", "  " },
		{ "\r\n", "\n\n\n" },
		{ "\xef\xbb\xbf", "\r\n" },
		{ "\xef\xbb\xbf ", "" },
	};
	char checkpoint[200], key[200];

	for (size_t i = 0; i < ARRAY_SIZE(generators); i++)
		for (size_t j = 0; j < 2 * ARRAY_SIZE(affixes); j++) {
			decorate_text(checkpoint, sizeof(checkpoint),
				      affixes[j / 2], generators[i].checkpoint,
				      j % 2);
			decorate_text(
				key, sizeof(key), affixes[j / 2],
				extract_key_text(generators[i].checkpoint),
				j % 2);
			assert_parses_as(checkpoint, key, generators[i].cursor);
		}
}

static void check_length_changes(const char *valid_text,
				 void (*assert_rejected)(const char *))
{
	static const char *const suffixes[] = { "0", ":", ":0", " x", "\nx" };
	char text[400];

	for (int len = 0; valid_text[len]; len++) {
		snprintf(text, sizeof(text), "%.*s", len, valid_text);
		assert_rejected(text);
		snprintf(text, sizeof(text), "%.*s%s", len, valid_text,
			 valid_text + len + 1);
		assert_rejected(text);
		assert_rejected(valid_text + len + 1);
	}
	for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++) {
		snprintf(text, sizeof(text), "%s%s", valid_text, suffixes[i]);
		assert_rejected(text);
	}
}

TEST(truncated_or_extended_text_is_rejected)
{
	for (size_t i = 0; i < ARRAY_SIZE(generators); i++) {
		check_length_changes(generators[i].checkpoint,
				     assert_checkpoint_rejected);
		check_length_changes(extract_key_text(generators[i].checkpoint),
				     assert_key_rejected);
	}
}

TEST(any_altered_character_is_rejected)
{
	char text[KEYRAND_TEXT_MAX];

	for (size_t i = 0; i < ARRAY_SIZE(generators); i++)
		for (size_t offset = 0; generators[i].checkpoint[offset];
		     offset++)
			for (int c = 1; c < 256; c++) {
				if (tolower(c) ==
				    generators[i].checkpoint[offset])
					continue;
				snprintf(text, sizeof(text), "%s",
					 generators[i].checkpoint);
				text[offset] = c;
				assert_checkpoint_rejected(text);
			}
}

TEST(invalid_keys_are_rejected)
{
	assert_key_rejected("threefry2x32:0000000000000001:0000000000000001");
	assert_key_rejected("philox4x32:-000000000000001:0000000000000000");
	assert_key_rejected("philox4x32:0x00000000000001:0000000000000000");
	assert_key_rejected("philox4x32: 000000000000001:0000000000000000");
	assert_key_rejected("philox4x64:0000000000000001:0000000000000000");
}

TEST(key_and_checkpoint_confusion_is_diagnosed)
{
	struct keyrand_cursor cursor;

	for (size_t i = 0; i < ARRAY_SIZE(generators); i++) {
		assert_invalid(keyrand_cursor_parse, "key", &cursor,
			       extract_key_text(generators[i].checkpoint));
		assert_invalid(keyrand_key_parse, "checkpoint", &cursor.key,
			       generators[i].checkpoint);
	}
}

TEST(a_small_buffer_is_rejected)
{
	for (size_t i = 0; i < ARRAY_SIZE(generators); i++) {
		const struct keyrand_cursor *cursor = &generators[i].cursor;
		size_t len = strlen(generators[i].checkpoint);

		for (size_t size = 0; size <= len; size++) {
			char *text = get_guarded_buffer(size);

			assert_invalid(keyrand_cursor_format, "size", cursor,
				       text, size);
			assert_canary_intact(text, size);
		}
		assert_ok(keyrand_cursor_format(
			cursor, get_guarded_buffer(len + 1), len + 1));
		len = strlen(extract_key_text(generators[i].checkpoint));
		assert_invalid(keyrand_key_format, "size", &cursor->key,
			       get_guarded_buffer(len), len);
	}
}

TEST(every_generator_has_a_name_and_a_row)
{
	uint32_t id;

	assert_that(
		get_generator_count() == ARRAY_SIZE(generators),
		"the library has %u generators, but generators.h has %zu rows",
		get_generator_count(), ARRAY_SIZE(generators));
	for (uint32_t g = 1; g <= get_generator_count(); g++) {
		const char *name = get_generator(g)->name;

		assert_string_equal(keyrand_generator_name(g), name);
		assert_ok(keyrand_generator_parse(&id, name));
		assert_int_equal(id, g);
	}
	assert_null(keyrand_generator_name(0));
	assert_null(keyrand_generator_name(get_generator_count() + 1));
	assert_invalid(keyrand_generator_parse, "name", &id, "philox");
	assert_invalid(keyrand_generator_parse, "name", &id, "philox4x320");
	assert_int_equal(id, get_generator_count());
}

int main(void)
{
	const struct CMUnitTest text[] = {
		cmocka_unit_test(stored_texts_format_and_parse),
		cmocka_unit_test(texts_round_trip),
		cmocka_unit_test(white_space_case_and_bom_are_accepted),
		cmocka_unit_test(truncated_or_extended_text_is_rejected),
		cmocka_unit_test(any_altered_character_is_rejected),
		cmocka_unit_test(invalid_keys_are_rejected),
		cmocka_unit_test(key_and_checkpoint_confusion_is_diagnosed),
		cmocka_unit_test(a_small_buffer_is_rejected),
		cmocka_unit_test(every_generator_has_a_name_and_a_row),
	};

	return cmocka_run_group_tests(text, NULL, NULL);
}
