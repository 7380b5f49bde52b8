/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Checking and summing a struct keyrand_row. */
#ifndef KR_CATEGORICAL_ROW_H
#define KR_CATEGORICAL_ROW_H

#include <keyrand.h>

#include "../float_array.h"

int kr_check_row(const struct keyrand_row *row, double *max_value,
		 const char *name, const char *function_name);
double kr_row_find_max(const struct keyrand_row *row);
size_t kr_row_find_index(const struct keyrand_row *row, double value);
void kr_compute_prefix_sums(double *weights, size_t count, double start,
			    double end);

/* At temperature 0, the first largest logit has probability 1. */
static inline bool kr_row_is_greedy(const struct keyrand_row *row)
{
	return row->is_logits && row->temperature == 0;
}

static inline double kr_row_get_value(const struct keyrand_row *row,
				      size_t index)
{
	return kr_get_element(row->values, row->is_f64, index);
}

#endif /* KR_CATEGORICAL_ROW_H */
