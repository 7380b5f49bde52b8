/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The core's environment. platform/kernel.h and platform/userspace.h each
 * provide the kernel's basic types and macros, and:
 *
 *	KR_SMALL_STACK		1 if every call must use under 1 KiB of stack
 *	KR_SIMD_MIN_BYTES	the least output for which SIMD code is faster
 *	KR_SIMD_MAX_BYTES	the most output to generate in one SIMD section
 *	kr_simd_begin(len)	starts a SIMD section for len bytes of output,
 *				or returns false if scalar code must be used
 *	kr_simd_end()		ends the section
 */
#ifndef KR_PLATFORM_H
#define KR_PLATFORM_H

#ifdef __KERNEL__
#include "platform/kernel.h"
#else
#include "platform/userspace.h"
#endif

#include <keyrand/detail/portability.h>

/* count must be a constant. */
#define for_each_unrolled(i, count) \
	KR_UNROLL                   \
	for (int i = 0; i < (count); i++)

static inline u64 kr_min(u64 a, u64 b)
{
	return a < b ? a : b;
}

static inline u32 kr_load_le32(const void *source)
{
	__le32 word;

	__builtin_memcpy(&word, source, sizeof(word));
	return __le32_to_cpu(word);
}

static inline u64 kr_load_le64(const void *source)
{
	__le64 word;

	__builtin_memcpy(&word, source, sizeof(word));
	return __le64_to_cpu(word);
}

static inline void kr_store_le64(void *destination, u64 value)
{
	__le64 word = __cpu_to_le64(value);

	__builtin_memcpy(destination, &word, sizeof(word));
}

/* Loads a little-endian u64, and optionally exchanges its 32-bit halves. */
static inline u64 kr_load_u64(const void *source, bool swap_halves)
{
	u64 word = kr_load_le64(source);

	return swap_halves ? kr_rotate_left64(word, 32) : word;
}

#endif /* KR_PLATFORM_H */
