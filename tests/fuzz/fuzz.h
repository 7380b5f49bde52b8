/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Helpers for the libFuzzer targets. Each target also asserts its results. */
#ifndef FUZZ_H
#define FUZZ_H

#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../library/transforms.h"

int fuzz_one_input(const uint8_t *data,
		   size_t size) __asm__("LLVMFuzzerTestOneInput");

struct fuzz_input {
	const uint8_t *data;
	size_t size;
};

/* Consumes len bytes of the input, padded with zeros if it is too short. */
static inline void consume_bytes(struct fuzz_input *input, void *out,
				 size_t len)
{
	size_t copy_len = len < input->size ? len : input->size;

	memset(out, 0, len);
	memcpy(out, input->data, copy_len);
	input->data += copy_len;
	input->size -= copy_len;
}

/*
 * Returns len bytes that repeat the rest of the input. The allocation has that
 * exact size, so ASan detects any access past it.
 */
static inline void *consume_array(struct fuzz_input *input, size_t len)
{
	uint8_t *array = calloc(1, len ? len : 1);

	assert(array);
	for (size_t i = 0; input->size && i < len; i++)
		array[i] = input->data[i % input->size];
	return array;
}

#endif /* FUZZ_H */
