/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The cursor and the cache of a struct keyrand_rng.
 *
 * The last cached_bytes bytes of rng->cache are the stream's bytes just before
 * cursor_after_cache.position. Discarding them does not change the output.
 * Callers check first that the stream contains the bytes that they request.
 */
#ifndef KR_CACHE_H
#define KR_CACHE_H

#include <linux/errno.h>
#include <keyrand/core.h>

#include "generator.h"

void kr_cache_refill(struct keyrand_rng *rng, size_t len);
void kr_cache_read(struct keyrand_rng *rng, void *buf, size_t len);

/* Returns the position of the next byte to be drawn. */
static inline u64 kr_cache_get_position(const struct keyrand_rng *rng)
{
	return rng->cursor_after_cache.position - rng->cached_bytes;
}

static inline void kr_cache_get_cursor(const struct keyrand_rng *rng,
				       struct keyrand_cursor *cursor)
{
	cursor->key = rng->cursor_after_cache.key;
	cursor->position = kr_cache_get_position(rng);
}

/* Returns 0, the error that poisoned the rng, or -EBADFD for a zeroed rng. */
static inline int kr_cache_get_error(const struct keyrand_rng *rng)
{
	if (unlikely(rng->error))
		return rng->error;
	return likely(rng->cursor_after_cache.key.generator) ? 0 : -EBADFD;
}

/* Returns the address of the next byte to be drawn. */
static inline const u8 *kr_cache_peek(const struct keyrand_rng *rng)
{
	return rng->cache + sizeof(rng->cache) - rng->cached_bytes;
}

/* len must not exceed rng->cached_bytes. */
static inline void kr_cache_consume(struct keyrand_rng *rng, size_t len)
{
	rng->cached_bytes -= len;
}

/* Discards the cached bytes. */
static inline void kr_cache_seek(struct keyrand_rng *rng, u64 position)
{
	rng->cursor_after_cache.position = position;
	rng->cached_bytes = 0;
	rng->min_refill_bytes = 0;
}

static inline void kr_cache_skip(struct keyrand_rng *rng, u64 len)
{
	if (len <= rng->cached_bytes)
		kr_cache_consume(rng, len);
	else
		kr_cache_seek(rng, kr_cache_get_position(rng) + len);
}

/* Also clears the rng's error. */
static inline void kr_cache_set_cursor(struct keyrand_rng *rng,
				       const struct keyrand_key *key,
				       u64 position)
{
	rng->cursor_after_cache.key = *key;
	rng->u64_rotate_bits = kr_generators[key->generator].block32 ? 32 : 0;
	rng->error = 0;
	kr_cache_seek(rng, position);
}

/*
 * Records the rng's first error. The cache is discarded, so that every inline
 * draw calls keyrand_rng_refill(), which reports the error.
 */
static inline void kr_cache_poison(struct keyrand_rng *rng, int err)
{
	rng->error = rng->error ?: err;
	kr_cache_seek(rng, kr_cache_get_position(rng));
}

/* As kr_cache_poison(), for an rng that is not initialised. */
static inline void kr_cache_init_poisoned(struct keyrand_rng *rng, int err)
{
	kr_cache_set_cursor(rng, &(const struct keyrand_key){ 0 }, 0);
	rng->error = err;
}

/* Returns the distance from the position plus offset to a block boundary. */
static inline size_t kr_cache_get_block_remainder(const struct keyrand_rng *rng,
						  size_t offset)
{
	return -(kr_cache_get_position(rng) + offset) &
	       (kr_get_block_size(rng->cursor_after_cache.key.generator) - 1);
}

/*
 * Marks the next len bytes of an rng with an empty cache as cached, and returns
 * the address at which the caller must store them.
 */
static inline u8 *kr_cache_reserve(struct keyrand_rng *rng, size_t len)
{
	rng->cursor_after_cache.position += len;
	rng->cached_bytes = len;
	return rng->cache + sizeof(rng->cache) - len;
}

/*
 * Moves an rng with an empty cache back by len <= KR_MAX_BLOCK_BYTES. The
 * KR_MAX_BLOCK_BYTES bytes before end must be the last that were read from it.
 */
static inline void kr_cache_push_back(struct keyrand_rng *rng, const u8 *end,
				      size_t len)
{
	__builtin_memcpy(rng->cache + sizeof(rng->cache) - KR_MAX_BLOCK_BYTES,
			 end - KR_MAX_BLOCK_BYTES, KR_MAX_BLOCK_BYTES);
	rng->cached_bytes = len;
}

#endif /* KR_CACHE_H */
