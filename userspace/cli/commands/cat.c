// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* keyrand cat */
#include <stdlib.h>
#include <sys/param.h>

#include "buffer.h"
#include "commands/command.h"
#include "error.h"
#include "io/output.h"
#include "key_options.h"

static int run_cat(struct args *args)
{
	struct keyrand_rng rng;
	uint64_t byte_count, remaining;
	void *buffer;

	args_finish(args, cat_command.options, "cat");
	byte_count = args_get_size(args, &bytes_option, UINT64_MAX);
	output_start(args, true);
	remaining = init_rng_from_options(args, &rng);
	check_stream_length(args, &bytes_option, byte_count, remaining);

	buffer = allocate_buffer(BUFFER_BYTES, 1);
	for (remaining = MIN(remaining, byte_count); remaining;) {
		size_t len = MIN(remaining, BUFFER_BYTES);

		die_on_error(keyrand_bytes(&rng, buffer, len), "cat");
		output_write(buffer, len);
		remaining -= len;
	}
	free(buffer);
	output_finish(&rng);
	return 0;
}

const struct command cat_command = {
	.name = "cat",
	.usage = "cat [KEY] [--offset N] [--bytes N]",
	.summary = "write a stream's bytes",
	.details =
		"Write the stream of KEY to standard output: --bytes bytes, or by default all\n"
		"2^62. Without a KEY, use a random seed and print it on standard error.",
	.example = "keyrand cat --seed 42 --bytes 1MiB | sha256sum",
	.options = OPTION_LIST(&cursor_options, &bytes_option,
			       &checkpoint_option, &device_option),
	.run = run_cat,
};
