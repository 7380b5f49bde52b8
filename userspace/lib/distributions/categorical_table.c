// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A prepared table: a row's prefix sums, and a guide table. A word's top bits
 * select a bucket of the guide table, which holds the first outcome that such a
 * word can give. With at least two buckets for each outcome, the linear search
 * from there takes under half a step on average.
 */
#include <keyrand/detail/transforms.h>
#include <stdlib.h>

#include "../fill.h"
#include "categorical_row.h"
#include "categorical_table.h"

struct keyrand_table {
	double total;
	unsigned int bucket_shift;
	u32 *guide;
	double prefix_sums[];
};

/*
 * A bucket's entry counts the outcomes whose prefix sums lie in earlier
 * buckets. The scale is rounded up, so an entry is never too high and the
 * search only moves forward.
 */
static void fill_guide(struct keyrand_table *table, size_t count,
		       size_t bucket_count)
{
	const double scale = (double)bucket_count * (1 + 0x1p-49);
	u32 index = 0;

	memset(table->guide, 0, (bucket_count + 2) * sizeof(u32));
	for (size_t i = 0; i < count; i++)
		table->guide[(s64)(table->prefix_sums[i] / table->total * scale) +
			     1] = i + 1;
	for (size_t bucket = 0; bucket < bucket_count; bucket++) {
		index = table->guide[bucket] > index ? table->guide[bucket] :
						       index;
		table->guide[bucket] = index;
	}
}

/* Writes the prefix sums of the weights, and returns their total. */
static double fill_prefix_sums(double *prefix_sums,
			       const struct keyrand_row *row, double max_value)
{
	double total = 0;

	if (kr_row_is_greedy(row)) {
		size_t argmax = kr_row_find_index(row, max_value);

		for (size_t i = 0; i < row->count; i++)
			prefix_sums[i] = i >= argmax;
		return 1;
	}

	for (size_t first = 0; first < row->count;
	     first += KR_ROW_BLOCK_COUNT) {
		size_t count = kr_min(row->count - first, KR_ROW_BLOCK_COUNT);
		double weights[KR_ROW_BLOCK_COUNT], start = total;

		total += kr_get_transforms()->compute_block_weights(
			weights, row, first, max_value);
		kr_compute_prefix_sums(weights, count, start, total);
		memcpy(prefix_sums + first, weights, count * sizeof(double));
	}
	return total;
}

int kr_table_create(struct keyrand_table **result,
		    const struct keyrand_row *row, double max_value,
		    const char *function_name)
{
	unsigned int bucket_shift = __builtin_clzll(2 * (u64)row->count - 1);
	u64 bucket_count = 1ULL << (64 - bucket_shift);
	struct keyrand_table *table = NULL;
	u64 bytes = sizeof(*table) + sizeof(double) * (u64)row->count +
		    sizeof(u32) * (bucket_count + 2);

	if (bytes <= SIZE_MAX / 2)
		table = malloc(bytes);
	if (!table)
		return kr_report_error(-ENOMEM, function_name,
				       "no memory for a table of %zu outcomes",
				       row->count);

	table->total = fill_prefix_sums(table->prefix_sums, row, max_value);
	table->bucket_shift = bucket_shift;
	table->guide = (u32 *)(table->prefix_sums + row->count);
	fill_guide(table, row->count, bucket_count);
	*result = table;
	return 0;
}

int keyrand_table_new(struct keyrand_table **table, struct keyrand_row row)
{
	double max_value = 0;

	if (row.count > KR_TABLE_MAX_OUTCOMES)
		return kr_report_invalid(
			__func__,
			"the row's count must be at most 2^30, got %zu",
			row.count);
	if (kr_check_pointer(table, __func__) ||
	    kr_check_row(&row, &max_value, "row", __func__))
		return -EINVAL;
	return kr_table_create(table, &row, max_value, __func__);
}

void keyrand_table_free(struct keyrand_table *table)
{
	free(table);
}

static __always_inline int64_t search_table(const struct keyrand_table *table,
					    u64 word)
{
	double target = kr_to_unit_f64(word) * table->total;
	size_t index = table->guide[word >> table->bucket_shift];

	/*
	 * The first step is unpredictable, so it has no branch. A second is
	 * rare.
	 */
	index += table->prefix_sums[index] <= target;
	while (unlikely(table->prefix_sums[index] <= target))
		index++;
	return (int64_t)index;
}

int64_t keyrand_categorical_table(struct keyrand_rng *rng,
				  const struct keyrand_table *table)
{
	u64 word;

	if (!kr_rng_draw_word(rng, kr_check_pointer(table, __func__), &word, 8,
			      __func__))
		return -1;
	return search_table(table, word);
}

void kr_transform_by_table(const struct kr_chunk *chunk, const void *table)
{
	/* The copy cannot alias the output, so it stays in registers. */
	const struct kr_chunk local = *chunk;
	int64_t *out = local.out;

	for (size_t i = 0; i < local.n; i++)
		out[i] = search_table(table, kr_load_u64(local.words + 8 * i,
							 local.swap_halves));
}

int keyrand_fill_categorical_table(struct keyrand_rng *rng, int64_t *out,
				   size_t n, const struct keyrand_table *table)
{
	if (kr_check_pointer(table, __func__))
		return -EINVAL;
	return kr_fill_fixed_width(KR_FILL(rng, out, n, 8),
				   kr_transform_by_table, table);
}
