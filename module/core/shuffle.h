/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The two steps of a Fisher-Yates shuffle, for a batch of stream words. With n
 * elements left, element n - 1 is swapped with an element at an index below n.
 */
#ifndef KR_SHUFFLE_H
#define KR_SHUFFLE_H

#include "platform.h"

size_t kr_reduce_shuffle_indices(u64 *words, size_t count, bool swap_halves,
				 u64 n);
void kr_swap_batch(void *base, size_t n, size_t size, const u64 *indices,
		   size_t count);

#endif /* KR_SHUFFLE_H */
