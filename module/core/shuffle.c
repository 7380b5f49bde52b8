// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The two steps of a Fisher-Yates shuffle, for a batch of stream words. */
#include "bounded.h"
#include "shuffle.h"

#define PREFETCH_DISTANCE 16

/*
 * Replaces count stream words by indices below n, n - 1 and so on. Returns the
 * number of indices, which is less than count if words were rejected.
 */
size_t kr_reduce_shuffle_indices(u64 *words, size_t count, bool swap_halves,
				 u64 n)
{
	size_t accepted = 0;

	for (size_t i = 0; i < count; i++)
		accepted += kr_reduce_bounded(
			&words[accepted], kr_load_u64(&words[i], swap_halves),
			n - accepted);
	return accepted;
}

/* size is a constant of at most 8. a may equal b. */
static __always_inline void swap_bytes(u8 *a, u8 *b, size_t size)
{
	u8 copy_of_a[8], copy_of_b[8];

	__builtin_memcpy(copy_of_a, a, size);
	__builtin_memcpy(copy_of_b, b, size);
	__builtin_memcpy(a, copy_of_b, size);
	__builtin_memcpy(b, copy_of_a, size);
}

static __always_inline void swap_elements(u8 *base, size_t n, size_t size,
					  const u64 *indices, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		u8 *a = base + --n * size, *b = base + indices[i] * size;
		size_t done = 0;

		/*
		 * The CPU overlaps the cache misses of short swaps by itself.
		 */
		if (size > 8 && i + PREFETCH_DISTANCE < count)
			__builtin_prefetch(
				base + indices[i + PREFETCH_DISTANCE] * size,
				1);
		for (; done + 8 <= size; done += 8)
			swap_bytes(a + done, b + done, 8);
		for (; done + 4 <= size; done += 4)
			swap_bytes(a + done, b + done, 4);
		for (; done < size; done++)
			swap_bytes(a + done, b + done, 1);
	}
}

/* For each i below count, swaps elements n - 1 - i and indices[i] of base. */
void kr_swap_batch(void *base, size_t n, size_t size, const u64 *indices,
		   size_t count)
{
	/* A constant size reduces each swap to two loads and two stores. */
	if (size == 8)
		swap_elements(base, n, 8, indices, count);
	else if (size == 4)
		swap_elements(base, n, 4, indices, count);
	else
		swap_elements(base, n, size, indices, count);
}
