/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * One row for each generator, written from docs/streams.md and not derived from
 * the library. test_text.c fails if the library has a generator without a row.
 */
#ifndef GENERATORS_H
#define GENERATORS_H

#include <err.h>

#include "transforms.h"

struct generator {
	const char *name;
	size_t block_bytes;
	size_t word_bytes;
	/* How many elements of keyrand_key.key the generator uses. */
	size_t key_word_count;
	bool has_stream;
	/* A 64-bit key word or counter is two 32-bit words, high word first. */
	bool is_high_word_first;
	/*
	 * A checkpoint as users store it, and its cursor. The checksum was
	 * computed by an independent model.
	 */
	const char *checkpoint;
	struct keyrand_cursor cursor;
};

/* In order of id, starting at 1. */
static const struct generator generators[] = {
	{
		.name = "philox4x32",
		.block_bytes = 16,
		.word_bytes = 4,
		.key_word_count = 1,
		.has_stream = true,
		.checkpoint =
			"keyrand1:philox4x32:000000000000002a:0000000000000007:0000000000000001:cff302ce",
		.cursor = { { KEYRAND_PHILOX4X32, 0, 7, { 42 } }, 1 },
	},
	{
		.name = "threefry2x32",
		.block_bytes = 8,
		.word_bytes = 4,
		.key_word_count = 1,
		.is_high_word_first = true,
		.checkpoint =
			"keyrand1:threefry2x32:fedcba9876543210:0000000000000000:4000000000000000:dc84819d",
		.cursor = { { KEYRAND_THREEFRY2X32,
			      0,
			      0,
			      { 0xfedcba9876543210 } },
			    KEYRAND_STREAM_BYTES },
	},
	{
		.name = "philox4x64",
		.block_bytes = 32,
		.word_bytes = 8,
		.key_word_count = 2,
		.has_stream = true,
		.checkpoint =
			"keyrand1:philox4x64:0000000000000001:0000000000000002:ffffffffffffffff:0000000123456789:705b9834",
		.cursor = { { KEYRAND_PHILOX4X64, 0, UINT64_MAX, { 1, 2 } },
			    0x123456789 },
	},
	{
		.name = "threefry4x64",
		.block_bytes = 32,
		.word_bytes = 8,
		.key_word_count = 4,
		.has_stream = true,
		.checkpoint =
			"keyrand1:threefry4x64:0000000000000001:0000000000000002:0000000000000003:ffffffffffffffff:0000000000000005:0000000000000000:97588fc7",
		.cursor = { { KEYRAND_THREEFRY4X64,
			      0,
			      5,
			      { 1, 2, 3, UINT64_MAX } },
			    0 },
	},
};

static inline const struct generator *get_generator(uint32_t id)
{
	if (id < 1 || id > ARRAY_SIZE(generators))
		errx(1, "generator %u has no row in %s", id, __FILE__);
	return &generators[id - 1];
}

#endif /* GENERATORS_H */
