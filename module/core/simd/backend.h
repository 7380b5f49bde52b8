/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A backend: the generators' bulk loops, compiled for one instruction set. */
#ifndef KR_SIMD_BACKEND_H
#define KR_SIMD_BACKEND_H

#include "../generator.h"

/**
 * struct kr_backend - the generators for one instruction set
 * @name: the name that users select it by
 * @fill: indexed by generator id. Writes len bytes from the start of the block
 *        at block_index, whose low 32 bits must not wrap during the call. If an
 *        entry is NULL, the scalar backend or the plain block function is used.
 * @fill_counter_pairs: for each i below count, computes the threefry2x32 block
 *        at the counter (counter0 + i, counter1 + i), and writes its two words
 *        as word i of out0 and word i of out1
 */
struct kr_backend {
	const char *name;
	void (*fill[KR_GENERATOR_ID_LIMIT])(const struct keyrand_key *key,
					    u64 block_index, u8 *out,
					    size_t len);
	void (*fill_counter_pairs)(u64 key, u32 counter0, u32 counter1,
				   u8 *out0, u8 *out1, size_t count);
};

extern const struct kr_backend kr_scalar_backend, kr_avx2_backend,
	kr_avx512_backend, kr_neon_backend;

#endif /* KR_SIMD_BACKEND_H */
