// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * One row defines a distribution: its options, help and completion follow from
 * it. A parameter that only one row uses can be written in the row:
 *
 *	{ "NAME_f32", TYPE_F32, 4,
 *	  { PARAMETER(REAL, "scale", "X", "1", "the scale") },
 *	  .fill.f32_1 = keyrand_fill_NAME_f32 },
 *
 * If rows share a parameter name, the first defines its help text and alias.
 */
#include "array_size.h"
#include "commands/sample_adapters.h"
#include "commands/sample_table.h"

#define PARAMETER(type, option_name, placeholder, default_text, description) \
	(&(const struct parameter){ PARAMETER_##type,                        \
				    default_text,                            \
				    { .name = (option_name),                 \
				      .argument = (placeholder),             \
				      .help = (description) } })

#define LO(type, placeholder, default_text) \
	PARAMETER(type, "lo", placeholder, default_text, "the lower bound")
#define HI(type, placeholder, default_text)              \
	PARAMETER(type, "hi", placeholder, default_text, \
		  "the upper bound; inclusive only for range")
#define MEAN PARAMETER(REAL, "mean", "X", "0", "the mean")
#define STDDEV PARAMETER(REAL, "stddev", "X", "1", "the standard deviation")
#define RATE \
	PARAMETER(POSITIVE_REAL, "rate", "X", "1", "the reciprocal of the mean")
/* The alias --n is the parameter's name in below(n) and permutation(n). */
#define BOUND(default_text)         \
	(&(const struct parameter){ \
		PARAMETER_COUNT,    \
		default_text,       \
		{ "bound", "N", "the values are 0 to N - 1", .alias = "n" } })

/* clang-format off */
const struct distribution distributions[] = {
	{ "u32", TYPE_U32, 4, .fill.u32_0 = keyrand_fill_u32, .usage = "(any value)" },
	{ "u64", TYPE_U64, 8, .fill.u64_0 = keyrand_fill_u64, .usage = "(any value)" },
	{ "f32", TYPE_F32, 4, .fill.f32_0 = keyrand_fill_f32, .usage = "(uniform in [0, 1))" },
	{ "f64", TYPE_F64, 8, .fill.f64_0 = keyrand_fill_f64, .usage = "(uniform in [0, 1))" },
	{ "below", TYPE_U64, 8, { BOUND(NULL) }, .fill.u64_1 = keyrand_fill_below },
	{ "range", TYPE_I64, 8, { LO(I64, "N", NULL), HI(I64, "N", NULL) },
	  .fill.i64_2 = keyrand_fill_range },
	{ "permutation", TYPE_I64, 0, { BOUND("1") },
	  .fill.adapter = fill_permutation, .init = init_permutation,
	  .usage = "-n N, or --bound N and a multiple of it for -n" },
	{ "uniform_f32", TYPE_F32, 4, { LO(REAL, "X", "0"), HI(REAL, "X", "1") },
	  .fill.f32_2 = keyrand_fill_uniform_f32 },
	{ "uniform_f64", TYPE_F64, 8, { LO(REAL, "X", "0"), HI(REAL, "X", "1") },
	  .fill.f64_2 = keyrand_fill_uniform_f64 },
	{ "normal_f32", TYPE_F32, 4, { MEAN, STDDEV }, .fill.f32_2 = keyrand_fill_normal_f32 },
	{ "normal_f64", TYPE_F64, 16, { MEAN, STDDEV }, .fill.f64_2 = keyrand_fill_normal_f64 },
	{ "boxmuller_f32", TYPE_F32, 16, { MEAN, STDDEV },
	  .fill.f32_2 = keyrand_fill_boxmuller_f32 },
	{ "exponential_f32", TYPE_F32, 4, { RATE }, .fill.f32_1 = keyrand_fill_exponential_f32 },
	{ "exponential_f64", TYPE_F64, 8, { RATE }, .fill.f64_1 = keyrand_fill_exponential_f64 },
	{ "gumbel_f32", TYPE_F32, 4, .fill.f32_0 = keyrand_fill_gumbel_f32 },
	{ "gumbel_f64", TYPE_F64, 8, .fill.f64_0 = keyrand_fill_gumbel_f64 },
	{ "bernoulli_f32", TYPE_BOOL, 4, { &p_parameter, &p_file_parameter },
	  .fill.adapter = fill_bernoulli_f32, .init = init_bernoulli_f32, .usage = "[--p LIST]" },
	{ "bernoulli_f64", TYPE_BOOL, 8, { &p_parameter, &p_file_parameter },
	  .fill.adapter = fill_bernoulli_f64, .init = init_bernoulli_f64, .usage = "[--p LIST]" },
	{ "categorical", TYPE_I64, 8,
	  { &temperature_parameter, &weights_parameter, &weights_file_parameter,
	    &logits_parameter, &logits_file_parameter },
	  .fill.adapter = fill_categorical, .init = init_categorical,
	  .usage = "--weights LIST, or --logits LIST [--temperature X]" },
};

/* clang-format on */

const size_t distribution_count = ARRAY_SIZE(distributions);
