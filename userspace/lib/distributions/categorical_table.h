/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The prepared table, for a fill that draws many outcomes from one row. */
#ifndef KR_CATEGORICAL_TABLE_H
#define KR_CATEGORICAL_TABLE_H

#include "../simd/transforms.h"

#define KR_TABLE_MAX_OUTCOMES (1U << 30)

int kr_table_create(struct keyrand_table **result,
		    const struct keyrand_row *row, double max_value,
		    const char *function_name);

/* A kr_transform from 64-bit words to int64_t outcomes. */
void kr_transform_by_table(const struct kr_chunk *chunk, const void *table);

#endif /* KR_CATEGORICAL_TABLE_H */
