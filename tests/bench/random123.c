// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Random123 in the plain loop that compilers vectorise best. n counts bytes. */
#include <Random123/philox.h>
#include <Random123/threefry.h>

#include "benchmark.h"

/* Not a constant, or the compiler would fold the key schedule. */
uint32_t seed = 42;

#define GENERATOR(name)                                               \
	static inline void fill_##name(name##_ctr_t *out, size_t n,   \
				       size_t call)                   \
	{                                                             \
		const name##_key_t key = { { seed, seed + 1 } };      \
		const uint32_t block_count =                          \
			(n + sizeof(*out) - 1) / sizeof(*out);        \
                                                                      \
		for (uint32_t i = 0; i < block_count; i++) {          \
			const name##_ctr_t counter = { { i, call } }; \
                                                                      \
			out[i] = name(counter, key);                  \
		}                                                     \
	}                                                             \
	BENCHMARK(bytes_##name, name##_ctr_t, fill_##name(out, n, call))

/* library.py times every generator of keyrand, against these if listed. */
GENERATOR(philox4x32)
GENERATOR(threefry2x32)
GENERATOR(philox4x64)
GENERATOR(threefry4x64)
