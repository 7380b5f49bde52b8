// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Known-answer tests from tests/vectors. Vectors whose counters lie outside a
 * stream are omitted, because the device cannot reach them.
 */
#include <endian.h>

#include "../library/vector.h"
#include "device.h"

#define VECTOR_DIRECTORY "tests/vectors"

struct vector_filter {
	const char *prefix;
	/* Returns false for a vector that the device cannot reach. */
	bool (*check)(const struct vector *v);
	unsigned int checked_count;
};

static void check_if_selected(const struct vector *v, void *context)
{
	struct vector_filter *filter = context;

	if (!strncmp(v->op, filter->prefix, strlen(filter->prefix)))
		filter->checked_count += filter->check(v);
	unmap_all();
}

/*
 * Checks the vectors whose operation starts with prefix. expected_count detects
 * a filter that selects too few.
 */
static void check_vectors(const char *prefix,
			  bool (*check)(const struct vector *),
			  unsigned int expected_count)
{
	struct vector_filter filter = { prefix, check, 0 };

	run_vector_cases(VECTOR_DIRECTORY, check_if_selected, &filter);
	assert_int_equal(filter.checked_count, expected_count);
}

/* Converts buf to n elements in host byte order, and compares them with v. */
static void assert_matches_vector(const struct vector *v, uint8_t *buf,
				  size_t n, size_t size)
{
	for (size_t i = 0; i < n && BYTE_ORDER == BIG_ENDIAN; i++) {
		uint64_t word = 0;

		memcpy(&word, buf + i * size, size);
		set_element(buf, i, size, le64toh(word));
	}
	if (!vector_matches(v, buf, n, size))
		fail_msg("%s:%u: the output differs from the vector", v->file,
			 v->line);
}

/* Compares elements first to first + n - 1 of a stream, by read and pread. */
static bool check_range(const struct vector *v, const struct keyrand_key *key,
			uint64_t first, size_t n, size_t size)
{
	size_t len = n * size;
	uint8_t *buf, *pread_buf;
	int fd;

	if (first > KEYRAND_STREAM_BYTES / size - n)
		return false;
	buf = alloc_guarded(len);
	pread_buf = alloc_guarded(len);
	fd = open_at(key, first * size);
	assert_returns(read(fd, buf, len), len);
	assert_returns(pread(fd, pread_buf, len, first * size), len);
	assert_cursor(fd, key, first * size + len);
	assert_ok(close(fd));
	assert_true(memcmp(buf, pread_buf, len) == 0);

	/* JAX's 64-bit values have the first word as their high half. */
	if (!strcmp(v->op, "jax.bits"))
		for (uint64_t *word = (void *)buf; word < (uint64_t *)buf + n;
		     word++)
			*word = *word << 32 | *word >> 32;
	assert_matches_vector(v, buf, n, size);
	return true;
}

/* Compares n words, starting skipped_blocks after the vector's counter. */
static bool check_counter(const struct vector *v, uint32_t id, size_t n,
			  unsigned int skipped_blocks)
{
	const struct model_generator *g = &model_generators[id];
	struct keyrand_key key = { .generator = id };
	uint64_t k[4] = {}, c[4] = {}, block;

	vector_get_list(v, "key", k, 4);
	vector_get_list(v, "ctr", c, 4);
	if (id == KEYRAND_PHILOX4X32) {
		key.key[0] = k[1] << 32 | k[0];
		key.stream = c[3] << 32 | c[2];
		block = c[1] << 32 | c[0];
	} else if (id == KEYRAND_THREEFRY2X32) {
		key.key[0] = k[0] << 32 | k[1];
		block = c[0] << 32 | c[1];
	} else {
		memcpy(key.key, k, sizeof(k));
		key.stream = c[2];
		block = c[1] || c[3] ? UINT64_MAX : c[0];
	}
	if (block >= KEYRAND_STREAM_BYTES / g->block_bytes)
		return false;
	return check_range(v, &key,
			   (block + skipped_blocks) * g->block_bytes /
				   g->word_bytes,
			   n, g->word_bytes);
}

static bool check_block(const struct vector *v)
{
	for (uint32_t id = 1; id <= generator_count; id++) {
		const struct model_generator *g = &model_generators[id];

		if (!strcmp(v->op + strlen("block."), g->name))
			return check_counter(v, id,
					     g->block_bytes / g->word_bytes, 0);
	}
	return false;
}

static bool check_numpy(const struct vector *v)
{
	return check_counter(v, KEYRAND_PHILOX4X64, vector_get_number(v, "n"),
			     1);
}

static bool check_curand(const struct vector *v)
{
	struct keyrand_key key = {
		.generator = KEYRAND_PHILOX4X32,
		.stream = vector_get_number(v, "stream"),
		.key = { vector_get_number(v, "seed") },
	};

	return check_range(v, &key, vector_get_number(v, "pos"),
			   vector_get_number(v, "n"), 4);
}

static bool check_jax(const struct vector *v)
{
	struct keyrand_key key = vector_get_key(v);

	return check_range(v, &key, 0, vector_get_number(v, "n"), 8);
}

static bool check_read(const struct vector *v)
{
	struct keyrand_key key = vector_get_key(v);

	return check_range(v, &key, vector_get_number(v, "pos"),
			   vector_get_number(v, "n"), 1);
}

static bool check_child(const struct vector *v)
{
	struct keyrand_key key = vector_get_key(v), child;
	int fd = open_at(&key, 0);
	uint64_t words[5];

	assert_ok(ioctl_split(fd, vector_get_number(v, "index"), 1, &child));
	assert_ok(close(fd));
	assert_int_equal(child.generator, key.generator);
	memcpy(words, child.key, sizeof(child.key));
	words[4] = child.stream;
	assert_true(vector_matches(v, words, 5, 8));
	return true;
}

static bool check_mlx_array(const struct vector *v, size_t n, size_t size)
{
	struct keyrand_key key = vector_get_key(v);
	uint8_t *buf = alloc_guarded(n * size);
	int fd = open_at(&key, 0);

	assert_ok(ioctl_mlx_bits(fd, buf, n * size));
	assert_ok(close(fd));
	assert_matches_vector(v, buf, n, size);
	return true;
}

static bool check_mlx_bits(const struct vector *v)
{
	return check_mlx_array(v, vector_get_number(v, "n"),
			       vector_get_number(v, "width"));
}

static bool check_mlx_split(const struct vector *v)
{
	return check_mlx_array(v, 2 * vector_get_number(v, "n"), 4);
}

TEST(random123_blocks)
{
	check_vectors("block.", check_block, 24);
}

TEST(curand_words)
{
	check_vectors("stream.words", check_curand, 69);
}

TEST(numpy_words)
{
	check_vectors("numpy.raw", check_numpy, 7);
}

TEST(jax_bits)
{
	check_vectors("jax.bits", check_jax, 7);
}

TEST(streams)
{
	check_vectors("keyrand.read", check_read, 72);
}

TEST(children)
{
	check_vectors("keyrand.child", check_child, 60);
}

TEST(mlx_arrays)
{
	check_vectors("mlx.bits", check_mlx_bits, 95);
	check_vectors("mlx.split", check_mlx_split, 18);
}

int run_known_answers(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(random123_blocks), CASE(curand_words), CASE(numpy_words),
		CASE(jax_bits),		CASE(streams),	    CASE(children),
		CASE(mlx_arrays),
	};

	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
