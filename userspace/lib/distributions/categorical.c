// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Categorical draws directly from a row. The outcome is the first index whose
 * prefix sum of weights exceeds unit * total, for a unit value in [0, 1).
 */
#include <keyrand/detail/transforms.h>
#include <stdckdint.h>
#include <stdio.h>

#include "../fill.h"
#include "categorical_row.h"
#include "categorical_table.h"

/*
 * The pass that computes the total saves this many prefix sums for the search.
 */
#define SAVED_SUM_COUNT 256
/* From this many draws of one row, preparing a table is faster. */
#define TABLE_MIN_DRAWS 12

static int64_t sample_row(const struct keyrand_row *row, double max_value,
			  u64 word)
{
	auto compute_block_weights = kr_get_transforms()->compute_block_weights;
	/* The number of outcomes between saved sums, in whole blocks. */
	const size_t stride =
		(row->count / SAVED_SUM_COUNT / KR_ROW_BLOCK_COUNT + 1) *
		KR_ROW_BLOCK_COUNT;
	double weights[KR_ROW_BLOCK_COUNT], saved_sums[SAVED_SUM_COUNT];
	/* The prefix sums before and after the block at index first. */
	double start = 0, end = 0, target;
	size_t first = 0, saved_count = 0, count, offset = 0;

	if (kr_row_is_greedy(row))
		return (int64_t)kr_row_find_index(row, max_value);

	for (;; first += KR_ROW_BLOCK_COUNT) {
		if (first == saved_count * stride)
			saved_sums[saved_count++] = end;
		start = end;
		end += compute_block_weights(weights, row, first, max_value);
		if (row->count - first <= KR_ROW_BLOCK_COUNT)
			break;
	}

	/*
	 * weights holds the last block. For any other, resume from a saved sum.
	 */
	target = kr_to_unit_f64(word) * end;
	if (target < start) {
		size_t i = saved_count - 1;

		while (i && saved_sums[i] > target)
			i--;
		end = saved_sums[i];
		for (first = i * stride;; first += KR_ROW_BLOCK_COUNT) {
			start = end;
			end += compute_block_weights(weights, row, first,
						     max_value);
			if (end > target)
				break;
		}
	}

	/*
	 * The sums never decrease, so counting finds the first above the
	 * target.
	 */
	count = kr_min(row->count - first, KR_ROW_BLOCK_COUNT);
	kr_compute_prefix_sums(weights, count, start, end);
	for (size_t i = 0; i < count; i++)
		offset += weights[i] <= target;
	return (int64_t)(first + offset);
}

int64_t keyrand_categorical(struct keyrand_rng *rng, struct keyrand_row row)
{
	double max_value = 0;
	u64 word;

	if (!kr_rng_draw_word(rng,
			      kr_check_row(&row, &max_value, "row", __func__),
			      &word, 8, __func__))
		return -1;
	return sample_row(&row, max_value, word);
}

/* One row for each sample. A stride of 0 bytes repeats the first row. */
struct row_array {
	struct keyrand_row first;
	size_t stride;
};

static struct keyrand_row get_row(const struct row_array *rows, size_t index)
{
	struct keyrand_row row = rows->first;

	row.values = (const u8 *)row.values + index * rows->stride;
	return row;
}

static void transform_rows(const struct kr_chunk *chunk, const void *rows)
{
	int64_t *out = chunk->out;

	for (size_t i = 0; i < chunk->n; i++) {
		struct keyrand_row row = get_row(rows, chunk->first_index + i);

		out[i] = sample_row(
			&row, row.is_logits ? kr_row_find_max(&row) : 0,
			kr_load_u64(chunk->words + 8 * i, chunk->swap_halves));
	}
}

int keyrand_fill_categorical(struct keyrand_rng *rng, int64_t *out, size_t n,
			     struct keyrand_row row)
{
	const struct kr_fill *fill = KR_FILL(rng, out, n, 8);
	const struct row_array rows = { .first = row };
	struct keyrand_table *table;
	double max_value;
	int err = kr_check_fill(fill);

	if (err)
		return err;
	if (kr_check_row(&row, &max_value, "row", __func__))
		return -EINVAL;
	if (n < TABLE_MIN_DRAWS || row.count > KR_TABLE_MAX_OUTCOMES)
		return kr_fill_via_cache_or_stack(fill, transform_rows, &rows);

	err = kr_table_create(&table, &row, max_value, __func__);
	if (err)
		return err;
	err = kr_fill_unchecked(fill, kr_transform_by_table, table);
	keyrand_table_free(table);
	return err;
}

static int check_rows(const struct row_array *rows, size_t n,
		      const char *function_name)
{
	if (kr_check_array(rows->first.values, n, rows->stride,
			   rows->first.is_logits ? "logits" : "weights",
			   function_name))
		return -EINVAL;

	for (size_t i = 0; i < n; i++) {
		struct keyrand_row row = get_row(rows, i);
		double max_value;
		char name[32];

		/*
		 * Formatting each row's name would be slower than checking it.
		 */
		if (kr_check_row(&row, &max_value, "", function_name)) {
			snprintf(name, sizeof(name), "row %zu", i);
			return kr_check_row(&row, &max_value, name,
					    function_name);
		}
	}
	return 0;
}

int keyrand_fill_categorical_rows(struct keyrand_rng *rng, int64_t *out,
				  size_t n, struct keyrand_row first)
{
	const struct kr_fill *fill = KR_FILL(rng, out, n, 8);
	struct row_array rows = { .first = first };
	int err = kr_check_fill(fill);

	if (err)
		return err;
	if (ckd_mul(&rows.stride, first.count, kr_get_float_size(first.is_f64)))
		return kr_report_invalid(__func__,
					 "the rows' count (%zu) is too large",
					 first.count);
	if (check_rows(&rows, n, __func__))
		return -EINVAL;
	return kr_fill_via_cache_or_stack(fill, transform_rows, &rows);
}
