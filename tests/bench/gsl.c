// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* GSL on taus2, its fastest generator of simulation quality. */
#define HAVE_INLINE
#include <gsl/gsl_randist.h>
#include <gsl/gsl_rng.h>

#include "benchmark.h"

/* Set by the Python scripts. */
double *weights;
size_t outcome_count;

static gsl_rng *rng;
static gsl_ran_discrete_t *table;

BENCHMARK(init_rng, char, rng = gsl_rng_alloc(gsl_rng_taus2))
BENCHMARK(prepare_table, char, gsl_ran_discrete_free(table),
	  table = gsl_ran_discrete_preproc(outcome_count, weights))

#define GSL_FILL(name, ...) \
	__VA_OPT__(ELEMENTWISE_BENCHMARK(fill_##name, __VA_ARGS__))
#define DISTRIBUTION(name, signature, single_draw, gsl, ...) \
	GSL_FILL(name, UNPACK gsl)
#include "distributions.def"
