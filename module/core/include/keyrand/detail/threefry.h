/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The Threefry block functions with 20 rounds, as defined by Salmon, Moraes,
 * Dror and Shaw in "Parallel Random Numbers: As Easy as 1, 2, 3" (SC11, 2011).
 *
 * The key, the counter and the output have the same number of words. out may
 * overlap the inputs. The SIMD forms are tested against these.
 */
#ifndef KEYRAND_DETAIL_THREEFRY_H
#define KEYRAND_DETAIL_THREEFRY_H

#include "portability.h"

#define KR_THREEFRY_ROUNDS 20

/* The key schedule has one extra word: the XOR of this and the key's words. */
#define KR_THREEFRY32_PARITY 0x1BD11BDAU
#define KR_THREEFRY64_PARITY 0x1BD11BDAA9FC1A22ULL

/* The rotation distances in bits, indexed by the round modulo 8. */
KR_CONSTANT __u8 kr_threefry2x32_rotations[8] = {
	13, 15, 26, 6, 17, 29, 16, 24,
};

KR_CONSTANT __u8 kr_threefry4x64_rotations[8][2] = {
	{ 14, 16 }, { 52, 57 }, { 23, 40 }, { 5, 37 },
	{ 25, 33 }, { 46, 12 }, { 58, 22 }, { 32, 32 },
};

KR_INLINE void kr_threefry2x32(const __u32 *key, const __u32 *counter,
			       __u32 *out)
{
	const __u32 parity = KR_THREEFRY32_PARITY ^ key[0] ^ key[1];
	const __u32 k[3] = { key[0], key[1], parity };
	__u32 x0 = counter[0] + k[0], x1 = counter[1] + k[1];

	KR_UNROLL
	for (int round = 0; round < KR_THREEFRY_ROUNDS; round++) {
		const unsigned int bits = kr_threefry2x32_rotations[round % 8];
		const int subkey = round / 4 + 1;

		x0 += x1;
		x1 = kr_rotate_left32(x1, bits) ^ x0;

		if (round % 4 == 3) {
			x0 += k[subkey % 3];
			x1 += k[(subkey + 1) % 3] + subkey;
		}
	}

	out[0] = x0;
	out[1] = x1;
}

KR_INLINE void kr_threefry4x64(const __u64 *key, const __u64 *counter,
			       __u64 *out)
{
	const __u64 parity = KR_THREEFRY64_PARITY ^ key[0] ^ key[1] ^ key[2] ^
			     key[3];
	const __u64 k[5] = { key[0], key[1], key[2], key[3], parity };
	__u64 x0 = counter[0] + k[0], x1 = counter[1] + k[1];
	__u64 x2 = counter[2] + k[2], x3 = counter[3] + k[3];

	KR_UNROLL
	for (int round = 0; round < KR_THREEFRY_ROUNDS; round++) {
		const __u8 *bits = kr_threefry4x64_rotations[round % 8];
		const int subkey = round / 4 + 1;
		__u64 mixed1;

		/* Mix the pairs (x0, x1) and (x2, x3), then swap x1 and x3. */
		x0 += x1;
		x2 += x3;
		mixed1 = kr_rotate_left64(x1, bits[0]) ^ x0;
		x1 = kr_rotate_left64(x3, bits[1]) ^ x2;
		x3 = mixed1;

		if (round % 4 == 3) {
			x0 += k[subkey % 5];
			x1 += k[(subkey + 1) % 5];
			x2 += k[(subkey + 2) % 5];
			x3 += k[(subkey + 3) % 5] + subkey;
		}
	}

	out[0] = x0;
	out[1] = x1;
	out[2] = x2;
	out[3] = x3;
}

#endif /* KEYRAND_DETAIL_THREEFRY_H */
