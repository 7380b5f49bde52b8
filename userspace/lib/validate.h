/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Argument checks. Each returns 0, or sets the error message and returns
 * -EINVAL, except that kr_check_stream_range() can also return -ENODATA.
 */
#ifndef KR_VALIDATE_H
#define KR_VALIDATE_H

#include <math.h>

#include <core/array.h>
#include "backend.h"
#include "error.h"
#include <core/stream.h>

int kr_check_generator(u32 id, const char *function_name);
int kr_check_key(const struct keyrand_key *key, const char *function_name);
int kr_check_cursor(const struct keyrand_cursor *cursor,
		    const char *function_name);

/* Checks an array of n elements of the given size. An empty one may be NULL. */
static inline int kr_check_array(const void *array, u64 n, size_t size,
				 const char *name, const char *function_name)
{
	if (unlikely(!array && n))
		return kr_report_invalid(function_name, "%s is NULL", name);
	if (unlikely(!kr_array_size_is_valid(n, size)))
		return kr_report_invalid(
			function_name,
			"%s is too large: n = %llu elements of size %zu", name,
			n, size);
	return 0;
}

#define kr_check_pointer(pointer, function_name) \
	kr_check_array(pointer, 1, 1, #pointer, function_name)

/* Checks that the stream has n values of width bytes each from position on. */
static inline int kr_check_stream_range(u64 position, u64 n, size_t width,
					const char *function_name)
{
	if (likely(kr_stream_contains(position, n, width)))
		return 0;
	if (position > KEYRAND_STREAM_BYTES)
		return kr_report_invalid(function_name,
					 "position must be <= 2^62, got %llu",
					 position);
	return kr_report_error(
		-ENODATA, function_name,
		"%llu values of size %zu at position %llu exceed the stream length 2^62",
		n, width, position);
}

static inline int kr_check_finite(double x, const char *name,
				  const char *function_name)
{
	if (unlikely(!isfinite(x)))
		return kr_report_invalid(function_name,
					 "%s must be finite, got %g", name, x);
	return 0;
}

static inline int kr_check_positive(double x, const char *name,
				    const char *function_name)
{
	if (unlikely(x <= 0))
		return kr_report_invalid(function_name,
					 "%s must be > 0, got %g", name, x);
	return kr_check_finite(x, name, function_name);
}

static inline int kr_check_nonnegative(double x, const char *name,
				       const char *function_name)
{
	if (unlikely(x < 0))
		return kr_report_invalid(function_name,
					 "%s must be >= 0, got %g", name, x);
	return kr_check_finite(x, name, function_name);
}

static inline int kr_check_probability(double p, const char *name,
				       const char *function_name)
{
	if (unlikely(!(p >= 0 && p <= 1)))
		return kr_report_invalid(
			function_name, "%s must be in [0, 1], got %g", name, p);
	return 0;
}

#endif /* KR_VALIDATE_H */
