/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The Philox block functions with 10 rounds, as defined by Salmon, Moraes, Dror
 * and Shaw in "Parallel Random Numbers: As Easy as 1, 2, 3" (SC11, 2011).
 *
 * Each maps a counter of four words to four output words, under a key of two
 * words. out may overlap the inputs. The SIMD forms are tested against these.
 */
#ifndef KEYRAND_DETAIL_PHILOX_H
#define KEYRAND_DETAIL_PHILOX_H

#include "portability.h"

#define KR_PHILOX_ROUNDS 10

/*
 * M0 and M1 are the multipliers. W0 and W1 increment the key after each round.
 */
#define KR_PHILOX4X32_M0 0xD2511F53U
#define KR_PHILOX4X32_M1 0xCD9E8D57U
#define KR_PHILOX4X32_W0 0x9E3779B9U
#define KR_PHILOX4X32_W1 0xBB67AE85U

#define KR_PHILOX4X64_M0 0xD2E7470EE14C6C93ULL
#define KR_PHILOX4X64_M1 0xCA5A826395121157ULL
#define KR_PHILOX4X64_W0 0x9E3779B97F4A7C15ULL
#define KR_PHILOX4X64_W1 0xBB67AE8584CAA73BULL

KR_INLINE void kr_philox4x32(const __u32 *key, const __u32 *counter, __u32 *out)
{
	__u32 x0 = counter[0], x1 = counter[1];
	__u32 x2 = counter[2], x3 = counter[3];
	__u32 k0 = key[0], k1 = key[1];

	KR_UNROLL
	for (int round = 0; round < KR_PHILOX_ROUNDS; round++) {
		__u64 product0 = (__u64)KR_PHILOX4X32_M0 * x0;
		__u64 product1 = (__u64)KR_PHILOX4X32_M1 * x2;

		x0 = (__u32)(product1 >> 32) ^ x1 ^ k0;
		x1 = (__u32)product1;
		x2 = (__u32)(product0 >> 32) ^ x3 ^ k1;
		x3 = (__u32)product0;
		k0 += KR_PHILOX4X32_W0;
		k1 += KR_PHILOX4X32_W1;
	}

	out[0] = x0;
	out[1] = x1;
	out[2] = x2;
	out[3] = x3;
}

KR_INLINE void kr_philox4x64(const __u64 *key, const __u64 *counter, __u64 *out)
{
	__u64 x0 = counter[0], x1 = counter[1];
	__u64 x2 = counter[2], x3 = counter[3];
	__u64 k0 = key[0], k1 = key[1];

	KR_UNROLL
	for (int round = 0; round < KR_PHILOX_ROUNDS; round++) {
		__u64 low0, low1;
		__u64 high0 = kr_multiply_wide(KR_PHILOX4X64_M0, x0, &low0);
		__u64 high1 = kr_multiply_wide(KR_PHILOX4X64_M1, x2, &low1);

		x0 = high1 ^ x1 ^ k0;
		x1 = low1;
		x2 = high0 ^ x3 ^ k1;
		x3 = low0;
		k0 += KR_PHILOX4X64_W0;
		k1 += KR_PHILOX4X64_W1;
	}

	out[0] = x0;
	out[1] = x1;
	out[2] = x2;
	out[3] = x3;
}

#endif /* KEYRAND_DETAIL_PHILOX_H */
