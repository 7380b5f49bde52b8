// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Deriving and formatting keys.
 *
 * Block 2^64 - 1 of a key is converted to its derivation key, and block i of
 * the derivation key is converted to child i. A stream ends before block 2^64 -
 * 1, so a key can be both read and split. Consecutive children come from
 * consecutive blocks, so a large split runs at the speed of a read.
 */
#include "key.h"
#include "stream.h"

#define DERIVATION_BLOCK_INDEX (~0ULL)
/*
 * Few enough that the blocks are still in the L1 cache when they are converted.
 */
#define KEYS_PER_CHUNK 192

static __always_inline void derive_keys(const struct keyrand_key *key,
					u64 block_index,
					struct keyrand_key *keys, size_t n)
{
	u32 id = key->generator;

	kr_generate_blocks(key, block_index, kr_get_key_blocks(id, keys, n),
			   n << kr_generators[id].block_shift);
	kr_convert_blocks_to_keys(id, keys, n);
}

/* Derives n children, starting with child first_index. They may overlap key. */
void kr_derive_children(const struct keyrand_key *key, u64 first_index,
			struct keyrand_key *children, size_t n)
{
	struct keyrand_key derivation_key;

	derive_keys(key, DERIVATION_BLOCK_INDEX, &derivation_key, 1);
	for (size_t done = 0; done < n; done += KEYS_PER_CHUNK)
		derive_keys(&derivation_key, first_index + done,
			    children + done, kr_min(n - done, KEYS_PER_CHUNK));
}

/* Replaces key by its child 0, and stores its child 1 in subkey. */
void kr_advance_key(struct keyrand_key *key, struct keyrand_key *subkey)
{
	struct keyrand_key children[2];

	kr_derive_children(key, 0, children, 2);
	*key = children[0];
	*subkey = children[1];
}

/*
 * Appends ":", the digits and a NUL, and returns the address of the NUL. The
 * fixed width lets the parser detect truncated text.
 */
char *kr_append_hex_field(char *end, u64 value, int digit_count)
{
	*end++ = ':';
	while (digit_count--)
		*end++ = "0123456789abcdef"[value >> 4 * digit_count & 15];
	*end = '\0';
	return end;
}

/* Returns the address of the terminating NUL. */
char *kr_format_key(const struct keyrand_key *key, char text[KR_KEY_TEXT_SIZE])
{
	const struct kr_generator *generator = &kr_generators[key->generator];
	char *end = text + strlen(generator->name);

	memcpy(text, generator->name, end - text);
	for (int i = 0; i < generator->key_words; i++)
		end = kr_append_hex_field(end, key->key[i], 16);
	return kr_append_hex_field(end, key->stream, 16);
}
