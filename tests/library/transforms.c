// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cdf.h"
#include "elements.h"
#include "transforms.h"

#define IS_TYPE(a, b) __builtin_types_compatible_p(a, b)
#define PREPEND_COMMA(...) __VA_OPT__(, ) __VA_ARGS__

/* The first pass over the table defines the adapters. */
#define VARIANT(name, suffix, type, ...) \
	static_assert(sizeof(type) <= sizeof(uint64_t[VALUE_WORDS_MAX]));
#define TRANSFORM(name, type, arguments, ...)                                \
	static_assert(sizeof(type) <= sizeof(uint64_t));                     \
	static int fill_##name(struct keyrand_rng *rng, void *out, size_t n, \
			       [[maybe_unused]] const struct parameters *p)  \
	{                                                                    \
		return keyrand_fill_##name(rng, out,                         \
					   n PREPEND_COMMA arguments);       \
	}                                                                    \
	static void draw_##name(struct keyrand_rng *rng, void *out,          \
				[[maybe_unused]] const struct parameters *p) \
	{                                                                    \
		type value = keyrand_##name(rng PREPEND_COMMA arguments);    \
		memcpy(out, &value, sizeof(value));                          \
	}
#include "transforms.def"
#undef TRANSFORM
#undef VARIANT

/* Adapters for the fills that have no single draw of the same form. */
static int fill_permutation(struct keyrand_rng *rng, void *out, size_t n,
			    const struct parameters *p)
{
	return keyrand_fill_permutation(rng, out, n, p->count);
}

static void draw_permutation(struct keyrand_rng *rng, void *out,
			     const struct parameters *p)
{
	keyrand_permutation(rng, out, p->count);
}

static int fill_bernoulli_each_f32(struct keyrand_rng *rng, void *out, size_t n,
				   const struct parameters *p)
{
	return keyrand_fill_bernoulli_each_f32(rng, out, n, p->row.values);
}

static void draw_bernoulli_each_f32(struct keyrand_rng *rng, void *out,
				    const struct parameters *p)
{
	*(bool *)out =
		keyrand_bernoulli_f32(rng, *(const float *)p->row.values);
}

static int fill_bernoulli_each_f64(struct keyrand_rng *rng, void *out, size_t n,
				   const struct parameters *p)
{
	return keyrand_fill_bernoulli_each_f64(rng, out, n, p->row.values);
}

static void draw_bernoulli_each_f64(struct keyrand_rng *rng, void *out,
				    const struct parameters *p)
{
	*(bool *)out =
		keyrand_bernoulli_f64(rng, *(const double *)p->row.values);
}

static int fill_categorical_rows(struct keyrand_rng *rng, void *out, size_t n,
				 const struct parameters *p)
{
	return keyrand_fill_categorical_rows(rng, out, n, p->row);
}

static void draw_categorical_rows(struct keyrand_rng *rng, void *out,
				  const struct parameters *p)
{
	draw_categorical(rng, out, p);
}

/* Array parameters in [0, 1). ROW_LENGTH is that of categorical_rows. */
#define ROW_LENGTH 3
static float unit_floats[TRANSFORM_VALUES_MAX * ROW_LENGTH];
static double unit_doubles[TRANSFORM_VALUES_MAX];

/* The second pass defines the rows. */
#define TRANSFORM(id, type, arguments, ...) VARIANT(id, "", type, __VA_ARGS__)
#define VARIANT(id, suffix, type, ...)                               \
	{ .name = #id,                                               \
	  .label = #id suffix,                                       \
	  .fill = fill_##id,                                         \
	  .draw = draw_##id,                                         \
	  .value_size = sizeof(type),                                \
	  .is_float = IS_TYPE(type, float) || IS_TYPE(type, double), \
	  __VA_ARGS__ },

static struct transform transforms[] = {
#include "transforms.def"
};

/* Exact arithmetic without libm, so every architecture has the same values. */
[[gnu::constructor]] static void init_array_parameters(void)
{
	for (uint32_t i = 0; i < ARRAY_SIZE(unit_floats); i++)
		unit_floats[i] = i % 7 ? (i * 0x9e3779b9 >> 8 | 1) * 0x1p-24f :
					 0;
	for (uint64_t i = 0; i < ARRAY_SIZE(unit_doubles); i++)
		unit_doubles[i] = (i * 0x9e3779b97f4a7c15 >> 11) * 0x1p-53;
}

size_t get_transform_count(void)
{
	return ARRAY_SIZE(transforms);
}

const struct transform *get_transform(size_t index)
{
	struct transform *t;

	if (index >= ARRAY_SIZE(transforms))
		return NULL;
	t = &transforms[index];
	if (t->fill == fill_categorical_table && !t->params.table &&
	    keyrand_table_new(&t->params.table, t->params.row))
		abort();
	return t;
}

const struct transform *get_transform_by_label(const char *label)
{
	for (size_t i = 0; i < ARRAY_SIZE(transforms); i++)
		if (!strcmp(transforms[i].label, label))
			return get_transform(i);
	abort();
}

static struct parameters get_element_parameters(const struct transform *t,
						size_t i)
{
	struct parameters p = t->params;

	if (t->stride && i)
		p.row.values = (const char *)p.row.values + i * t->stride;
	return p;
}

int transform_fill(const struct transform *t, struct keyrand_rng *rng,
		   void *out, size_t first, size_t n)
{
	struct parameters p = get_element_parameters(t, first);

	return t->fill(rng, (char *)out + first * t->value_size, n, &p);
}

void transform_draw(const struct transform *t, struct keyrand_rng *rng,
		    void *out, size_t first, size_t n)
{
	for (size_t i = first; i < first + n; i++) {
		struct parameters p = get_element_parameters(t, i);

		t->draw(rng, (char *)out + i * t->value_size, &p);
	}
}

long double transform_get_value(const struct transform *t, const void *out,
				size_t i)
{
	if (!t->is_float)
		return (int64_t)get_element(
			out, i, t->value_size < 8 ? t->value_size : 8);
	if (t->value_size == sizeof(float))
		return ((const float *)out)[i];
	return ((const double *)out)[i];
}

bool transform_is_failure_value(const struct transform *t, const void *out)
{
	long double value = transform_get_value(t, out, 0);

	return t->is_float ? isnan(value) :
			     value == (t->is_index ? -1 : t->params.lo);
}

uint32_t get_generator_count(void)
{
	uint32_t count = 1;

	while (keyrand_generator_name(count + 1))
		count++;
	return count;
}

bool select_backend(size_t index)
{
	const char *name = keyrand_backend_name(index);

	if (keyrand_backend_select(name ? name : keyrand_backend_name(0)))
		abort();
	return name;
}
