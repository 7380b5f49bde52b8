/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The generators that the KUnit suites iterate over. errors_kunit.c fails if
 * keyrand.ko accepts an id that has no row here.
 */
#ifndef KEYRAND_KUNIT_GENERATORS_H
#define KEYRAND_KUNIT_GENERATORS_H

#include <linux/array_size.h>
#include <keyrand.h>

struct test_generator {
	/* The operation of the generator's blocks in tests/vectors. */
	const char *block_op;
	size_t word_bytes, block_bytes;
	unsigned int key_words;
	/* Whether keyrand_key.stream may be nonzero. */
	bool has_stream;
};

/* Indexed by id, from 1 to GENERATOR_COUNT. */
static const struct test_generator generators[] = {
	[KEYRAND_PHILOX4X32] = {
		.block_op = "block.philox4x32",
		.word_bytes = 4,
		.block_bytes = 16,
		.key_words = 1,
		.has_stream = true,
	},
	[KEYRAND_THREEFRY2X32] = {
		.block_op = "block.threefry2x32",
		.word_bytes = 4,
		.block_bytes = 8,
		.key_words = 1,
		.has_stream = false,
	},
	[KEYRAND_PHILOX4X64] = {
		.block_op = "block.philox4x64",
		.word_bytes = 8,
		.block_bytes = 32,
		.key_words = 2,
		.has_stream = true,
	},
	[KEYRAND_THREEFRY4X64] = {
		.block_op = "block.threefry4x64",
		.word_bytes = 8,
		.block_bytes = 32,
		.key_words = 4,
		.has_stream = true,
	},
};

#define GENERATOR_COUNT (ARRAY_SIZE(generators) - 1)

static inline size_t get_word_bytes(u32 generator)
{
	return generators[generator].word_bytes;
}

static inline size_t get_block_bytes(u32 generator)
{
	return generators[generator].block_bytes;
}

#endif /* KEYRAND_KUNIT_GENERATORS_H */
