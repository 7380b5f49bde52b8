/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What lets the headers in keyrand/detail/ compile as kernel C, user-space C,
 * C++ and CUDA device code. They define the output bits, but are not API.
 */
#ifndef KEYRAND_DETAIL_PORTABILITY_H
#define KEYRAND_DETAIL_PORTABILITY_H

#include <linux/types.h>

#if defined(__CUDACC__) || defined(__CUDA__)
#define KR_INLINE static inline __attribute__((host, device, always_inline))
#else
#define KR_INLINE static inline __attribute__((__always_inline__))
#endif

/* Declares a constant array, which device code needs in device memory. */
#ifdef __CUDA_ARCH__
#define KR_CONSTANT static const __attribute__((device))
#else
#define KR_CONSTANT static const __attribute__((__unused__))
#endif

/*
 * With a sanitizer, Clang takes minutes over loops that it must fully unroll.
 */
#ifdef __clang__
#if !__has_feature(address_sanitizer)
#define KR_CLANG_FULL_UNROLL
#endif
#endif

/* Unrolls the next loop, whose iteration count must be a constant. */
#if defined(__CUDA_ARCH__)
#define KR_UNROLL _Pragma("unroll")
#elif defined(__NVCC__)
#define KR_UNROLL
#elif defined(__KERNEL__) && __SIZEOF_LONG__ == 4
/* With few registers, fully unrolled rounds spill over 1 KiB of stack. */
#define KR_UNROLL _Pragma("GCC unroll 4")
#elif defined(KR_CLANG_FULL_UNROLL)
/* Given a count, Clang unrolls too late to keep arrays in registers. */
#define KR_UNROLL _Pragma("clang loop unroll(full)")
#else
#define KR_UNROLL _Pragma("GCC unroll 32")
#endif

KR_INLINE __u32 kr_rotate_left32(__u32 word, unsigned int bits)
{
	return word << (bits & 31) | word >> (-bits & 31);
}

KR_INLINE __u64 kr_rotate_left64(__u64 word, unsigned int bits)
{
	return word << (bits & 63) | word >> (-bits & 63);
}

/*
 * Returns the high half of the 128-bit product a * b, and stores the low half.
 */
KR_INLINE __u64 kr_multiply_wide(__u64 a, __u64 b, __u64 *low)
{
#ifdef __SIZEOF_INT128__
	__uint128_t product = (__uint128_t)a * b;

	*low = (__u64)product;
	return (__u64)(product >> 64);
#else
	__u64 bottom = (__u64)(__u32)a * (__u32)b;
	__u64 middle = (a >> 32) * (__u32)b + (bottom >> 32);
	__u64 carry = (__u32)a * (b >> 32) + (__u32)middle;

	*low = carry << 32 | (__u32)bottom;
	return (a >> 32) * (b >> 32) + (middle >> 32) + (carry >> 32);
#endif
}

#endif /* KEYRAND_DETAIL_PORTABILITY_H */
