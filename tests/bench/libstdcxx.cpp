// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* libstdc++'s distributions on PCG, which is faster than its own engines. */
#include <algorithm>
#include <numeric>
#include <pcg_random.hpp>
#include <random>

#include "benchmark.h"

static std::mt19937 mersenne_twister(42);
static pcg32 pcg_32(42);
static pcg64 pcg_64(42);

/* In place of a distribution, returns the engine's output unchanged. */
static constexpr auto raw_words = [](auto &engine) { return engine(); };

#define SAMPLER(name, type, engine, ...)               \
	static auto name##_distribution = __VA_ARGS__; \
	ELEMENTWISE_BENCHMARK(fill_##name, type, name##_distribution(engine))
#define STD_FILL(name, ...) __VA_OPT__(SAMPLER(name, __VA_ARGS__))
#define DISTRIBUTION(name, signature, single_draw, gsl, libstdcxx, ...) \
	STD_FILL(name, UNPACK libstdcxx)
#include "distributions.def"

ELEMENTWISE_BENCHMARK(mt19937, uint32_t, mersenne_twister())
BENCHMARK(fill_permutation, int64_t, std::iota(out, out + n, 0),
	  std::shuffle(out, out + n, pcg_64))
