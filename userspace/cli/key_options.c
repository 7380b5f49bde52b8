// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Builds a key, a cursor or an rng from the command line. */
#include <unistd.h>

#include "error.h"
#include "io/output.h"
#include "key_options.h"
#include "parse.h"

static const struct option_spec seed_option = {
	.name = "seed",
	.argument = "N",
	.help = "KEY: any unsigned 64-bit integer",
};

static const struct option_spec generator_option = {
	.name = "generator",
	.argument = "NAME",
	.help = "the seed's generator (philox4x32)",
};

static const struct option_spec stream_option = {
	.name = "stream",
	.argument = "N",
	.help = "the seed's stream number (0)",
};

static const struct option_spec key_option = {
	.name = "key",
	.argument = "TEXT",
	.help = "KEY: a line printed by 'keyrand split'",
};

static const struct option_spec path_option = {
	.name = "path",
	.argument = "I/J/...",
	.help = "use child J of child I of KEY",
};

const struct option_spec offset_option = {
	.name = "offset",
	.argument = "N",
	.help = "start at this byte offset (0)",
};

static const struct option_spec seed_options = {
	.members = OPTION_LIST(&seed_option, &generator_option, &stream_option),
};

const struct option_spec key_options = {
	.members = OPTION_LIST(&seed_options, &key_option, &path_option),
};

const struct option_spec cursor_options = {
	.members = OPTION_LIST(&key_options, &resume_option, &offset_option),
};

static uint32_t parse_generator_option(const struct args *args)
{
	const char *name = args_get_text(args, &generator_option);
	uint32_t generator = KEYRAND_PHILOX4X32;

	if (name && keyrand_generator_parse(&generator, name))
		die_on_option_error(
			args, &generator_option,
			"is not a generator; 'keyrand info' lists them");
	return generator;
}

static struct keyrand_key derive_path_key(const struct args *args,
					  struct keyrand_key key)
{
	const char *rest = args_get_text(args, &path_option);
	uint64_t index;

	while (rest) {
		die_on_option_error(args, &path_option,
				    parse_path_index(&rest, &index));
		die_on_error(keyrand_key_child(&key, index, &key), "--path");
	}
	return key;
}

static void print_seed(uint64_t seed)
{
	reject_seed_in_output();
	warnx("to repeat this run, add --seed %" PRIu64, seed);
}

struct keyrand_key parse_key_options(const struct args *args,
				     enum key_policy policy)
{
	const char *key_text = args_get_text(args, &key_option);
	bool has_seed = args_has(args, &seed_option);
	struct keyrand_key key = {};
	uint64_t seed;

	args_exclude(args, &key_option, OPTION_LIST(&seed_options));
	if (key_text) {
		die_on_error(keyrand_key_parse(&key, key_text), "--key");
		return derive_path_key(args, key);
	}

	if (!has_seed) {
		if (policy == KEY_REQUIRED)
			die("a key is required: specify --seed N or --key TEXT");
		die_on_error(keyrand_key_random(&key),
			     "cannot get a random seed");
	}
	seed = args_get_u64(args, &seed_option, key.key[0]);
	die_on_error(keyrand_key_init(&key, parse_generator_option(args), seed,
				      args_get_u64(args, &stream_option, 0)),
		     "--stream");
	key = derive_path_key(args, key);
	if (!has_seed)
		print_seed(seed);
	return key;
}

uint64_t parse_offset_option(const struct args *args)
{
	uint64_t offset = args_get_size(args, &offset_option, 0);

	if (offset > KEYRAND_STREAM_BYTES)
		die_on_option_error(args, &offset_option,
				    "exceeds the stream length, 2^62");
	return offset;
}

struct keyrand_cursor parse_cursor_options(const struct args *args,
					   enum key_policy policy)
{
	struct keyrand_cursor cursor;

	args_exclude(args, &resume_option, cursor_options.members);
	if (args_has(args, &resume_option))
		return load_checkpoint(args_get_text(args, &resume_option));
	cursor.position = parse_offset_option(args);
	cursor.key = parse_key_options(args, policy);
	return cursor;
}

/* Without a KEY, the device's key is kept: a node's fixed key or a random one. */
static struct keyrand_cursor select_device_cursor(const struct args *args,
						  int fd, const char *path)
{
	struct keyrand_cursor cursor;

	if (args_has_any(args, OPTION_LIST(&key_options, &resume_option)))
		return parse_cursor_options(args, KEY_RANDOM);

	die_on_error(keyrand_device_get_cursor(fd, &cursor), path);
	cursor.position = parse_offset_option(args);
	/* This fails only for a node, whose output is repeatable without a seed. */
	if (!keyrand_device_set_key(fd, &cursor.key))
		print_seed(cursor.key.key[0]);
	return cursor;
}

uint64_t init_rng_from_options(const struct args *args, struct keyrand_rng *rng)
{
	const char *path = args_get_text(args, &device_option);
	uint64_t end = KEYRAND_STREAM_BYTES;
	struct keyrand_cursor cursor;

	if (path) {
		int fd = open_device(path);

		cursor = select_device_cursor(args, fd, path);
		die_on_error(keyrand_device_seek(fd, 0, SEEK_END, &end), path);
		set_device_cursor(fd, path, &cursor);
		die_on_error(keyrand_rng_attach(rng, fd), path);
	} else {
		cursor = parse_cursor_options(args, KEY_RANDOM);
		*rng = (struct keyrand_rng){};
		die_on_error(keyrand_rng_restore(rng, &cursor),
			     "cannot initialize the rng");
	}
	return end - cursor.position;
}

void check_stream_length(const struct args *args,
			 const struct option_spec *option, uint64_t byte_count,
			 uint64_t remaining_bytes)
{
	if (byte_count > remaining_bytes && args_has(args, option))
		die("%s: '%s' exceeds the remaining stream length, %" PRIu64
		    " bytes",
		    args_get_spelling(args, option),
		    args_get_text(args, option), remaining_bytes);
}
