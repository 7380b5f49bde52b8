// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finding the stream and the position at which given bytes occur. */
#include <core/stream.h>

#include "inverse.h"
#include "validate.h"

#define COMPARE_CHUNK_BYTES 1792

/*
 * Bytes that are in no stream almost always differ within the first two blocks.
 */
static bool equals_stream(const struct keyrand_cursor *cursor, const u8 *buf,
			  size_t len)
{
	u8 expected[COMPARE_CHUNK_BYTES];
	size_t chunk_len = 2 * kr_get_block_size(cursor->key.generator);

	for (size_t done = 0; done < len;) {
		kr_stream_read(&cursor->key, cursor->position + done, expected,
			       chunk_len);
		if (memcmp(buf + done, expected, chunk_len))
			return false;
		done += chunk_len;
		chunk_len = kr_min(len - done, sizeof(expected));
	}
	return true;
}

int keyrand_key_locate(const struct keyrand_key *key, const void *buf,
		       size_t len, struct keyrand_cursor *cursor)
{
	struct keyrand_cursor found;
	size_t block_size;
	u64 block_index, stream;

	if (kr_check_key(key, __func__) ||
	    kr_check_array(buf, len, 1, "buf", __func__) ||
	    kr_check_pointer(cursor, __func__))
		return -EINVAL;

	/* Any one block has a counter, so only a second block confirms it. */
	block_size = kr_get_block_size(key->generator);
	if (len < 2 * block_size)
		return kr_report_invalid(
			__func__,
			"len must be at least two blocks, %zu for %s, got %zu",
			2 * block_size, kr_generators[key->generator].name,
			len);

	kr_invert_block(key, buf, &block_index, &stream);
	found.key = *key;
	found.key.stream = stream;
	if (__builtin_mul_overflow(block_index, block_size, &found.position) ||
	    !kr_stream_contains(found.position, len, 1) ||
	    !equals_stream(&found, buf, len)) {
		kr_set_constant_error_message(
			__func__,
			"buf does not occur at a block boundary of any stream of key");
		return -ENOENT;
	}
	*cursor = found;
	return 0;
}
