// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage:
 *	write_words GENERATOR stream|siblings|children|seeds
 *	write_words lcg
 *	write_words list-generators
 *
 * Writes 32-bit words to standard output for dieharder, until it is closed.
 * Each generate_*() function fills words[], given the index of its first word.
 */
#include <err.h>
#include <keyrand.h>
#include <stdio.h>
#include <string.h>

#define WORD_COUNT 16384
#define SIBLING_COUNT 16
#define SEED 42

static uint32_t words[WORD_COUNT];
static struct keyrand_key root_key;

static void exit_on_error(int error)
{
	if (error)
		errx(2, "%s", keyrand_error());
}

static void generate_stream(uint64_t first_index)
{
	exit_on_error(keyrand_key_read(&root_key, 4 * first_index, words,
				       sizeof(words)));
}

/* Interleaves the streams of the first SIBLING_COUNT children, word by word. */
static void generate_siblings(uint64_t first_index)
{
	struct keyrand_key keys[SIBLING_COUNT];
	uint32_t sibling_words[WORD_COUNT / SIBLING_COUNT];

	exit_on_error(keyrand_key_split(&root_key, keys, SIBLING_COUNT));
	for (size_t k = 0; k < SIBLING_COUNT; k++) {
		exit_on_error(keyrand_key_read(
			&keys[k], 4 * first_index / SIBLING_COUNT,
			sibling_words, sizeof(sibling_words)));
		for (size_t i = 0; i < WORD_COUNT / SIBLING_COUNT; i++)
			words[i * SIBLING_COUNT + k] = sibling_words[i];
	}
}

/* The first 8 bytes (the smallest block) of children 0, 1, 2 and so on. */
static void generate_children(uint64_t first_index)
{
	struct keyrand_key key;

	for (size_t i = 0; i < WORD_COUNT; i += 2) {
		exit_on_error(keyrand_key_child(&root_key,
						(first_index + i) / 2, &key));
		exit_on_error(keyrand_key_read(&key, 0, &words[i], 8));
	}
}

/* The first 8 bytes of seeds 0, 1, 2 and so on. */
static void generate_seeds(uint64_t first_index)
{
	struct keyrand_key key = root_key;

	for (size_t i = 0; i < WORD_COUNT; i += 2) {
		key.key[0] = (first_index + i) / 2;
		exit_on_error(keyrand_key_read(&key, 0, &words[i], 8));
	}
}

/* A linear congruential generator, which the tests must reject. */
static void generate_lcg(uint64_t first_index)
{
	uint32_t x = first_index ? words[WORD_COUNT - 1] : SEED;

	for (size_t i = 0; i < WORD_COUNT; i++) {
		x = 69069 * x + 1;
		words[i] = x;
	}
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*generate)(uint64_t first_index);
	} sources[] = {
		{ "stream", generate_stream },
		{ "siblings", generate_siblings },
		{ "children", generate_children },
		{ "seeds", generate_seeds },
		{ "lcg", generate_lcg },
	};
	uint32_t generator = KEYRAND_PHILOX4X32;

	if (!strcmp(argv[argc - 1], "list-generators")) {
		for (uint32_t id = 1; keyrand_generator_name(id); id++)
			puts(keyrand_generator_name(id));
		return 0;
	}
	if (argc > 2)
		exit_on_error(keyrand_generator_parse(&generator, argv[1]));
	exit_on_error(keyrand_key_init(&root_key, generator, SEED, 0));
	for (size_t i = 0; i < sizeof(sources) / sizeof(*sources); i++) {
		if (strcmp(argv[argc - 1], sources[i].name) != 0)
			continue;
		for (uint64_t first_index = 0;; first_index += WORD_COUNT) {
			sources[i].generate(first_index);
			if (!fwrite(words, sizeof(words), 1, stdout))
				return 0;
		}
	}
	errx(2, "unknown source %s", argv[argc - 1]);
}
