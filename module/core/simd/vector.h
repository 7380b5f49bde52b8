/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The integer vector types kr_u32v and kr_u64v, and the operations on them that
 * C's operators lack. The including file defines VECTOR_BYTES as 16, 32 or 64,
 * or as 0 for plain integers with one lane. Vectors require a little-endian
 * CPU.
 */
#ifndef KR_SIMD_VECTOR_H
#define KR_SIMD_VECTOR_H

#include "../platform.h"

/* sparse has no vector types. */
#ifdef __CHECKER__
#undef VECTOR_BYTES
#define VECTOR_BYTES 0
#endif

#define LANES_32 (VECTOR_BYTES ? VECTOR_BYTES / 4 : 1)
#define LANES_64 (VECTOR_BYTES ? VECTOR_BYTES / 8 : 1)

/*
 * LIST_LANES_32(f, x) expands to f(0, x), f(1, x) and so on, with one item for
 * each 32-bit lane. The compiler requires shuffle indices as such constant
 * lists.
 */
#define LIST_2(f, x, i) f((i), x), f((i) + 1, x)
#define LIST_4(f, x, i) LIST_2(f, x, i), LIST_2(f, x, (i) + 2)
#define LIST_8(f, x, i) LIST_4(f, x, i), LIST_4(f, x, (i) + 4)
#define LIST_16(f, x, i) LIST_8(f, x, i), LIST_8(f, x, (i) + 8)

#if VECTOR_BYTES == 64
#define LIST_LANES_32(f, x) LIST_16(f, x, 0)
#define LIST_LANES_64(f, x) LIST_8(f, x, 0)
#elif VECTOR_BYTES == 32
#define LIST_LANES_32(f, x) LIST_8(f, x, 0)
#define LIST_LANES_64(f, x) LIST_4(f, x, 0)
#elif VECTOR_BYTES == 16
#define LIST_LANES_32(f, x) LIST_4(f, x, 0)
#define LIST_LANES_64(f, x) LIST_2(f, x, 0)
#else
#define LIST_LANES_32(f, x) f(0, x)
#define LIST_LANES_64(f, x) f(0, x)
#endif

/* Values of f, for lane i. */
#define LANE_CONSTANT(i, x) (x)
#define LANE_INDEX_PLUS(i, x) ((i) + (x))
#define LANE_INDEX_XOR(i, x) ((i) ^ (x))
/*
 * The shuffle index that interleaves two vectors in units of "unit" lanes,
 * within each group of "group" lanes. half selects the low (0) or high (1)
 * input units.
 */
#define LANE_ZIP(i, half, unit, group, lanes)                              \
	((i) / (group) * (group) + (i) % (group) / (2 * (unit)) * (unit) + \
	 (i) % (unit) + (half) * (group) / 2 + (i) / (unit) % 2 * (lanes))
#define LANE_ZIP_32(i, half) LANE_ZIP(i, half, 1, 4, LANES_32)
#define LANE_ZIP_64(i, half) LANE_ZIP(i, half, 1, 2, LANES_64)
#define LANE_ZIP_128(i, half)               \
	(LANES_64 == 2 ? (i) + 2 * (half) : \
			 LANE_ZIP(i, half, 2, LANES_64, LANES_64))
/* The offset of the block that lane i computes; see get_block_offsets32(). */
#define LANE_BLOCK_OFFSET_32(i, x) \
	((i) / 4 * 2 + (i) % 2 + (i) / 2 % 2 * LANES_32 / 2 + (x))
#define LANE_BLOCK_OFFSET_64(i, x) ((i) / 2 + (i) % 2 * LANES_64 / 2 + (x))

/*
 * Both branches define:
 *
 *	zip32, zip64		interleave a and b within each 16 bytes, into
 *				two vectors
 *	swap_lane_halves	exchanges the halves of each 64-bit lane
 *	multiply_low_halves	gives the 64-bit products of the lanes' low
 *				halves
 *	multiply_wide		returns the high halves of the lanes' 128-bit
 *				products, and stores the low halves
 *	TO_LE32, TO_LE64	convert between host and little-endian order
 */
#if VECTOR_BYTES

typedef u32 kr_u32v __attribute__((vector_size(VECTOR_BYTES)));
typedef u64 kr_u64v __attribute__((vector_size(VECTOR_BYTES)));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (typeof(a)){ __VA_ARGS__ })
#endif

static __always_inline void zip32(kr_u32v *out, kr_u32v a, kr_u32v b)
{
	out[0] = SHUFFLE(a, b, LIST_LANES_32(LANE_ZIP_32, 0));
	out[1] = SHUFFLE(a, b, LIST_LANES_32(LANE_ZIP_32, 1));
}

static __always_inline void zip64(kr_u64v *out, kr_u64v a, kr_u64v b)
{
	out[0] = SHUFFLE(a, b, LIST_LANES_64(LANE_ZIP_64, 0));
	out[1] = SHUFFLE(a, b, LIST_LANES_64(LANE_ZIP_64, 1));
}

static __always_inline kr_u64v swap_lane_halves(kr_u64v x)
{
	return (kr_u64v)SHUFFLE((kr_u32v)x, (kr_u32v)x,
				LIST_LANES_32(LANE_INDEX_XOR, 1));
}

/* GCC does not select these instructions, and the kernel has no intrinsics. */
static __always_inline kr_u64v multiply_low_halves(kr_u64v a, kr_u64v b)
{
	kr_u64v product;

#ifdef __aarch64__
	asm("xtn %0.2s, %0.2d" : "+w"(a));
	asm("xtn %0.2s, %0.2d" : "+w"(b));
	asm("umull %0.2d, %1.2s, %2.2s" : "=w"(product) : "w"(a), "w"(b));
#else
	asm("vpmuludq %2, %1, %0" : "=v"(product) : "v"(a), "v"(b));
#endif
	return product;
}

static __always_inline kr_u64v multiply_wide(kr_u64v a, kr_u64v b, kr_u64v *low)
{
	kr_u64v a_high = swap_lane_halves(a), b_high = swap_lane_halves(b);
	kr_u64v bottom = multiply_low_halves(a, b);
	kr_u64v middle = multiply_low_halves(a_high, b) + (bottom >> 32);
	kr_u64v carry = multiply_low_halves(a, b_high) + (middle & 0xffffffff);

	*low = carry << 32 | (bottom & 0xffffffff);
	return multiply_low_halves(a_high, b_high) + (middle >> 32) +
	       (carry >> 32);
}

#define TO_LE32(x) (x)
#define TO_LE64(x) (x)

#else

typedef u32 kr_u32v;
typedef u64 kr_u64v;

static __always_inline void zip32(kr_u32v *out, kr_u32v a, kr_u32v b)
{
	out[0] = a;
	out[1] = b;
}

static __always_inline void zip64(kr_u64v *out, kr_u64v a, kr_u64v b)
{
	out[0] = a;
	out[1] = b;
}

static __always_inline kr_u64v swap_lane_halves(kr_u64v x)
{
	return kr_rotate_left64(x, 32);
}

static __always_inline kr_u64v multiply_low_halves(kr_u64v a, kr_u64v b)
{
	return (u64)(u32)a * (u32)b;
}

static __always_inline kr_u64v multiply_wide(kr_u64v a, kr_u64v b, kr_u64v *low)
{
	return kr_multiply_wide(a, b, low);
}

#define TO_LE32(x) __cpu_to_le32(x)
#define TO_LE64(x) __cpu_to_le64(x)

#endif

static __always_inline kr_u32v splat32(u32 x)
{
	return (kr_u32v){ LIST_LANES_32(LANE_CONSTANT, x) };
}

static __always_inline kr_u64v splat64(u64 x)
{
	return (kr_u64v){ LIST_LANES_64(LANE_CONSTANT, x) };
}

/*
 * The offsets of the blocks that the lanes of a batch's vector compute. They
 * are permuted so that zip32() and zip64() then produce the stream's order,
 * because x86 interleaves fastest within each 16 bytes.
 */
static __always_inline kr_u32v get_block_offsets32(const int vector_index)
{
	return (kr_u32v){ LIST_LANES_32(LANE_BLOCK_OFFSET_32,
					vector_index * LANES_32) };
}

static __always_inline kr_u64v get_block_offsets64(const int vector_index)
{
	return (kr_u64v){ LIST_LANES_64(LANE_BLOCK_OFFSET_64,
					vector_index * LANES_64) };
}

/* bits is above 0 and below the width of a lane. */
static __always_inline kr_u32v rotate_lanes32(kr_u32v x, const int bits)
{
	return x << bits | x >> (32 - bits);
}

static __always_inline kr_u64v rotate_lanes64(kr_u64v x, const int bits)
{
	return bits == 32 ? swap_lane_halves(x) : x << bits | x >> (64 - bits);
}

/* Returns a ^ b ^ c. If low_only is set, each lane's high half is that of a. */
static __always_inline kr_u64v xor3(kr_u64v a, kr_u64v b, kr_u64v c,
				    const bool low_only)
{
	if (!low_only)
		return a ^ (b ^ c);
#if VECTOR_BYTES == 64
	asm("vpternlogd $0x96, %2, %1, %0%{%3%}"
	    : "+v"(a)
	    : "v"(b), "v"(c), "Yk"((u16)0x5555));
	return a;
#else
	return a ^ ((b ^ c) & 0xffffffff);
#endif
}

#endif /* KR_SIMD_VECTOR_H */
