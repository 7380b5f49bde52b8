// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Bulk output against reference implementations of streams, children and the
 * MLX layout, which compute one scalar block at a time.
 */
#include "support.h"

/* Longer than two iterations of the widest backend's main loop. */
#define SHORT_BYTES 2200
/* Longer than several FPU sections. */
#define LONG_BYTES 40001
#define MARGIN 64
#define CANARY 0xaa

/* The reference output, and the end of the buffer that the exports write to. */
struct buffers {
	u8 *expected, *output_end;
};

static void compute_reference_block(struct kunit *test,
				    const struct keyrand_key *key, u64 index,
				    u64 out[4])
{
	u64 seed = key->key[0], stream = key->stream;
	u32 id = key->generator;

	if (id == KEYRAND_PHILOX4X32) {
		u64 words[4] = { (u32)seed, seed >> 32 };
		u64 counter[4] = { (u32)index, index >> 32, (u32)stream,
				   stream >> 32 };

		compute_block_words(test, id, words, counter, out);
	} else if (id == KEYRAND_THREEFRY2X32) {
		u64 words[4] = { seed >> 32, (u32)seed };
		u64 counter[4] = { index >> 32, (u32)index };

		compute_block_words(test, id, words, counter, out);
	} else {
		u64 counter[4] = { index, 0, stream };

		compute_block_words(test, id, key->key, counter, out);
	}
}

static void compute_reference_stream(struct kunit *test,
				     const struct keyrand_key *key,
				     u64 position, u8 *out, size_t len)
{
	size_t size = get_word_bytes(key->generator);
	size_t block = get_block_bytes(key->generator);
	u64 words[4];

	for (size_t i = 0; i < len; i++, position++) {
		size_t byte = position & (block - 1);

		if (!i || !byte)
			compute_reference_block(
				test, key, position >> ilog2(block), words);
		out[i] = words[byte / size] >> 8 * (byte % size);
	}
}

/* Returns the key whose words are those of parent's block at index. */
static struct keyrand_key derive_reference_key(struct kunit *test,
					       const struct keyrand_key *parent,
					       u64 index)
{
	struct keyrand_key key = { .generator = parent->generator };
	u64 w[4];

	compute_reference_block(test, parent, index, w);
	switch (key.generator) {
	case KEYRAND_PHILOX4X32:
		key.key[0] = w[1] << 32 | w[0];
		key.stream = w[3] << 32 | w[2];
		break;
	case KEYRAND_THREEFRY2X32:
		key.key[0] = w[0] << 32 | w[1];
		break;
	case KEYRAND_PHILOX4X64:
		memcpy(key.key, w, 2 * sizeof(*w));
		key.stream = w[2];
		break;
	default:
		memcpy(key.key, w, sizeof(w));
	}
	return key;
}

/* Writes whole words, so up to three bytes more than len. */
static void compute_reference_mlx_bits(struct kunit *test,
				       const struct keyrand_key *key,
				       __le32 *out, size_t len)
{
	size_t words = DIV_ROUND_UP(len, 4), half = DIV_ROUND_UP(words, 2);
	u64 pair[4];

	for (size_t j = 0; j < half; j++) {
		size_t partner = j + half < words ? j + half : 0;

		compute_reference_block(test, key, (u64)j << 32 | partner,
					pair);
		out[j] = cpu_to_le32(pair[0]);
		if (partner)
			out[partner] = cpu_to_le32(pair[1]);
	}
}

/* Returns len bytes between canaries, padding bytes before the guard page. */
static void *prepare_output(struct kunit *test, size_t len, size_t padding)
{
	struct buffers *buffers = test->priv;
	u8 *out = buffers->output_end - padding - len;

	memset(out - MARGIN, CANARY, MARGIN + len + padding);
	return out;
}

static bool is_output_correct(struct kunit *test, const void *out,
			      const void *expected, size_t len)
{
	struct buffers *buffers = test->priv;
	const u8 *after = out + len;

	return !memcmp(out, expected, len) &&
	       !memchr_inv(out - MARGIN, CANARY, MARGIN) &&
	       !memchr_inv(after, CANARY, buffers->output_end - after);
}

static void check_read(struct kunit *test, const struct keyrand_key *key,
		       u64 position, const u8 *expected, size_t len,
		       size_t padding)
{
	u8 *out = prepare_output(test, len, padding);

	ASSERT_ZERO(test, keyrand_key_read(key, position, out, len));
	KUNIT_ASSERT_TRUE_MSG(test, is_output_correct(test, out, expected, len),
			      "generator %u, %zu bytes at %#llx, padding %zu",
			      key->generator, len, position, padding);
}

static void every_short_length(struct kunit *test)
{
	u8 *expected = ((struct buffers *)test->priv)->expected;

	for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
		struct keyrand_key key = get_test_key(id);

		compute_reference_stream(test, &key, 0, expected, SHORT_BYTES);
		for (size_t len = 0; len <= SHORT_BYTES; len++)
			check_read(test, &key, 0, expected, len, 0);
	}
}

static void every_alignment(struct kunit *test)
{
	u8 *expected = ((struct buffers *)test->priv)->expected;

	for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
		struct keyrand_key key = get_test_key(id);

		compute_reference_stream(test, &key, 0, expected, SHORT_BYTES);
		for (size_t skip = 0; skip <= get_block_bytes(id); skip++)
			for (size_t padding = 0; padding < 64; padding++)
				check_read(test, &key, skip, expected + skip,
					   600, padding);
	}
}

/* Reads that cross boundary in every vector lane, and at odd byte offsets. */
static void check_boundary(struct kunit *test, u32 generator, u64 boundary)
{
	size_t after = min(KEYRAND_STREAM_BYTES - boundary, 700ULL);
	u8 *expected = ((struct buffers *)test->priv)->expected;
	struct keyrand_key key = get_test_key(generator);

	compute_reference_stream(test, &key, boundary - SHORT_BYTES, expected,
				 SHORT_BYTES + after);
	for (size_t before = 0; before <= SHORT_BYTES; before += 7)
		check_read(test, &key, boundary - before,
			   expected + SHORT_BYTES - before, before + after, 0);
}

static void counter_carries(struct kunit *test)
{
	for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
		check_boundary(test, id, BIT_ULL(32));
		check_boundary(test, id, BIT_ULL(31) * get_block_bytes(id));
		check_boundary(test, id, BIT_ULL(32) * get_block_bytes(id));
		check_boundary(test, id, BIT_ULL(56) * get_block_bytes(id));
		check_boundary(test, id, KEYRAND_STREAM_BYTES);
	}
}

static void long_read_across_a_carry(struct kunit *test)
{
	u8 *expected = ((struct buffers *)test->priv)->expected;

	for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
		u64 position =
			BIT_ULL(32) * get_block_bytes(id) - LONG_BYTES / 2;
		struct keyrand_key key = get_test_key(id);

		compute_reference_stream(test, &key, position, expected,
					 LONG_BYTES);
		check_read(test, &key, position, expected, LONG_BYTES, 0);
	}
}

static void splits(struct kunit *test)
{
	struct keyrand_key *expected =
		(void *)((struct buffers *)test->priv)->expected;
	const size_t max_count = LONG_BYTES / sizeof(*expected);

	for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
		struct keyrand_key key = get_test_key(id);
		struct keyrand_key derivation_key =
			derive_reference_key(test, &key, U64_MAX);

		for (size_t i = 0; i < max_count; i++)
			expected[i] =
				derive_reference_key(test, &derivation_key, i);
		for (size_t n = 0; n <= max_count; n += n < 70 ? 1 : 61) {
			struct keyrand_key *out =
				prepare_output(test, n * sizeof(key), 0);

			/* The parent may overlap the output array. */
			if (n)
				out[n / 2] = key;
			ASSERT_ZERO(test,
				    keyrand_key_split(n ? &out[n / 2] : &key,
						      out, n));
			KUNIT_ASSERT_TRUE_MSG(
				test,
				is_output_correct(test, out, expected,
						  n * sizeof(key)),
				"generator %u, %zu children", id, n);
		}
	}
}

static void mlx_arrays(struct kunit *test)
{
	struct keyrand_key key = get_test_key(KEYRAND_THREEFRY2X32);
	__le32 *expected = (void *)((struct buffers *)test->priv)->expected;

	for (size_t len = 0; len < LONG_BYTES; len += len < 700 ? 1 : 4099) {
		compute_reference_mlx_bits(test, &key, expected, len);
		for (size_t padding = 0; padding < 2; padding++) {
			u8 *out = prepare_output(test, len, padding);

			ASSERT_ZERO(test, keyrand_mlx_bits(&key, out, len));
			KUNIT_ASSERT_TRUE_MSG(
				test,
				is_output_correct(test, out, expected, len),
				"%zu bytes, padding %zu", len, padding);
		}
	}
}

static int allocate_buffers(struct kunit *test)
{
	const size_t size = ALIGN(LONG_BYTES, 8) + 2 * MARGIN;
	struct buffers *buffers = alloc_guarded(test, sizeof(*buffers));

	buffers->expected = alloc_guarded(test, size);
	buffers->output_end = alloc_guarded(test, size) + size;
	test->priv = buffers;
	return 0;
}

static struct kunit_case cases[] = {
	KUNIT_CASE(every_short_length),
	KUNIT_CASE(every_alignment),
	KUNIT_CASE(counter_carries),
	KUNIT_CASE(long_read_across_a_carry),
	KUNIT_CASE(splits),
	KUNIT_CASE(mlx_arrays),
	{},
};

static struct kunit_suite bulk_suite = {
	.name = "keyrand_bulk",
	.init = allocate_buffers,
	.test_cases = cases,
};

kunit_test_suite(bulk_suite);
