/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The generators' descriptors, and the conversions between keys and blocks. */
#ifndef KR_GENERATOR_H
#define KR_GENERATOR_H

#include <linux/keyrand.h>

#include "platform.h"

#define KR_GENERATOR_NAME_SIZE 16
#define KR_MAX_BLOCK_BYTES 32
#define KR_MAX_BLOCK_WORDS (KR_MAX_BLOCK_BYTES / 8)
#define KR_MAX_KEY_WORDS 4

/* The valid ids are 1 to KR_GENERATOR_ID_LIMIT - 1. */
enum {
	KR_NO_GENERATOR,
#define KR_GENERATOR(id, ...) KR_INDEX_OF_##id,
#include "generators.def"
	KR_GENERATOR_ID_LIMIT
};

/**
 * struct kr_generator - a counter-based generator
 * @name: the name in key text
 * @block32: the block function, if the generator has 32-bit words
 * @block64: the block function, if the generator has 64-bit words
 * @block_shift: log2 of the block size in bytes
 * @key_words: the number of words of &keyrand_key.key that the generator uses
 * @stream_word_index: the index of the 64-bit counter word that holds
 *                &keyrand_key.stream, or 0 if the generator has no streams.
 *                Word 0 holds the block index.
 * @high_half_first: the high half of each 64-bit key or counter word is the
 *                   first of the two 32-bit words that it becomes
 */
struct kr_generator {
	const char *name;
	void (*block32)(const u32 *key, const u32 *counter, u32 *out);
	void (*block64)(const u64 *key, const u64 *counter, u64 *out);
	u8 block_shift;
	u8 key_words;
	u8 stream_word_index;
	bool high_half_first;
};

extern const struct kr_generator kr_generators[KR_GENERATOR_ID_LIMIT];

void kr_generate_block(const struct keyrand_key *key, u64 block_index, u8 *out);
void kr_convert_blocks_to_keys(u32 id, struct keyrand_key *keys, size_t n);

static inline bool kr_generator_exists(u32 id)
{
	return id && id < KR_GENERATOR_ID_LIMIT;
}

static inline size_t kr_get_block_size(u32 id)
{
	return (size_t)1 << kr_generators[id].block_shift;
}

/* Converts KR_MAX_BLOCK_WORDS key or counter words for a 32-bit generator. */
static __always_inline void kr_split_words(const struct kr_generator *generator,
					   u32 *halves, const u64 *words)
{
	const int low = generator->high_half_first;

	for_each_unrolled(i, KR_MAX_BLOCK_WORDS) {
		halves[2 * i + low] = words[i];
		halves[2 * i + !low] = words[i] >> 32;
	}
}

/* Applies the block function to words of the generator's own width. */
static inline void kr_compute_block(u32 id, const void *key,
				    const void *counter, void *out)
{
	if (kr_generators[id].block32)
		kr_generators[id].block32(key, counter, out);
	else
		kr_generators[id].block64(key, counter, out);
}

/*
 * Returns the address at which kr_convert_blocks_to_keys() expects its n
 * blocks: the end of the keys' own memory. A key is larger than a block, so
 * converting in ascending order never overwrites a block that is still needed.
 */
static inline u8 *kr_get_key_blocks(u32 id, struct keyrand_key *keys, size_t n)
{
	return (u8 *)(keys + n) - (n << kr_generators[id].block_shift);
}

#endif /* KR_GENERATOR_H */
