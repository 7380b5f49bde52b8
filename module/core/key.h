/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Validating, deriving and formatting keys. */
#ifndef KR_KEY_H
#define KR_KEY_H

#include "generator.h"

/* The name and its NUL, then ":" and 16 digits for each word and the stream. */
#define KR_KEY_TEXT_SIZE (KR_GENERATOR_NAME_SIZE + 17 * (KR_MAX_KEY_WORDS + 1))

enum kr_key_status {
	KR_KEY_VALID,
	KR_KEY_UNKNOWN_GENERATOR,
	KR_KEY_NONZERO_RESERVED,
	KR_KEY_UNSUPPORTED_STREAM,
	KR_KEY_NONZERO_UNUSED_WORD,
};

/* Every other function of the core requires its keys to be valid. */
static inline enum kr_key_status kr_validate_key(const struct keyrand_key *key)
{
	const struct kr_generator *generator;

	if (unlikely(!kr_generator_exists(key->generator)))
		return KR_KEY_UNKNOWN_GENERATOR;
	generator = &kr_generators[key->generator];
	if (unlikely(key->reserved))
		return KR_KEY_NONZERO_RESERVED;
	if (unlikely(key->stream && !generator->stream_word_index))
		return KR_KEY_UNSUPPORTED_STREAM;
	for_each_unrolled(i, KR_MAX_KEY_WORDS) {
		if (unlikely(key->key[i] && i >= generator->key_words))
			return KR_KEY_NONZERO_UNUSED_WORD;
	}
	return KR_KEY_VALID;
}

void kr_derive_children(const struct keyrand_key *key, u64 first_index,
			struct keyrand_key *children, size_t n);
void kr_advance_key(struct keyrand_key *key, struct keyrand_key *subkey);
char *kr_append_hex_field(char *end, u64 value, int digit_count);
char *kr_format_key(const struct keyrand_key *key, char text[KR_KEY_TEXT_SIZE]);

#endif /* KR_KEY_H */
