// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A range job from its command line, and the command line that continues it. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "buffer.h"
#include "disk/range_io.h"
#include "disk/range_job.h"
#include "error.h"

#define THREAD_COUNT_MAX 256

static const struct option_spec jobs_option = {
	.name = "jobs",
	.argument = "N",
	.help = "the thread count (by default up to 4)",
	.letter = 'j',
};

const struct option_spec range_job_options = {
	.members = OPTION_LIST(&key_options, &offset_option, &bytes_option,
			       &jobs_option),
};

void range_job_init(struct range_job *job, struct args *args,
		    const struct command *command)
{
	uint64_t byte_count, thread_count;

	*job = (struct range_job){ .command = command,
				   .path = args_pop_operand(args, "FILE"),
				   .default_thread_count = 1,
				   .shows_progress = isatty(STDERR_FILENO),
				   .alignment = 1,
				   .chunk_bytes = BUFFER_BYTES };
	args_finish(args, command->options, command->name);

	job->start = parse_offset_option(args);
	byte_count = args_get_size(args, &bytes_option, 0);
	check_stream_length(args, &bytes_option, byte_count,
			    KEYRAND_STREAM_BYTES - job->start);
	if (args_has(args, &bytes_option) && !byte_count)
		die_on_option_error(args, &bytes_option, "must be positive");
	job->end = byte_count ? job->start + byte_count : 0;

	thread_count = args_get_u64(args, &jobs_option, 0);
	if (args_has(args, &jobs_option) &&
	    (!thread_count || thread_count > THREAD_COUNT_MAX))
		die("%s must be from 1 to %d, got %" PRIu64,
		    args_get_spelling(args, &jobs_option), THREAD_COUNT_MAX,
		    thread_count);
	job->requested_thread_count = thread_count;
}

/* Between single quotes, every other byte is literal in a POSIX shell. */
static void print_shell_word(const char *word)
{
	static const char literal[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:@_";

	if (!word[strspn(word, literal)]) {
		fputs(word, stderr);
		return;
	}
	fputc('\'', stderr);
	for (; *word; word++)
		if (*word == '\'')
			fputs("'\\''", stderr);
		else
			fputc(*word, stderr);
	fputc('\'', stderr);
}

/* The key's text also covers a random seed, and --path. */
static void print_continuation(const struct range_job *job, uint64_t offset,
			       const struct option_spec *flag)
{
	/* --offset counts from the first byte of a pipe, not from its next one. */
	bool needs_input = !job->is_writing &&
			   (job->is_sequential || !strcmp(job->path, "-"));
	char key_text[KEYRAND_TEXT_MAX];

	keyrand_key_format(&job->key, key_text, sizeof(key_text));
	fprintf(stderr,
		"%s: to continue, %srun: ", program_invocation_short_name,
		needs_input ? "supply the input again from its start, and " :
			      "");
	print_shell_word(program_invocation_name);
	fprintf(stderr, " %s --key %s --offset %" PRIu64 " --bytes %" PRIu64,
		job->command->name, key_text, offset, job->end - offset);
	if (job->requested_thread_count)
		fprintf(stderr, " -j %u", job->requested_thread_count);
	if (flag)
		fprintf(stderr, " --%s", flag->name);
	fputs(job->path[0] == '-' && job->path[1] ? " -- " : " ", stderr);
	print_shell_word(job->path);
	fputc('\n', stderr);
}

void range_job_print_errors(const struct range_job *job,
			    const struct range_result *result,
			    const struct option_spec *flag)
{
	if (result->transient_error_count)
		warnx("%s: I/O errors that did not recur on a retry: %" PRIu64
		      ", the first in a transfer at offset %" PRIu64,
		      job->path, result->transient_error_count,
		      result->first_transient_offset);
	/* A short file is part of the report of verify. */
	if (!result->error ||
	    (result->error == END_OF_FILE && !job->is_writing))
		return;
	warnx("%s: stopped at offset %" PRIu64 ", with %" PRIu64
	      " bytes to go: %s%s%s",
	      job->path, result->offset, job->end - result->offset,
	      result->error == EINTR ? "interrupted" : strerror(result->error),
	      result->explanation ? "; " : "", result->explanation ?: "");
	print_continuation(job, result->offset, flag);
}
