// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A token sampler for a toy language model. Each request has its own stream,
 * so its text does not depend on the other requests or on their order.
 *
 *	cc tokens.c -o tokens $(pkg-config --cflags --libs keyrand)
 *	./tokens TEMPERATURE REQUEST...
 */
#include <err.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <keyrand.h>

/* The logit of an impossible token. */
#define MASKED (-INFINITY)

enum {
	STOP,
	THE,
	CAT,
	DOG,
	SEES,
	SLEEPS,
	TOKEN_COUNT
};

static const char *const vocabulary[TOKEN_COUNT] = { ".",   "the",  "cat",
						     "dog", "sees", "sleeps" };

/* The logits of the next token, given the previous token. */
static const float next_token_logits[TOKEN_COUNT][TOKEN_COUNT] = {
	[STOP] = { MASKED, 0, MASKED, MASKED, MASKED, MASKED },
	[THE] = { MASKED, MASKED, 1, 0.5f, MASKED, MASKED },
	[CAT] = { -1, MASKED, MASKED, MASKED, 0, 1 },
	[DOG] = { -1, MASKED, MASKED, MASKED, 2, 0 },
	[SEES] = { MASKED, 0, MASKED, MASKED, MASKED, MASKED },
	[SLEEPS] = { 0, MASKED, MASKED, MASKED, MASKED, MASKED },
};

static void generate_sentence(struct keyrand_rng *rng, double temperature)
{
	double total_log_prob = 0, log_prob;
	int64_t token = STOP;

	do {
		struct keyrand_row row = keyrand_logits_f32(
			next_token_logits[token], TOKEN_COUNT, temperature);

		/* A fill returns its error, where a single draw would abort. */
		if (keyrand_fill_categorical(rng, &token, 1, row) ||
		    keyrand_categorical_log_prob(&log_prob, token, row))
			errx(1, "%s", keyrand_error());
		total_log_prob += log_prob;
		printf("%s ", vocabulary[token]);
	} while (token != STOP);
	printf("(%.3f)\n", total_log_prob);
}

int main(int argc, char **argv)
{
	struct keyrand_key key;
	struct keyrand_rng rng;
	double temperature;
	char *end;

	if (argc < 3)
		errx(2, "usage: tokens TEMPERATURE REQUEST...");
	temperature = strtod(argv[1], &end);
	if (*end || end == argv[1])
		errx(2, "TEMPERATURE must be a number, not '%s'", argv[1]);

	for (int i = 2; i < argc; i++) {
		long long request;

		errno = 0;
		request = strtoll(argv[i], &end, 10);
		if (*end || end == argv[i] || errno)
			errx(2, "REQUEST must be a 64-bit number, not '%s'",
			     argv[i]);
		if (keyrand_key_init(&key, KEYRAND_PHILOX4X32, 42, 0) ||
		    keyrand_rng_init_child(&rng, &key, request))
			errx(1, "%s", keyrand_error());
		generate_sentence(&rng, temperature);
	}
	return 0;
}
