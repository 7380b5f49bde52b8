// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A randomized test that logs its seed, so that a failure can be replayed. The
 * function under test has a bug, which about half of all runs find.
 *
 *	cc replay.c -o replay $(pkg-config --cflags --libs keyrand)
 *	./replay [SEED]
 */
#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <keyrand.h>

#define CASE_COUNT 100

static bool is_leap_year(int year)
{
	return year % 4 == 0;
}

static bool has_february_29(int year)
{
	struct tm day = { .tm_year = year - 1900, .tm_mon = 1, .tm_mday = 29 };

	timegm(&day);
	return day.tm_mon == 1;
}

static int init_key(struct keyrand_key *key, const char *seed_text)
{
	uint64_t seed;
	char *end;

	if (!seed_text)
		return keyrand_key_random(key);
	errno = 0;
	seed = strtoull(seed_text, &end, 10);
	if (*seed_text < '0' || *seed_text > '9' || *end || errno)
		errx(2, "SEED must be a 64-bit number, not '%s'", seed_text);
	return keyrand_key_init(key, KEYRAND_PHILOX4X32, seed, 0);
}

int main(int argc, char **argv)
{
	struct keyrand_key key;

	if (init_key(&key, argc > 1 ? argv[1] : NULL))
		errx(2, "%s", keyrand_error());
	/* Log the seed before the first case, which could crash. */
	fprintf(stderr, "seed %" PRIu64 "\n", (uint64_t)key.key[0]);

	for (int i = 0; i < CASE_COUNT; i++) {
		struct keyrand_rng rng;
		int year;

		/* With one stream per case, editing a case affects no other. */
		keyrand_rng_init_child(&rng, &key, i);
		year = keyrand_range(&rng, 2000, 2399);
		if (is_leap_year(year) != has_february_29(year)) {
			printf("case %d failed: year %d\n", i, year);
			return 1;
		}
	}
	printf("%d cases passed\n", CASE_COUNT);
	return 0;
}
