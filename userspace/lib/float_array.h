/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Arrays whose elements are either floats or doubles. */
#ifndef KR_FLOAT_ARRAY_H
#define KR_FLOAT_ARRAY_H

#include <stddef.h>

static inline size_t kr_get_float_size(bool is_f64)
{
	return is_f64 ? sizeof(double) : sizeof(float);
}

static inline double kr_get_element(const void *values, bool is_f64,
				    size_t index)
{
	return is_f64 ? ((const double *)values)[index] :
			((const float *)values)[index];
}

#endif /* KR_FLOAT_ARRAY_H */
