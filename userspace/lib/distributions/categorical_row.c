// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Constructing, checking and summing rows of weights or logits. */
#include <float.h>

#include "../validate.h"
#include "categorical_row.h"

struct keyrand_row keyrand_weights_f32(const float *weights, size_t count)
{
	return (struct keyrand_row){ weights, count, 1, false, false };
}

struct keyrand_row keyrand_weights_f64(const double *weights, size_t count)
{
	return (struct keyrand_row){ weights, count, 1, true, false };
}

struct keyrand_row keyrand_logits_f32(const float *logits, size_t count,
				      double temperature)
{
	return (struct keyrand_row){ logits, count, temperature, false, true };
}

struct keyrand_row keyrand_logits_f64(const double *logits, size_t count,
				      double temperature)
{
	return (struct keyrand_row){ logits, count, temperature, true, true };
}

/* This is also the lowest valid value. */
static double get_zero_probability_value(const struct keyrand_row *row)
{
	return row->is_logits ? -INFINITY : 0;
}

/* Returns NaN if the row has a value that is NaN, or a negative weight. */
double kr_row_find_max(const struct keyrand_row *row)
{
	return kr_get_transforms()->find_max(row->values, row->count,
					     row->is_f64,
					     get_zero_probability_value(row));
}

/* Returns the first index of value, which the row must contain. */
size_t kr_row_find_index(const struct keyrand_row *row, double value)
{
	size_t index = 0;

	while (kr_row_get_value(row, index) != value)
		index++;
	return index;
}

static __cold int report_invalid_value(const struct keyrand_row *row,
				       const char *name,
				       const char *function_name)
{
	size_t i = 0;
	double value;

	while (value = kr_row_get_value(row, i),
	       value >= get_zero_probability_value(row) && value < INFINITY)
		i++;
	if (row->is_logits)
		return kr_report_invalid(
			function_name,
			"logits[%zu] of %s must be finite or -inf, got %g", i,
			name, value);
	return kr_report_invalid(
		function_name,
		"weights[%zu] of %s must be finite and >= 0, got %g", i, name,
		value);
}

/* Also stores the largest value, relative to which logits become weights. */
int kr_check_row(const struct keyrand_row *row, double *max_value,
		 const char *name, const char *function_name)
{
	const char *kind = row->is_logits ? "logits" : "weights";
	int err = kr_check_array(row->values, row->count,
				 kr_get_float_size(row->is_f64), kind,
				 function_name);

	if (err)
		return err;
	if (!row->count)
		return kr_report_invalid(function_name,
					 "%s is empty: its count is 0", name);
	if (row->is_logits && !kr_row_is_greedy(row) &&
	    !(row->temperature >= DBL_MIN && row->temperature < INFINITY))
		return kr_report_invalid(
			function_name,
			"temperature must be 0, or finite and >= DBL_MIN, got %g",
			row->temperature);

	*max_value = kr_row_find_max(row);
	if (!(*max_value < INFINITY))
		return report_invalid_value(row, name, function_name);
	if (*max_value == get_zero_probability_value(row))
		return kr_report_invalid(
			function_name,
			"%s has no possible outcome: all its %s are %g", name,
			kind, get_zero_probability_value(row));
	if (row->is_logits)
		return 0;

	/* The total must be a normal number, or unit * total could reach it. */
	if (*max_value > DBL_MAX / 2 / (double)row->count)
		return kr_report_invalid(
			function_name,
			"the weights of %s could overflow their sum; scale them down",
			name);
	if (*max_value < 2 * DBL_MIN)
		return kr_report_invalid(
			function_name,
			"the weights of %s are too small to draw from; scale them up",
			name);
	return 0;
}

/*
 * Replaces a block's weights by their prefix sums plus start. end was summed in
 * another order, so the sums are clamped to finish at exactly end. A weight of
 * 0 repeats the previous sum, so it is never the first to exceed a target.
 */
void kr_compute_prefix_sums(double *weights, size_t count, double start,
			    double end)
{
	size_t last = count - 1;

	while (last && weights[last] == 0)
		last--;
	for (size_t i = 0; i < last; i++) {
		start += weights[i];
		weights[i] = start < end ? start : end;
	}
	for (size_t i = last; i < count; i++)
		weights[i] = end;
}
