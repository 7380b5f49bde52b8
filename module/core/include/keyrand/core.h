/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Keys, rngs and integer draws: the calls that the kernel module and
 * libkeyrand share, with the same bytes in both. Include <keyrand.h>.
 *
 * None of them sleeps, locks or allocates. Those that return int give 0 or
 *
 *	-EINVAL		an argument is invalid;
 *	-ENODATA	the stream ends before the last byte asked for;
 *	-EBADFD		the rng is poisoned (see keyrand_rng_error()).
 */
#ifndef KEYRAND_CORE_H
#define KEYRAND_CORE_H

#include <linux/keyrand.h>

#define KEYRAND_VERSION "0.1.0"

#ifdef __KERNEL__
#define KEYRAND_CACHE_BYTES 64
#define KEYRAND_INLINE static inline
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define KEYRAND_CACHE_BYTES 1792
/* libkeyrand also exports each inline function, for other languages. */
#ifndef KEYRAND_INLINE
#define KEYRAND_INLINE inline
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/**
 * keyrand_key_init() - make a key from a seed
 * @key: the result
 * @generator: KEYRAND_PHILOX4X32 unless you must match another program
 * @seed: any value
 * @stream: any value, but 0 for threefry2x32
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_key_init(struct keyrand_key *key, __u32 generator, __u64 seed,
		     __u64 stream);

/**
 * keyrand_key_random() - make a philox4x32 key with a random seed and stream 0
 * @key: the result; log key->key[0] to replay the run
 *
 * Context: in the kernel, wherever get_random_u64() may be called.
 * Return: 0, -EINVAL, or an error of getrandom().
 */
int keyrand_key_random(struct keyrand_key *key);

/**
 * keyrand_key_read() - compute any part of a stream
 * @key: the stream
 * @position: the offset of the first byte
 * @buf: the result, at any alignment
 * @len: its size
 *
 * Return: 0, -EINVAL or -ENODATA.
 */
int keyrand_key_read(const struct keyrand_key *key, __u64 position, void *buf,
		     size_t len);

/**
 * keyrand_key_child() - derive an independent key
 * @key: the parent, which may still be read
 * @index: any value
 * @child: the result; may be @key
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_key_child(const struct keyrand_key *key, __u64 index,
		      struct keyrand_key *child);

/**
 * keyrand_key_split() - derive children 0 to n - 1
 * @key: the parent
 * @children: the results; may include @key
 * @n: their number
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_key_split(const struct keyrand_key *key,
		      struct keyrand_key *children, size_t n);

/**
 * keyrand_key_next() - step a key
 * @key: becomes its child 0
 * @subkey: receives child 1
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_key_next(struct keyrand_key *key, struct keyrand_key *subkey);

/**
 * keyrand_block() - the bare block function, on any counter
 * @generator: its name NxW gives the words: W bits each, in host order
 * @key_words: two words, or four for threefry4x64
 * @counter_words: N words
 * @out: receives N words
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_block(__u32 generator, const void *key_words,
		  const void *counter_words, void *out);

/**
 * keyrand_mlx_bits() - the bytes of MLX's random.bits array
 * @key: a threefry2x32 key; in libkeyrand, NULL takes this thread's next key
 * @buf: the result. A short array is no prefix of a longer one.
 * @len: its size, at most KEYRAND_MLX_BYTES_MAX
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_mlx_bits(const struct keyrand_key *key, void *buf, size_t len);

/**
 * keyrand_mlx_split() - MLX's random.split
 * @key: as for keyrand_mlx_bits(). Draw from it or split it, never both.
 * @children: the results, which depend on @n; may include @key
 * @n: their number, below 2^31
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_mlx_split(const struct keyrand_key *key,
		      struct keyrand_key *children, size_t n);

/*
 * A cursor to draw from. The caller provides the memory, and nothing needs
 * freeing. It has one owner at a time, and assignment copies it. The fields
 * are private, and their layout is no storage format: store a checkpoint.
 */
struct keyrand_rng {
	/* The unread bytes are the last ones of the cache. */
	unsigned long long unread;
	/* The place of the byte after them. */
	struct keyrand_cursor ahead;
	__u32 refill_bytes;
	__u32 u64_rotation;
	__u32 keep_going;
	__u32 attached;
	int fd;
	int error;
#ifndef __KERNEL__
	/* A run of draws from one law, and values made ahead of it. */
	struct keyrand_run {
		__u64 position;
		__u64 left;
		__u32 law;
		__u32 length;
		union {
			float f32[128];
			double f64[64];
		} values;
	} run;
#endif
	__u8 cache[KEYRAND_CACHE_BYTES];
};

/**
 * keyrand_rng_seed() - start at byte 0 of a seed's philox4x32 stream 0
 * @rng: need not be initialised; poisoned on failure
 * @seed: any value
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_rng_seed(struct keyrand_rng *rng, __u64 seed);

/**
 * keyrand_rng_init() - start at byte 0 of a key's stream
 * @rng: need not be initialised; poisoned on failure
 * @key: is copied
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_rng_init(struct keyrand_rng *rng, const struct keyrand_key *key);

/**
 * keyrand_rng_init_child() - start at byte 0 of a child's stream
 * @rng: need not be initialised; poisoned on failure
 * @key: the parent
 * @index: the child; number work items, not threads
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_rng_init_child(struct keyrand_rng *rng,
			   const struct keyrand_key *key, __u64 index);

/**
 * keyrand_rng_freeze() - get the key and the position of the next draw
 * @rng: is not changed
 * @cursor: the result
 *
 * Return: 0, -EINVAL or -EBADFD.
 */
int keyrand_rng_freeze(const struct keyrand_rng *rng,
		       struct keyrand_cursor *cursor);

/**
 * keyrand_rng_restore() - go on from a cursor, and clear any poison
 * @rng: zeroed or in use; unchanged on failure
 * @cursor: from keyrand_rng_freeze(), the device or a checkpoint
 *
 * Return: 0 or -EINVAL.
 */
int keyrand_rng_restore(struct keyrand_rng *rng,
			const struct keyrand_cursor *cursor);

/**
 * keyrand_rng_seek() - move to a position, in constant time
 * @rng: unchanged on failure
 * @position: in bytes, at most KEYRAND_STREAM_BYTES
 *
 * Return: 0, -EINVAL or -EBADFD.
 */
int keyrand_rng_seek(struct keyrand_rng *rng, __u64 position);

/**
 * keyrand_rng_skip() - move forward, in constant time
 * @rng: unchanged on failure
 * @bytes: how far
 *
 * Return: 0, -EINVAL, -ENODATA or -EBADFD.
 */
int keyrand_rng_skip(struct keyrand_rng *rng, __u64 bytes);

/**
 * keyrand_rng_error() - tell whether an rng is poisoned
 * @rng: the rng
 *
 * A draw that fails midway poisons the rng, which then refuses everything
 * until it is restored or reseeded. A zeroed rng is poisoned too.
 *
 * A draw that returns its value has no error to return. When it fails,
 * libkeyrand prints the message and aborts, unless keyrand_rng_keep_going()
 * was called. The kernel warns once, poisons the rng and returns 0.
 *
 * Return: 0, or the negative errno that poisoned @rng.
 */
int keyrand_rng_error(const struct keyrand_rng *rng);

/**
 * keyrand_bytes() - draw bytes
 * @rng: unchanged if the call is refused
 * @buf: the result
 * @len: its size
 *
 * Return: 0, -EINVAL, -ENODATA or -EBADFD.
 */
int keyrand_bytes(struct keyrand_rng *rng, void *buf, size_t len);

/**
 * keyrand_below() - draw an integer in [0, n), without bias
 * @rng: moves by 8 bytes a try; a try fails with a chance below n / 2^64
 * @n: not 0
 *
 * Return: the integer.
 */
__u64 keyrand_below(struct keyrand_rng *rng, __u64 n);

/**
 * keyrand_shuffle() - put an array in a uniformly random order
 * @rng: moves as for n - 1 calls of keyrand_below()
 * @base: the array
 * @n: the number of elements
 * @size: the size of one, not 0
 *
 * Return: 0, -EINVAL, -ENODATA or -EBADFD.
 */
int keyrand_shuffle(struct keyrand_rng *rng, void *base, size_t n, size_t size);

/* Private: the parts of the inline draws. Both give false for a failed draw. */
bool keyrand_rng_refill(struct keyrand_rng *rng, size_t len, const char *who);

KEYRAND_INLINE bool keyrand_rng_take(struct keyrand_rng *rng, __u64 *value,
				     size_t len, const char *who)
{
	const __u8 *end = rng->cache + KEYRAND_CACHE_BYTES;

	*value = 0;
	if (__builtin_expect(rng->unread < len, 0) &&
	    !keyrand_rng_refill(rng, len, who)) {
		/* Already so, but now a loop can keep it in a register. */
		rng->unread = 0;
		return false;
	}
	__builtin_memcpy(value, end - rng->unread, len);
	rng->unread -= len;
	if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
		*value = __builtin_bswap64(*value);
	if (len == 8)
		*value = *value << (rng->u64_rotation & 63) |
			 *value >> (-rng->u64_rotation & 63);
	return true;
}

/**
 * keyrand_u32() - draw the next 4 bytes, as a little-endian word
 * @rng: may stand at any byte
 *
 * Return: the word.
 */
KEYRAND_INLINE __u32 keyrand_u32(struct keyrand_rng *rng)
{
	__u64 value;

	keyrand_rng_take(rng, &value, 4, "keyrand_u32");
	return (__u32)value;
}

/**
 * keyrand_u64() - draw the next 8 bytes
 * @rng: may stand at any byte
 *
 * Return: a word of a 64-bit generator, or two words of a 32-bit generator
 * with the first as the high half.
 */
KEYRAND_INLINE __u64 keyrand_u64(struct keyrand_rng *rng)
{
	__u64 value;

	keyrand_rng_take(rng, &value, 8, "keyrand_u64");
	return value;
}

#ifdef __cplusplus
}
#endif

#endif /* KEYRAND_CORE_H */
