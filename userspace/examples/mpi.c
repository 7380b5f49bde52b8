// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The computation of threads.c on MPI, with the same result on any number of
 * ranks. In each round, every item migrates to another rank as a checkpoint.
 * Rank 0 saves FILE, from which any number of ranks or threads can resume.
 *
 *	mpicc mpi.c -o mpi $(pkg-config --cflags --libs keyrand) -lm
 *	mpirun -n RANKS ./mpi ROUNDS FILE
 */
#include <mpi.h>

#include "pi.h"

static void broadcast_item(struct item *item, int owner)
{
	MPI_Bcast(item->line, sizeof(item->line), MPI_CHAR, owner,
		  MPI_COMM_WORLD);
}

int main(int argc, char **argv)
{
	static struct item items[ITEM_COUNT];
	int rank, rank_count, round_count;

	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
	if (argc != 3)
		errx(2, "usage: mpi ROUNDS FILE");
	round_count = parse_count("ROUNDS", argv[1], 1000000);

	if (rank == 0)
		resume_items(items, argv[2]);
	for (int i = 0; i < ITEM_COUNT; i++)
		broadcast_item(&items[i], 0);

	for (int round = 1; round <= round_count; round++) {
		for (int i = 0; i < ITEM_COUNT; i++)
			if ((i + round) % rank_count == rank)
				advance_item(&items[i], round);
		for (int i = 0; i < ITEM_COUNT; i++)
			broadcast_item(&items[i], (i + round) % rank_count);
		if (rank == 0)
			save_items(items, argv[2]);
	}
	if (rank == 0)
		print_estimate(items);
	MPI_Finalize();
	return 0;
}
