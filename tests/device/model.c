// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The algorithms of docs/streams.md, over Random123's block functions. */
#include <endian.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

/* Without this, philox4x64 is missing on i386 and s390x. */
#define R123_USE_MULHILO64_C99 1
#include <Random123/philox.h>
#include <Random123/threefry.h>

#include "model.h"

static uint64_t join_halves(uint32_t hi, uint32_t lo)
{
	return (uint64_t)hi << 32 | lo;
}

static threefry2x32_ctr_t compute_threefry_pair(uint64_t key, uint32_t c0,
						uint32_t c1)
{
	threefry2x32_key_t k = { { key >> 32, key } };
	threefry2x32_ctr_t c = { { c0, c1 } };

	return threefry2x32(c, k);
}

static struct model_block compute_philox4x32(const struct keyrand_key *key,
					     uint64_t index)
{
	philox4x32_ctr_t c = { { index, index >> 32, key->stream,
				 key->stream >> 32 } };
	philox4x32_key_t k = { { key->key[0], key->key[0] >> 32 } };

	c = philox4x32(c, k);
	return (struct model_block){ { join_halves(c.v[1], c.v[0]),
				       join_halves(c.v[3], c.v[2]) } };
}

static struct model_block compute_threefry2x32(const struct keyrand_key *key,
					       uint64_t index)
{
	threefry2x32_ctr_t c =
		compute_threefry_pair(key->key[0], index >> 32, index);

	return (struct model_block){ { join_halves(c.v[1], c.v[0]) } };
}

static struct model_block compute_philox4x64(const struct keyrand_key *key,
					     uint64_t index)
{
	philox4x64_ctr_t c = { { index, 0, key->stream, 0 } };
	philox4x64_key_t k = { { key->key[0], key->key[1] } };

	c = philox4x64(c, k);
	return (struct model_block){ { c.v[0], c.v[1], c.v[2], c.v[3] } };
}

static struct model_block compute_threefry4x64(const struct keyrand_key *key,
					       uint64_t index)
{
	threefry4x64_ctr_t c = { { index, 0, key->stream, 0 } };
	threefry4x64_key_t k = { { key->key[0], key->key[1], key->key[2],
				   key->key[3] } };

	c = threefry4x64(c, k);
	return (struct model_block){ { c.v[0], c.v[1], c.v[2], c.v[3] } };
}

const struct model_generator model_generators[] = {
	[KEYRAND_PHILOX4X32] = {
		.name = "philox4x32",
		.key_words = 1,
		.word_bytes = 4,
		.block_bytes = 16,
		.has_stream = true,
		.compute_block = compute_philox4x32,
	},
	[KEYRAND_THREEFRY2X32] = {
		.name = "threefry2x32",
		.key_words = 1,
		.word_bytes = 4,
		.block_bytes = 8,
		.has_stream = false,
		.compute_block = compute_threefry2x32,
	},
	[KEYRAND_PHILOX4X64] = {
		.name = "philox4x64",
		.key_words = 2,
		.word_bytes = 8,
		.block_bytes = 32,
		.has_stream = true,
		.compute_block = compute_philox4x64,
	},
	[KEYRAND_THREEFRY4X64] = {
		.name = "threefry4x64",
		.key_words = 4,
		.word_bytes = 8,
		.block_bytes = 32,
		.has_stream = true,
		.compute_block = compute_threefry4x64,
	},
};

const uint32_t generator_count =
	sizeof(model_generators) / sizeof(*model_generators) - 1;

uint64_t model_get_generator_mask(void)
{
	uint64_t mask = 0;

	for (uint32_t id = 1; id <= generator_count; id++)
		if (model_generators[id].name)
			mask |= 1ULL << id;
	return mask;
}

static struct model_block compute_block(const struct keyrand_key *key,
					uint64_t index)
{
	return model_generators[key->generator].compute_block(key, index);
}

void model_read(const struct keyrand_key *key, uint64_t position, void *buf,
		size_t len)
{
	size_t size = model_generators[key->generator].block_bytes;
	size_t skip = position % size;
	uint64_t index = position / size;

	for (size_t done = 0; done < len; skip = 0) {
		size_t chunk_len = MIN(size - skip, len - done);
		struct model_block words = compute_block(key, index++);

		for (int i = 0; i < 4; i++)
			words.v[i] = htole64(words.v[i]);
		memcpy((char *)buf + done, (char *)words.v + skip, chunk_len);
		done += chunk_len;
	}
}

static struct keyrand_key derive_key(const struct keyrand_key *key,
				     uint64_t index)
{
	unsigned int n = model_generators[key->generator].key_words;
	struct keyrand_key derived = { .generator = key->generator };
	struct model_block words = compute_block(key, index);

	memcpy(derived.key, words.v, n * sizeof(derived.key[0]));
	if (key->generator == KEYRAND_THREEFRY2X32)
		derived.key[0] = join_halves(words.v[0], words.v[0] >> 32);
	else if (n < 4)
		derived.stream = words.v[n];
	return derived;
}

struct keyrand_key model_derive_child(const struct keyrand_key *key,
				      uint64_t index)
{
	struct keyrand_key derivation_key = derive_key(key, UINT64_MAX);

	return derive_key(&derivation_key, index);
}

static void store_word(uint8_t *buf, size_t len, size_t index, uint32_t word)
{
	word = htole32(word);
	memcpy(buf + 4 * index, &word, MIN(4, len - 4 * index));
}

void model_fill_mlx_bits(const struct keyrand_key *key, void *buf, size_t len)
{
	size_t words = howmany(len, 4), half = howmany(words, 2);

	for (size_t j = 0; j < half; j++) {
		bool paired = j + half < words;
		threefry2x32_ctr_t y = compute_threefry_pair(
			key->key[0], j, paired ? j + half : 0);

		store_word(buf, len, j, y.v[0]);
		if (paired)
			store_word(buf, len, j + half, y.v[1]);
	}
}

uint64_t model_next_random(uint64_t *state)
{
	threefry2x64_ctr_t counter = { { *state, 0 } };
	threefry2x64_key_t key = { { 0, 0 } };

	counter = threefry2x64(counter, key);
	*state = counter.v[0];
	return counter.v[1];
}

struct keyrand_key model_make_key(uint32_t generator, uint64_t seed)
{
	struct keyrand_key key = { .generator = generator };

	for (unsigned int i = 0; i < model_generators[generator].key_words; i++)
		key.key[i] = model_next_random(&seed);
	if (model_generators[generator].has_stream)
		key.stream = model_next_random(&seed);
	return key;
}

bool model_is_key_valid(const struct keyrand_key *key)
{
	if (key->generator < 1 || key->generator > generator_count ||
	    key->reserved)
		return false;
	for (int i = model_generators[key->generator].key_words; i < 4; i++)
		if (key->key[i])
			return false;
	return model_generators[key->generator].has_stream || !key->stream;
}

void model_format_key(const struct keyrand_key *key, char text[MODEL_TEXT_MAX])
{
	const struct model_generator *g = &model_generators[key->generator];
	int len = snprintf(text, MODEL_TEXT_MAX, "%s", g->name);

	for (unsigned int i = 0; i <= g->key_words; i++) {
		uint64_t word = i < g->key_words ? key->key[i] : key->stream;

		len += snprintf(text + len, MODEL_TEXT_MAX - len,
				":%016" PRIx64, word);
	}
}
