/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The core's environment in user space: equivalents of the kernel's names. */
#ifndef KR_PLATFORM_USERSPACE_H
#define KR_PLATFORM_USERSPACE_H

#include <asm/byteorder.h>
#include <stdint.h>
#include <string.h>

#define KR_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define KR_SMALL_STACK 0
/* No generator's SIMD code is faster than scalar code below this. */
#define KR_SIMD_MIN_BYTES 17
#define KR_SIMD_MAX_BYTES (1 << 30)

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;
typedef __s32 s32;
typedef __s64 s64;

#undef __always_inline
#define __always_inline inline __attribute__((always_inline))
#define noinline __attribute__((__noinline__))
#define __aligned(bytes) __attribute__((aligned(bytes)))
#define __cold __attribute__((cold))
#define __printf(format_index, first_argument) \
	__attribute__((format(printf, format_index, first_argument)))
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define READ_ONCE(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#define WRITE_ONCE(variable, value) \
	__atomic_store_n(&(variable), value, __ATOMIC_RELAXED)

static inline u64 div64_u64_rem(u64 dividend, u64 divisor, u64 *remainder)
{
	*remainder = dividend % divisor;
	return dividend / divisor;
}

static inline bool kr_simd_begin(size_t len)
{
	return len >= KR_SIMD_MIN_BYTES;
}

static inline void kr_simd_end(void)
{
}

#endif /* KR_PLATFORM_USERSPACE_H */
