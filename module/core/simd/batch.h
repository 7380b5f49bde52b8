/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The loop of every generator's fill function.
 *
 * A vector holds the same word of several blocks, one block in each lane. A
 * round depends on the previous one, so a single group of vectors would leave
 * most execution units idle. A batch therefore computes several independent
 * groups together. Their number is the interleave factor.
 */
#ifndef KR_SIMD_BATCH_H
#define KR_SIMD_BATCH_H

#include <linux/keyrand.h>

#include "store.h"

/* Selects the argument for the instruction set that is being compiled. */
#define SELECT_BY_ISA(scalar, neon, avx2, avx512) \
	(VECTOR_BYTES == 64 ? (avx512) :          \
	 VECTOR_BYTES == 32 ? (avx2) :            \
	 VECTOR_BYTES	    ? (neon) :            \
			      (scalar))

/*
 * The compiler would broadcast every round key before the loop and spill them.
 * That is slightly faster but takes 1 KiB of stack, so on a small stack each
 * batch reloads the keys. Interleave factors are lower there for the same
 * reason.
 */
#if KR_SMALL_STACK && VECTOR_BYTES
#define prevent_hoisting(keys) asm volatile("" : "+m"(*(keys)))
#else
#define prevent_hoisting(keys) ((void)0)
#endif

/* Stops Clang from scheduling the groups of a batch one after another. */
#if defined(__clang__) && VECTOR_BYTES == 64
#define scheduling_barrier(x) asm volatile("" : "+v"(x))
#else
#define scheduling_barrier(x) ((void)0)
#endif

/* The interleave factor of the shorter batches that finish a fill. */
static __always_inline int get_tail_interleave(const int interleave)
{
	return interleave >= 8 ? 4 : (interleave + 1) / 2;
}

/* Writes interleave groups of blocks to output, starting at block_index. */
typedef void batch_fn(void *round_keys, u64 block_index,
		      const struct output_buffer *output, int interleave);

/*
 * Writes len bytes from the start of the block at block_index. lanes is the
 * number of blocks in one group. All arguments from generate_batch on are
 * constants, so the three calls are inlined and unrolled.
 */
static __always_inline void
fill_batches(void *round_keys, u64 block_index, u8 *out, size_t len,
	     batch_fn *generate_batch, const size_t block_size,
	     const size_t lanes, const int interleave)
{
	const int tail_interleave = get_tail_interleave(interleave);
	const size_t group_bytes = lanes * block_size;
	struct partial_vector partial;
	size_t done = 0;

	/* Zeroing the whole structure makes short fills up to 50% slower. */
	partial.len = 0;

	while (done + interleave * group_bytes <= len) {
		struct output_buffer output = { out + done, SIZE_MAX, NULL };

		generate_batch(round_keys, block_index, &output, interleave);
		block_index += interleave * lanes;
		done += interleave * group_bytes;
	}
	while (done + group_bytes < len) {
		struct output_buffer output = { out + done, len - done,
						&partial };

		generate_batch(round_keys, block_index, &output,
			       tail_interleave);
		block_index += tail_interleave * lanes;
		done += tail_interleave * group_bytes;
	}
	while (done < len) {
		struct output_buffer output = { out + done, len - done,
						&partial };

		generate_batch(round_keys, block_index, &output, 1);
		block_index += lanes;
		done += group_bytes;
	}
	flush_partial_vector(&partial);
}

#endif /* KR_SIMD_BATCH_H */
