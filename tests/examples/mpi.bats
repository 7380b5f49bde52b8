#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Compares the MPI example with the threaded one, which examples.bats checks.

load common

setup_file() {
	build_examples mpi.c threads.c
}

# Usage: run_mpi RANKS ARGUMENT...
# Every rank runs on this machine and communicates over the loopback interface.
run_mpi() {
	timeout 120 mpirun --allow-run-as-root --oversubscribe --bind-to none \
		--host localhost --mca plm isolated --mca oob_tcp_if_include lo \
		--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo \
		--mca mpi_yield_when_idle 1 -n "$1" "$BATS_FILE_TMPDIR/mpi" "${@:2}"
}

@test "the result and the saved state are the same on 1, 2 and 5 ranks" {
	threads 1 4 expected >result
	for ranks in 1 2 5; do
		assert_equal "$(run_mpi $ranks 4 state$ranks)" "$(<result)"
		cmp expected state$ranks
	done
}

@test "a run stops on 2 ranks, resumes on 3 threads, and ends on 5 ranks" {
	run_mpi 2 2 state
	threads 3 3 state
	assert_equal "$(run_mpi 5 6 state)" "$(threads 1 6 expected)"
	cmp expected state
}

@test "a resumed run uses the saved state and does not restart" {
	run_mpi 5 1 state
	sed -i '7s/^[^ ]*/0x1p+40/' state
	cp state expected
	assert_equal "$(run_mpi 2 3 state)" "$(threads 1 3 expected)"
	run -1 grep '^pi = 3\.' <(threads 1 3 state)
}
