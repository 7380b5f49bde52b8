/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Storing vectors in little-endian order, unaligned, and never past the end. */
#ifndef KR_SIMD_STORE_H
#define KR_SIMD_STORE_H

#include "vector.h"

/*
 * Holds the vector that crosses the end of the output until
 * flush_partial_vector(). A memcpy() call among the stores would make the
 * compiler spill all the other vectors.
 */
struct partial_vector {
	u8 *destination;
	size_t len;
	u8 bytes[sizeof(kr_u64v)];
};

/*
 * A constant len of SIZE_MAX removes the bounds checks, and partial is unused.
 */
struct output_buffer {
	u8 *start;
	size_t len;
	struct partial_vector *partial;
};

/* Stores a vector as element index of an array of vectors of that size. */
static __always_inline void store_vector(const struct output_buffer *output,
					 size_t index, const void *vector,
					 const size_t size)
{
	size_t offset = index * size;

	if (offset + size <= output->len) {
		__builtin_memcpy(output->start + offset, vector, size);
	} else if (offset < output->len) {
		output->partial->destination = output->start + offset;
		output->partial->len = output->len - offset;
		__builtin_memcpy(output->partial->bytes, vector, size);
	}
}

static __always_inline void
flush_partial_vector(const struct partial_vector *partial)
{
	if (partial->len)
		memcpy(partial->destination, partial->bytes, partial->len);
}

static __always_inline void store32(const struct output_buffer *output,
				    size_t index, kr_u32v x)
{
	__auto_type little_endian = TO_LE32(x);

	store_vector(output, index, &little_endian, sizeof(x));
}

static __always_inline void store64(const struct output_buffer *output,
				    size_t index, kr_u64v x)
{
	__auto_type little_endian = TO_LE64(x);

	store_vector(output, index, &little_endian, sizeof(x));
}

/* Stores blocks of four 64-bit words, given one vector for each word. */
static __always_inline void store_4x64(const struct output_buffer *output,
				       size_t index, const kr_u64v *x)
{
#if VECTOR_BYTES
	kr_u64v a[2], b[2];

	zip64(a, x[0], x[1]);
	zip64(b, x[2], x[3]);
	for_each_unrolled(i, 2) {
		store64(output, 4 * index + 2UL * i,
			SHUFFLE(a[i], b[i], LIST_LANES_64(LANE_ZIP_128, 0)));
		store64(output, 4 * index + 2UL * i + 1,
			SHUFFLE(a[i], b[i], LIST_LANES_64(LANE_ZIP_128, 1)));
	}
#else
	for_each_unrolled(i, 4)
		store64(output, 4 * index + i, x[i]);
#endif
}

#endif /* KR_SIMD_STORE_H */
