// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The checks of keys and cursors, with their error messages. */
#include <core/key.h>
#include "validate.h"

/*
 * Every call that takes or creates a key also reports an invalid
 * KEYRAND_BACKEND.
 */
int kr_check_generator(u32 id, const char *function_name)
{
	if (unlikely(kr_environment_is_invalid))
		return kr_report_invalid_environment(function_name);
	if (unlikely(!kr_generator_exists(id)))
		return kr_report_invalid(function_name,
					 "generator %u is unknown", id);
	return 0;
}

static __cold int report_invalid_key(const struct keyrand_key *key,
				     const char *function_name)
{
	const struct kr_generator *generator;
	int index;

	if (kr_check_pointer(key, function_name) ||
	    kr_check_generator(key->generator, function_name))
		return -EINVAL;

	generator = &kr_generators[key->generator];
	switch (kr_validate_key(key)) {
	case KR_KEY_NONZERO_RESERVED:
		return kr_report_invalid(
			function_name,
			"the key's reserved field must be 0, got %u",
			key->reserved);
	case KR_KEY_UNSUPPORTED_STREAM:
		return kr_report_invalid(
			function_name,
			"the key's stream must be 0 for %s, got %llu",
			generator->name, key->stream);
	default:
		for (index = generator->key_words; !key->key[index]; index++)
			;
		return kr_report_invalid(function_name,
					 "key[%d] must be 0 for %s, got %llu",
					 index, generator->name,
					 key->key[index]);
	}
}

int kr_check_key(const struct keyrand_key *key, const char *function_name)
{
	if (likely(key && !kr_environment_is_invalid &&
		   kr_validate_key(key) == KR_KEY_VALID))
		return 0;
	return report_invalid_key(key, function_name);
}

int kr_check_cursor(const struct keyrand_cursor *cursor,
		    const char *function_name)
{
	if (kr_check_pointer(cursor, function_name) ||
	    kr_check_key(&cursor->key, function_name))
		return -EINVAL;
	return kr_check_stream_range(cursor->position, 0, 1, function_name);
}
