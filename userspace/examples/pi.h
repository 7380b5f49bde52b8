/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A Monte Carlo estimate of pi, which threads.c and mpi.c parallelise.
 *
 * Two rules make the result independent of scheduling. Each stream belongs to a
 * work item, not to a worker, and the items' sums are added in a fixed order.
 * An item's complete state is one line of text, its sum and its checkpoint,
 * which can be saved to a file or sent to another machine.
 */
#ifndef PI_H
#define PI_H

#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <keyrand.h>

#define SEED 42
#define ITEM_COUNT 24
#define SAMPLES_PER_ROUND 10000

struct item {
	char line[32 + KEYRAND_TEXT_MAX];
};

static inline void exit_on_error(int error)
{
	if (error)
		errx(1, "%s", keyrand_error());
}

static inline int parse_count(const char *name, const char *text, int max)
{
	char *end;
	long count = strtol(text, &end, 10);

	if (*end || count < 1 || count > max)
		errx(2, "%s must be from 1 to %d, not '%s'", name, max, text);
	return count;
}

static inline void store_item(struct item *item, double sum,
			      const struct keyrand_rng *rng)
{
	int prefix_len = sprintf(item->line, "%a ", sum);
	struct keyrand_cursor cursor;

	exit_on_error(keyrand_rng_freeze(rng, &cursor));
	exit_on_error(keyrand_cursor_format(&cursor, item->line + prefix_len,
					    sizeof(item->line) - prefix_len));
}

/* Returns the number of samples so far; each consumed 8 stream bytes. */
static inline uint64_t load_item(const struct item *item, double *sum,
				 struct keyrand_rng *rng)
{
	struct keyrand_cursor cursor;
	char *checkpoint;

	*sum = strtod(item->line, &checkpoint);
	exit_on_error(keyrand_cursor_parse(&cursor, checkpoint));
	*rng = (struct keyrand_rng){ 0 };
	exit_on_error(keyrand_rng_restore(rng, &cursor));
	return cursor.position / 8;
}

/* Draws the samples that item lacks to complete round, if any. */
static inline void advance_item(struct item *item, uint64_t round)
{
	struct keyrand_rng rng;
	double sum;
	uint64_t sample_count = load_item(item, &sum, &rng);

	for (; sample_count < round * SAMPLES_PER_ROUND; sample_count++) {
		double x = keyrand_f64(&rng);

		sum += 4 * sqrt(1 - x * x);
	}
	store_item(item, sum, &rng);
}

static inline void init_items(struct item *items)
{
	struct keyrand_key key;
	struct keyrand_rng rng;

	exit_on_error(keyrand_key_init(&key, KEYRAND_PHILOX4X32, SEED, 0));
	for (int i = 0; i < ITEM_COUNT; i++) {
		exit_on_error(keyrand_rng_init_child(&rng, &key, i));
		store_item(&items[i], 0, &rng);
	}
}

/* Loads the items from path, or initialises them if it does not exist. */
static inline void resume_items(struct item *items, const char *path)
{
	FILE *file = fopen(path, "r");

	if (!file && errno != ENOENT)
		err(1, "%s", path);
	if (!file) {
		init_items(items);
		return;
	}
	for (int i = 0; i < ITEM_COUNT; i++)
		if (fscanf(file, " %191[^\n]", items[i].line) != 1)
			errx(1, "%s has %d items, expected %d", path, i,
			     ITEM_COUNT);
	fclose(file);
}

/* Replaces path atomically, so a crash leaves the old or the new contents. */
static inline void save_items(const struct item *items, const char *path)
{
	char temp_path[FILENAME_MAX + 8];
	FILE *file;
	int fd;

	snprintf(temp_path, sizeof(temp_path), "%s.XXXXXX", path);
	fd = mkstemp(temp_path);
	file = fd < 0 ? NULL : fdopen(fd, "w");
	if (!file)
		err(1, "%s", temp_path);
	for (int i = 0; i < ITEM_COUNT; i++)
		fprintf(file, "%s\n", items[i].line);
	if (fflush(file) || ferror(file) || fsync(fd) || fclose(file) ||
	    rename(temp_path, path))
		err(1, "%s", temp_path);
}

static inline void print_estimate(const struct item *items)
{
	struct keyrand_rng rng;
	uint64_t sample_count = 0;
	double total = 0, sum;

	for (int i = 0; i < ITEM_COUNT; i++) {
		sample_count += load_item(&items[i], &sum, &rng);
		total += sum;
	}
	printf("pi = %.17g from %" PRIu64 " samples\n", total / sample_count,
	       sample_count);
}

#endif /* PI_H */
