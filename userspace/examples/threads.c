// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A Monte Carlo run with the same result on any number of threads. It saves
 * FILE after each round, and resumes from FILE when it is restarted.
 *
 *	cc threads.c -o threads $(pkg-config --cflags --libs keyrand) -lm
 *	./threads THREADS ROUNDS FILE
 */
#include <pthread.h>
#include <stdatomic.h>

#include "pi.h"

static struct item items[ITEM_COUNT];
static atomic_int next_item;

static void *run_worker(void *round)
{
	for (int i = next_item++; i < ITEM_COUNT; i = next_item++)
		advance_item(&items[i], *(int *)round);
	return NULL;
}

int main(int argc, char **argv)
{
	pthread_t workers[ITEM_COUNT];
	int thread_count, round_count;

	if (argc != 4)
		errx(2, "usage: threads THREADS ROUNDS FILE");
	thread_count = parse_count("THREADS", argv[1], ITEM_COUNT);
	round_count = parse_count("ROUNDS", argv[2], 1000000);

	resume_items(items, argv[3]);
	for (int round = 1; round <= round_count; round++) {
		next_item = 0;
		for (int i = 0; i < thread_count; i++)
			if (pthread_create(&workers[i], NULL, run_worker,
					   &round))
				errx(1, "cannot start a thread");
		for (int i = 0; i < thread_count; i++)
			pthread_join(workers[i], NULL);
		save_items(items, argv[3]);
	}
	print_estimate(items);
	return 0;
}
