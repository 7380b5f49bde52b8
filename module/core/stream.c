// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Computing the bytes of a stream. This is the only file that calls the SIMD
 * backends. It is compiled without SIMD flags, and brackets each call with
 * kr_simd_begin() and kr_simd_end().
 */
#include "stream.h"

static const struct kr_backend *active_backend = &kr_scalar_backend;

void kr_set_backend(const struct kr_backend *backend)
{
	WRITE_ONCE(active_backend, backend);
}

const struct kr_backend *kr_get_backend(void)
{
	return READ_ONCE(active_backend);
}

/* Not inlined, so that its buffer is not on the stack during a long read. */
static noinline void read_partial_block(const struct keyrand_key *key,
					u64 block_index, size_t offset, u8 *out,
					size_t len)
{
	u8 block[KR_MAX_BLOCK_BYTES];

	kr_generate_block(key, block_index, block);
	memcpy(out, block + offset, len);
}

static void generate_blocks_one_by_one(const struct keyrand_key *key,
				       u64 block_index, u8 *out, size_t len)
{
	const size_t block_size = kr_get_block_size(key->generator);

	for (; len >= block_size; out += block_size, len -= block_size)
		kr_generate_block(key, block_index++, out);
	if (len)
		read_partial_block(key, block_index, 0, out, len);
}

static noinline void generate_on_backend(const struct keyrand_key *key,
					 u64 block_index, u8 *out, size_t len)
{
	const u32 id = key->generator;
	const unsigned int shift = kr_generators[id].block_shift;
	const struct kr_backend *backend = kr_get_backend();
	const bool has_simd = backend != &kr_scalar_backend &&
			      backend->fill[id];

	while (len) {
		u64 blocks_before_carry = (1ULL << 32) - (u32)block_index;
		size_t chunk_len = kr_min(kr_min(len, KR_SIMD_MAX_BYTES),
					  blocks_before_carry << shift);

		if (has_simd && kr_simd_begin(chunk_len)) {
			backend->fill[id](key, block_index, out, chunk_len);
			kr_simd_end();
		} else {
			kr_scalar_backend.fill[id](key, block_index, out,
						   chunk_len);
		}
		block_index += chunk_len >> shift;
		out += chunk_len;
		len -= chunk_len;
	}
}

/*
 * Writes len bytes from the start of a block. Key derivation uses any
 * block_index, so it may exceed that of the stream's last block.
 */
void kr_generate_blocks(const struct keyrand_key *key, u64 block_index, u8 *out,
			size_t len)
{
	const size_t block_size = kr_get_block_size(key->generator);

	/* Two plain blocks take no longer than the set-up and one vector. */
	if (len == block_size)
		kr_generate_block(key, block_index, out);
	else if (len <= 2 * block_size ||
		 !kr_scalar_backend.fill[key->generator])
		generate_blocks_one_by_one(key, block_index, out, len);
	else
		generate_on_backend(key, block_index, out, len);
}

/* As &kr_backend.fill_counter_pairs, on the active backend. */
void kr_generate_counter_pairs(u64 key, u32 counter0, u32 counter1, u8 *out0,
			       u8 *out1, size_t count)
{
	const struct kr_backend *backend = kr_get_backend();

	while (count) {
		size_t n = kr_min(count, KR_SIMD_MAX_BYTES / 8);

		if (backend != &kr_scalar_backend && kr_simd_begin(8 * n)) {
			backend->fill_counter_pairs(key, counter0, counter1,
						    out0, out1, n);
			kr_simd_end();
		} else {
			kr_scalar_backend.fill_counter_pairs(
				key, counter0, counter1, out0, out1, n);
		}
		counter0 += n;
		counter1 += n;
		out0 += 4 * n;
		out1 += 4 * n;
		count -= n;
	}
}

/* Writes the len bytes at position, which may be anywhere within a block. */
void kr_stream_read(const struct keyrand_key *key, u64 position, u8 *out,
		    size_t len)
{
	const size_t block_size = kr_get_block_size(key->generator);
	const size_t offset = position & (block_size - 1);
	u64 block_index = position >> kr_generators[key->generator].block_shift;

	if (offset && len) {
		size_t head_len = kr_min(len, block_size - offset);

		read_partial_block(key, block_index++, offset, out, head_len);
		out += head_len;
		len -= head_len;
	}
	kr_generate_blocks(key, block_index, out, len);
}
