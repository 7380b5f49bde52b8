// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Any text that a library parser accepts contains its canonical form. */
#include "fuzz.h"

int fuzz_one_input(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	char canonical[KEYRAND_TEXT_MAX];
	struct keyrand_cursor cursor;
	uint32_t generator;
	int accept_count = 0;

	if (!keyrand_key_parse(&cursor.key, text)) {
		accept_count++;
		assert(!keyrand_key_format(&cursor.key, canonical,
					   sizeof(canonical)));
	}
	if (!keyrand_cursor_parse(&cursor, text)) {
		accept_count++;
		assert(!keyrand_cursor_format(&cursor, canonical,
					      sizeof(canonical)));
	}
	if (!keyrand_generator_parse(&generator, text)) {
		accept_count++;
		strcpy(canonical, keyrand_generator_name(generator));
	}
	assert(accept_count <= 1);
	assert(!accept_count || strcasestr(text, canonical));
	assert(strstr(keyrand_error(), "_parse"));
	free(text);
	return 0;
}
