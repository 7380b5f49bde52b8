/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Computing the bytes of a stream from a key and a position. */
#ifndef KR_STREAM_H
#define KR_STREAM_H

#include "simd/backend.h"

/*
 * All backends give the same bytes, so the active one may change at any time.
 */
void kr_set_backend(const struct kr_backend *backend);
const struct kr_backend *kr_get_backend(void);

void kr_generate_blocks(const struct keyrand_key *key, u64 block_index, u8 *out,
			size_t len);
void kr_generate_counter_pairs(u64 key, u32 counter0, u32 counter1, u8 *out0,
			       u8 *out1, size_t count);
void kr_stream_read(const struct keyrand_key *key, u64 position, u8 *out,
		    size_t len);

/* Whether n values of width bytes each fit between position and the end. */
static inline bool kr_stream_contains(u64 position, u64 n, size_t width)
{
	u64 len;

	return position <= KEYRAND_STREAM_BYTES &&
	       !__builtin_mul_overflow(n, (u64)width, &len) &&
	       len <= KEYRAND_STREAM_BYTES - position;
}

#endif /* KR_STREAM_H */
