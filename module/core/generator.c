// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The generators' descriptors, and the conversions between keys and blocks.
 * Each conversion is inlined once for each generator, so that the fields of the
 * descriptor become constants.
 */
#include <keyrand/detail/philox.h>
#include <keyrand/detail/threefry.h>

#include "generator.h"

const struct kr_generator kr_generators[] = {
#define KR_GENERATOR(id, ...) [id] = { __VA_ARGS__ },
#include "generators.def"
};

/* KR_KEY_TEXT_SIZE depends on this bound. */
#define KR_GENERATOR(id, name, ...)                           \
	static_assert(sizeof(name) <= KR_GENERATOR_NAME_SIZE, \
		      name " exceeds KR_GENERATOR_NAME_SIZE");
#include "generators.def"

static __always_inline void generate_block(const struct kr_generator *generator,
					   const struct keyrand_key *key,
					   u64 block_index, u8 *out)
{
	const int word_count = 1 << (generator->block_shift - 3);
	u64 words[KR_MAX_BLOCK_WORDS] = { block_index };

	if (generator->stream_word_index)
		words[generator->stream_word_index] = key->stream;

	if (generator->block64) {
		generator->block64(key->key, words, words);
	} else {
		u32 key_halves[2 * KR_MAX_BLOCK_WORDS],
			halves[2 * KR_MAX_BLOCK_WORDS];

		kr_split_words(generator, key_halves, key->key);
		kr_split_words(generator, halves, words);
		generator->block32(key_halves, halves, halves);
		for_each_unrolled(i, word_count)
			words[i] = halves[2 * i] | (u64)halves[2 * i + 1] << 32;
	}

	for_each_unrolled(i, word_count)
		kr_store_le64(out + 8 * i, words[i]);
}

/* Writes one block of the key's stream, using the plain block function. */
void kr_generate_block(const struct keyrand_key *key, u64 block_index, u8 *out)
{
	switch (key->generator) {
#define KR_GENERATOR(id, ...)                                              \
	case id:                                                           \
		generate_block(&kr_generators[id], key, block_index, out); \
		break;
#include "generators.def"
	}
}

static __always_inline void convert_blocks(u32 id, struct keyrand_key *keys,
					   size_t n)
{
	const struct kr_generator *generator = &kr_generators[id];
	const int word_count = 1 << (generator->block_shift - 3);
	const u8 *block = kr_get_key_blocks(id, keys, n);

	for (size_t i = 0; i < n; i++, block += kr_get_block_size(id)) {
		u64 words[KR_MAX_BLOCK_WORDS + 1] = { 0 };

		for_each_unrolled(w, word_count)
			words[w] = kr_load_u64(block + 8 * w,
					       generator->high_half_first);
		keys[i].generator = id;
		keys[i].reserved = 0;
		keys[i].stream = words[generator->key_words];
		for_each_unrolled(w, KR_MAX_KEY_WORDS)
			keys[i].key[w] = w < generator->key_words ? words[w] :
								    0;
	}
}

/*
 * Converts the n blocks at kr_get_key_blocks() to keys. A block's 64-bit words
 * become the key words and then, if the block has another word, the stream.
 */
void kr_convert_blocks_to_keys(u32 id, struct keyrand_key *keys, size_t n)
{
	switch (id) {
#define KR_GENERATOR(id, ...)                \
	case id:                             \
		convert_blocks(id, keys, n); \
		break;
#include "generators.def"
	}
}
