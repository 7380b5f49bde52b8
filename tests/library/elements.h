/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Arrays of integers of 1, 2, 4 or 8 bytes, in host byte order. */
#ifndef ELEMENTS_H
#define ELEMENTS_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

/* The offset of the size least significant bytes in a uint64_t. */
static inline size_t get_low_bytes_offset(size_t size)
{
	return htole16(1) == 1 ? 0 : 8 - size;
}

static inline uint64_t get_element(const void *array, size_t i, size_t size)
{
	uint64_t value = 0;

	memcpy((char *)&value + get_low_bytes_offset(size),
	       (const char *)array + i * size, size);
	return value;
}

static inline void set_element(void *array, size_t i, size_t size,
			       uint64_t value)
{
	memcpy((char *)array + i * size,
	       (char *)&value + get_low_bytes_offset(size), size);
}

/*
 * zlib's CRC-32 of the elements' little-endian bytes. Debian has no zlib for
 * its cross compilers.
 */
static inline uint32_t compute_crc(const void *array, size_t n, size_t size)
{
	uint32_t table[256], crc = UINT32_MAX;

	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t x = byte;

		for (int bit = 0; bit < 8; bit++)
			x = x >> 1 ^ (x & 1 ? 0xedb88320 : 0);
		table[byte] = x;
	}
	for (size_t i = 0; i < n; i++) {
		uint64_t value = get_element(array, i, size);

		for (size_t byte = 0; byte < size; byte++, value >>= 8)
			crc = crc >> 8 ^ table[(crc ^ value) & 0xff];
	}
	return ~crc;
}

#endif /* ELEMENTS_H */
