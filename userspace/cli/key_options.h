/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The options that select a key, a position in its stream, and a device. */
#ifndef KEYRAND_CLI_KEY_OPTIONS_H
#define KEYRAND_CLI_KEY_OPTIONS_H

#include <keyrand.h>

#include "device.h"
#include "io/resume.h"
#include "options.h"

/* The group of --seed, --generator, --stream, --key and --path. */
extern const struct option_spec key_options;
/* The group of key_options, --resume and --offset. */
extern const struct option_spec cursor_options;
extern const struct option_spec offset_option;

/* What to do without --seed and --key: fail, or print and use a random seed. */
enum key_policy {
	KEY_REQUIRED,
	KEY_RANDOM
};

struct keyrand_key parse_key_options(const struct args *args,
				     enum key_policy policy);
struct keyrand_cursor parse_cursor_options(const struct args *args,
					   enum key_policy policy);
uint64_t parse_offset_option(const struct args *args);
/* Applies cursor_options and --device. Returns the stream's remaining bytes. */
uint64_t init_rng_from_options(const struct args *args,
			       struct keyrand_rng *rng);
/* Rejects option, if it is present and byte_count > remaining_bytes. */
void check_stream_length(const struct args *args,
			 const struct option_spec *option, uint64_t byte_count,
			 uint64_t remaining_bytes);

#endif /* KEYRAND_CLI_KEY_OPTIONS_H */
