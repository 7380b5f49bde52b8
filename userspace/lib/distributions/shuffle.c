// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Shuffles and permutations, by the Fisher-Yates algorithm. */
#include <stdckdint.h>

#include "../fill.h"
#include <core/shuffle.h>

#define INDICES_PER_CHUNK (KR_STACK_CHUNK_BYTES / sizeof(u64))

static int shuffle_elements(struct keyrand_rng *rng, void *base, size_t n,
			    size_t size, const char *function_name)
{
	u64 indices[INDICES_PER_CHUNK +
		    KR_MAX_BLOCK_BYTES /
			    sizeof(u64)] __aligned(KR_CACHE_LINE_BYTES);
	const bool swap_halves = kr_rng_swaps_halves(rng);

	while (n > 1) {
		/* Each of the n - 1 swaps consumes at least one word. */
		size_t word_count = kr_min(n - 1, INDICES_PER_CHUNK), count;
		int err = kr_rng_read_padded(rng, (u8 *)indices,
					     word_count * sizeof(u64),
					     function_name);

		if (err)
			return err;
		count = kr_get_transforms()->reduce_shuffle_indices(
			indices, word_count, swap_halves, n);
		if (count < word_count)
			count += kr_reduce_shuffle_indices(indices + count,
							   word_count - count,
							   swap_halves,
							   n - count);
		kr_swap_batch(base, n, size, indices, count);
		n -= count;
	}
	return 0;
}

int keyrand_shuffle(struct keyrand_rng *rng, void *base, size_t n, size_t size)
{
	int err;

	if (!size)
		return kr_report_invalid(__func__, "size must not be 0");
	if (kr_check_array(base, n, size, "base", __func__))
		return -EINVAL;
	err = kr_rng_prepare_read(rng, n ? n - 1 : 0, 8, __func__);
	if (err)
		return err;
	return shuffle_elements(rng, base, n, size, __func__);
}

static int fill_permutations(struct keyrand_rng *rng, int64_t *out, size_t n,
			     size_t count, const char *function_name)
{
	size_t total;
	int err;

	if (ckd_mul(&total, n, count))
		return kr_report_invalid(
			function_name, "n (%zu) times count (%zu) is too large",
			n, count);
	if (kr_check_array(out, total, sizeof(*out), "out", function_name))
		return -EINVAL;
	err = kr_rng_prepare_read(rng, total ? total - n : 0, 8, function_name);

	for (size_t done = 0; done < total && !err; done += count) {
		kr_get_transforms()->fill_iota(out + done, count);
		err = shuffle_elements(rng, out + done, count, sizeof(*out),
				       function_name);
	}
	return err;
}

int keyrand_permutation(struct keyrand_rng *rng, int64_t *out, size_t count)
{
	return fill_permutations(rng, out, 1, count, __func__);
}

int keyrand_fill_permutation(struct keyrand_rng *rng, int64_t *out, size_t n,
			     size_t count)
{
	return fill_permutations(rng, out, n, count, __func__);
}
