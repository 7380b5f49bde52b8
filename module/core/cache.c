// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Refilling an rng's cache, and reading through it. */
#include "cache.h"
#include "stream.h"

/* A longer read is faster if generated directly than if cached and copied. */
#define MAX_CACHED_READ_BYTES (KEYRAND_CACHE_BYTES / 4)

/*
 * Caches at least len bytes. Refills start at one block and grow, so that a few
 * draws after a seek or a new key compute few blocks.
 */
void kr_cache_refill(struct keyrand_rng *rng, size_t len)
{
	const struct keyrand_key *key = &rng->cursor_after_cache.key;
	const size_t block_size = kr_get_block_size(key->generator);
	const size_t offset = kr_cache_get_position(rng) & (block_size - 1);
	const u64 start = kr_cache_get_position(rng) - offset;
	size_t size = (offset + len + block_size - 1) & -block_size;

	if (size < rng->min_refill_bytes)
		size = kr_min(rng->min_refill_bytes,
			      KEYRAND_STREAM_BYTES - start);
	rng->cursor_after_cache.position = start + size;
	rng->cached_bytes = size - offset;
	rng->min_refill_bytes = kr_min(8 * size, sizeof(rng->cache));
	kr_generate_blocks(key,
			   start >> kr_generators[key->generator].block_shift,
			   rng->cache + sizeof(rng->cache) - size, size);
}

/*
 * Generates directly into buf, after any cached remainder of the first block.
 */
static void read_uncached(struct keyrand_rng *rng, u8 *buf, size_t len)
{
	const u64 position = kr_cache_get_position(rng);
	const size_t head_len =
		kr_min(kr_cache_get_block_remainder(rng, 0), rng->cached_bytes);

	if (head_len)
		memcpy(buf, kr_cache_peek(rng), head_len);
	kr_cache_seek(rng, position + len);
	kr_stream_read(&rng->cursor_after_cache.key, position + head_len,
		       buf + head_len, len - head_len);
}

/* Copies the next len bytes to buf, and advances the position. */
void kr_cache_read(struct keyrand_rng *rng, void *buf, size_t len)
{
	if (len > rng->cached_bytes) {
		if (len > MAX_CACHED_READ_BYTES) {
			read_uncached(rng, buf, len);
			return;
		}
		kr_cache_refill(rng, len);
	}
	if (len)
		memcpy(buf, kr_cache_peek(rng), len);
	kr_cache_consume(rng, len);
}
