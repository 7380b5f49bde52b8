/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A reference model of the device's output, computed one block at a time by
 * Random123. It shares no code with keyrand.
 */
#ifndef MODEL_H
#define MODEL_H

#include <linux/keyrand.h>
#include <stddef.h>
#include <stdint.h>

#define MODEL_TEXT_MAX 128

/* A block, as 64-bit words whose little-endian bytes form the stream. */
struct model_block {
	uint64_t v[4];
};

struct model_generator {
	const char *name;
	unsigned int key_words;
	unsigned int word_bytes;
	unsigned int block_bytes;
	/* Whether keyrand_key.stream may be nonzero. */
	bool has_stream;
	struct model_block (*compute_block)(const struct keyrand_key *key,
					    uint64_t index);
};

/*
 * The tests of all generators iterate over this table, which is indexed by id,
 * from 1 to generator_count.
 */
extern const struct model_generator model_generators[];
extern const uint32_t generator_count;

/* Returns the table's ids in the format of keyrand_info.generators. */
uint64_t model_get_generator_mask(void);

/* Returns a valid key whose used words are pseudorandom functions of seed. */
struct keyrand_key model_make_key(uint32_t generator, uint64_t seed);
bool model_is_key_valid(const struct keyrand_key *key);
void model_format_key(const struct keyrand_key *key, char text[MODEL_TEXT_MAX]);

void model_read(const struct keyrand_key *key, uint64_t position, void *buf,
		size_t len);
struct keyrand_key model_derive_child(const struct keyrand_key *key,
				      uint64_t index);
void model_fill_mlx_bits(const struct keyrand_key *key, void *buf, size_t len);

/* Advances *state, and returns a pseudorandom number for test inputs. */
uint64_t model_next_random(uint64_t *state);

#endif /* MODEL_H */
