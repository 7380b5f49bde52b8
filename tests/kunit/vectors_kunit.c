// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Known-answer tests of the exports, from tests/vectors. */
#include <linux/crc32.h>
#include <linux/unaligned.h>

#include "support.h"

struct vector {
	const char *location, *op;
	u64 generator, key[4], ctr[4], seed, stream, pos, end, block, index;
	u64 bound, width, n;
	/* The expected output: len elements of size bytes, or their CRC. */
	u64 len, size, crc;
	const u64 *elements;
};

static const struct vector vectors[] = {
#include "vectors.inc"
};

/* Holds the longest output, which is a million MLX keys. */
#define OUT_BYTES (9 << 20)

/* The exports' output for one vector, as little-endian elements. */
struct output {
	struct kunit *test;
	const struct vector *vector;
	size_t len;
	u8 *bytes;
};

static void *reserve_bytes(struct output *output, size_t len)
{
	KUNIT_ASSERT_LE(output->test, output->len + len,
			OUT_BYTES - sizeof(u64));
	output->len += len;
	return output->bytes + output->len - len;
}

static void append_element(struct output *output, u64 element, size_t size)
{
	put_unaligned_le64(element, reserve_bytes(output, size));
}

/* Compares output with its vector, and empties it for the next computation. */
static void check_output(struct output *output)
{
	const struct vector *v = output->vector;
	bool matches = output->len == v->len * v->size;

	if (matches && !v->elements)
		matches = (u32)~crc32_le(~0, output->bytes, output->len) ==
			  v->crc;
	for (size_t i = 0; matches && v->elements && i < v->len; i++) {
		__le64 element = cpu_to_le64(v->elements[i]);

		matches =
			!memcmp(output->bytes + i * v->size, &element, v->size);
	}
	KUNIT_EXPECT_TRUE_MSG(output->test, matches,
			      "the output differs from the vector at %s",
			      v->location);
	output->len = 0;
}

static void check_vectors(struct kunit *test, const char *op,
			  void (*compute)(struct output *,
					  const struct vector *))
{
	struct output output = { .test = test, .bytes = test->priv };
	int count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(vectors); i++) {
		if (strcmp(vectors[i].op, op))
			continue;
		output.vector = &vectors[i];
		compute(&output, output.vector);
		check_output(&output);
		count++;
	}
	KUNIT_EXPECT_GT_MSG(test, count, 0, "no vector for %s", op);
	kunit_info(test, "%d vectors of %s\n", count, op);
}

/*
 * Appends n words, starting skip words after the block whose counter is first.
 */
static void append_blocks(struct output *output, u32 generator,
			  const u64 key[4], const u64 first[4], size_t skip,
			  size_t n)
{
	size_t size = get_word_bytes(generator);
	size_t words = get_block_bytes(generator) / size;
	u64 counter[4], out[4];

	memcpy(counter, first, sizeof(counter));
	for (size_t i = 0; i < skip + n; i++) {
		if (i % words == 0) {
			compute_block_words(output->test, generator, key,
					    counter, out);
			for (size_t w = 0; w < words; w++)
				if (++counter[w] & GENMASK_ULL(8 * size - 1, 0))
					break;
		}
		if (i >= skip)
			append_element(output, out[i % words], size);
	}
}

static void compute_block(struct output *output, const struct vector *v)
{
	for (u32 id = 1; id <= GENERATOR_COUNT; id++)
		if (!strcmp(v->op, generators[id].block_op))
			append_blocks(output, id, v->key, v->ctr, 0,
				      get_block_bytes(id) / get_word_bytes(id));
}

static void compute_numpy_raw(struct output *output, const struct vector *v)
{
	append_blocks(output, KEYRAND_PHILOX4X64, v->key, v->ctr, 4, v->n);
}

static void append_philox_words(struct output *output, u64 block_index,
				size_t skip)
{
	const struct vector *v = output->vector;
	u64 key[4] = { (u32)v->seed, v->seed >> 32 };
	u64 counter[4] = { (u32)block_index, block_index >> 32, (u32)v->stream,
			   v->stream >> 32 };

	append_blocks(output, KEYRAND_PHILOX4X32, key, counter, skip, v->n);
}

static void compute_stream_carry(struct output *output, const struct vector *v)
{
	append_philox_words(output, v->block, 0);
}

static struct keyrand_key init_philox_rng(struct output *output,
					  struct keyrand_rng *rng)
{
	const struct vector *v = output->vector;
	struct keyrand_key key;

	ASSERT_ZERO(output->test, keyrand_key_init(&key, KEYRAND_PHILOX4X32,
						   v->seed, v->stream));
	ASSERT_ZERO(output->test, v->stream ? keyrand_rng_init(rng, &key) :
					      keyrand_rng_seed(rng, v->seed));
	ASSERT_ZERO(output->test, keyrand_rng_seek(rng, 4 * v->pos));
	return key;
}

static void compute_stream_words(struct output *output, const struct vector *v)
{
	struct keyrand_key key;
	struct keyrand_rng rng;

	append_philox_words(output, v->pos / 4, v->pos % 4);
	if (v->pos > KEYRAND_STREAM_BYTES / 4 - v->n)
		return;
	check_output(output);

	key = init_philox_rng(output, &rng);
	for (size_t i = 0; i < v->n; i++)
		append_element(output, keyrand_u32(&rng), 4);
	check_output(output);
	ASSERT_ZERO(output->test,
		    keyrand_key_read(&key, 4 * v->pos,
				     reserve_bytes(output, 4 * v->n),
				     4 * v->n));
}

static struct keyrand_key make_vector_key(const struct vector *v)
{
	struct keyrand_key key = {
		.generator = v->generator,
		.stream = v->stream,
	};

	memcpy(key.key, v->key, sizeof(key.key));
	return key;
}

static void compute_read(struct output *output, const struct vector *v)
{
	struct keyrand_cursor cursor = { make_vector_key(v), v->pos };
	struct keyrand_rng rng = {};

	ASSERT_ZERO(output->test,
		    keyrand_key_read(&cursor.key, v->pos,
				     reserve_bytes(output, v->n), v->n));
	check_output(output);
	memset(output->bytes, 0, v->n);
	ASSERT_ZERO(output->test, keyrand_rng_restore(&rng, &cursor));
	ASSERT_ZERO(output->test,
		    keyrand_bytes(&rng, reserve_bytes(output, v->n), v->n));
}

static void append_key(struct output *output, const struct keyrand_key *key)
{
	KUNIT_EXPECT_EQ(output->test, key->generator,
			output->vector->generator);
	KUNIT_EXPECT_EQ(output->test, key->reserved, 0);
	for (int i = 0; i < 4; i++)
		append_element(output, key->key[i], 8);
	append_element(output, key->stream, 8);
}

static void compute_child(struct output *output, const struct vector *v)
{
	struct keyrand_key key = make_vector_key(v), children[2];
	struct keyrand_cursor cursor;
	struct keyrand_rng rng;

	if (v->index < 2) {
		ASSERT_ZERO(output->test, keyrand_key_split(&key, children, 2));
		append_key(output, &children[v->index]);
		check_output(output);

		children[0] = key;
		children[1] = key;
		ASSERT_ZERO(output->test,
			    keyrand_key_next(&children[0], &children[1]));
		append_key(output, &children[v->index]);
		check_output(output);
	}
	ASSERT_ZERO(output->test, keyrand_rng_init_child(&rng, &key, v->index));
	ASSERT_ZERO(output->test, keyrand_rng_freeze(&rng, &cursor));
	append_key(output, &cursor.key);
	check_output(output);

	ASSERT_ZERO(output->test, keyrand_key_child(&key, v->index, &key));
	append_key(output, &key);
}

static void compute_jax_bits(struct output *output, const struct vector *v)
{
	struct keyrand_key key = make_mlx_key(v->key[0], v->key[1]);
	struct keyrand_rng rng;

	ASSERT_ZERO(output->test, keyrand_rng_init(&rng, &key));
	for (size_t i = 0; i < v->n; i++)
		append_element(output, keyrand_u64(&rng), 8);
}

/* Calls keyrand_below() if the vector has a bound, or else keyrand_u64(). */
static void compute_integers(struct output *output, const struct vector *v)
{
	struct keyrand_rng rng;

	init_philox_rng(output, &rng);
	for (size_t i = 0; i < v->n; i++)
		append_element(output,
			       v->bound ? keyrand_below(&rng, v->bound) :
					  keyrand_u64(&rng),
			       8);
	KUNIT_EXPECT_EQ(output->test, get_position(output->test, &rng),
			4 * v->end);
}

static void compute_permutation(struct output *output, const struct vector *v)
{
	struct keyrand_rng rng;

	init_philox_rng(output, &rng);
	for (size_t i = 0; i < v->n; i++)
		append_element(output, i, 4);
	ASSERT_ZERO(output->test,
		    keyrand_shuffle(&rng, output->bytes, v->n, 4));
	KUNIT_EXPECT_EQ(output->test, get_position(output->test, &rng),
			4 * v->end);
}

static void append_mlx_key(struct output *output, const struct keyrand_key *key)
{
	append_element(output, rol64(key->key[0], 32), 8);
}

static void compute_mlx_key(struct output *output, const struct vector *v)
{
	struct keyrand_key key;

	ASSERT_ZERO(output->test,
		    keyrand_key_init(&key, KEYRAND_THREEFRY2X32, v->seed, 0));
	append_mlx_key(output, &key);
}

static void compute_mlx_bits(struct output *output, const struct vector *v)
{
	struct keyrand_key key = make_mlx_key(v->key[0], v->key[1]);
	size_t len = v->n * v->width;

	ASSERT_ZERO(output->test,
		    keyrand_mlx_bits(&key, reserve_bytes(output, len), len));
}

static void compute_mlx_split(struct output *output, const struct vector *v)
{
	struct keyrand_key key = make_mlx_key(v->key[0], v->key[1]);
	struct keyrand_key *keys =
		alloc_guarded(output->test, v->n * sizeof(key));

	ASSERT_ZERO(output->test, keyrand_mlx_split(&key, keys, v->n));
	for (size_t i = 0; i < v->n; i++)
		append_mlx_key(output, &keys[i]);
}

/*
 * MLX's key sequence repeats a two-way split. Here the output overlaps the key.
 */
static void compute_mlx_next_key(struct output *output, const struct vector *v)
{
	struct keyrand_key pair[2] = { make_mlx_key(v->seed >> 32, v->seed) };

	for (size_t i = 0; i < v->n; i++) {
		ASSERT_ZERO(output->test, keyrand_mlx_split(pair, pair, 2));
		append_mlx_key(output, &pair[1]);
	}
}

static void blocks(struct kunit *test)
{
	for (u32 id = 1; id <= GENERATOR_COUNT; id++)
		check_vectors(test, generators[id].block_op, compute_block);
	check_vectors(test, "numpy.raw", compute_numpy_raw);
	check_vectors(test, "stream.carry", compute_stream_carry);
}

static void streams(struct kunit *test)
{
	check_vectors(test, "keyrand.read", compute_read);
	check_vectors(test, "stream.words", compute_stream_words);
}

static void children(struct kunit *test)
{
	check_vectors(test, "keyrand.child", compute_child);
}

static void integer_draws(struct kunit *test)
{
	check_vectors(test, "jax.bits", compute_jax_bits);
	check_vectors(test, "rml.u64", compute_integers);
	check_vectors(test, "rml.uniform_int", compute_integers);
	check_vectors(test, "rml.permutation", compute_permutation);
}

static void mlx_layout(struct kunit *test)
{
	check_vectors(test, "mlx.key", compute_mlx_key);
	check_vectors(test, "mlx.bits", compute_mlx_bits);
	check_vectors(test, "mlx.split", compute_mlx_split);
	check_vectors(test, "mlx.next_key", compute_mlx_next_key);
}

static int allocate_output(struct kunit *test)
{
	test->priv = alloc_guarded(test, OUT_BYTES);
	return 0;
}

static struct kunit_case cases[] = {
	KUNIT_CASE(blocks),	   KUNIT_CASE(streams),	   KUNIT_CASE(children),
	KUNIT_CASE(integer_draws), KUNIT_CASE(mlx_layout), {},
};

static struct kunit_suite vectors_suite = {
	.name = "keyrand_vectors",
	.init = allocate_output,
	.test_cases = cases,
};

kunit_test_suite(vectors_suite);
