// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The vectors of blocks, streams, children and transforms. */
#include <stdlib.h>
#include <string.h>

#include "known_answers.h"

static size_t word_size(uint32_t generator)
{
	return generator >= KEYRAND_PHILOX4X64 ? 8 : 4;
}

static bool block(uint32_t generator, const uint64_t key[4],
		  const uint64_t counter[4], void *out)
{
	uint64_t key_words[4], counter_words[4];

	for (size_t i = 0; i < 4; i++) {
		element_set(key_words, i, word_size(generator), key[i]);
		element_set(counter_words, i, word_size(generator), counter[i]);
	}
	return !keyrand_block(generator, key_words, counter_words, out);
}

static enum verdict bare_block(const struct vector *v, void *out, size_t n)
{
	uint64_t key[4] = {}, counter[4] = {};
	uint32_t generator;

	if (keyrand_generator_parse(&generator, v->op + strlen("block.")))
		return UNKNOWN;
	vector_list(v, "key", key, 4);
	n = vector_list(v, "ctr", counter, 4);
	return block(generator, key, counter, out) &&
	       vector_matches(v, out, n, word_size(generator));
}

static void increment(uint32_t generator, uint64_t counter[4])
{
	for (size_t i = 0; i < 4; i++) {
		counter[i]++;
		if (word_size(generator) == 4)
			counter[i] &= UINT32_MAX;
		if (counter[i])
			break;
	}
}

/* Words skip to skip + n - 1 of the blocks from counter on. */
static bool blocks_match(const struct vector *v, uint32_t generator,
			 const uint64_t key[4], uint64_t counter[4],
			 size_t skip, char *out, size_t n)
{
	size_t size = word_size(generator);

	for (size_t i = 0; i < skip + n; i += 4) {
		if (!block(generator, key, counter, out + i * size))
			return false;
		increment(generator, counter);
	}
	return vector_matches(v, out + skip * size, n, size);
}

/* Draws from a cursor, by a fill and then one by one. */
static bool draws_match(const struct vector *v, const struct transform *t,
			struct keyrand_cursor start, void *out, size_t n)
{
	bool is_permutation = !strcmp(t->name, "permutation");
	bool is_index = is_permutation || !strcmp(t->name, "categorical");
	bool is_near = !strcmp(t->name, "boxmuller_f32");
	size_t draws = is_permutation ? 1 : n;

	for (int singly = 0; singly < 2; singly++) {
		struct keyrand_rng rng = {};
		struct keyrand_cursor end;

		memset(out, 0xaa, n * t->size);
		if (keyrand_rng_restore(&rng, &start))
			return false;
		keyrand_rng_keep_going(&rng);
		if (singly)
			transform_draw(t, &rng, out, 0, draws);
		else if (transform_fill(t, &rng, out, 0, draws))
			return false;
		if (keyrand_rng_freeze(&rng, &end) ||
		    (vector_has(v, "end") &&
		     end.position != 4 * vector_number(v, "end")))
			return false;
		for (size_t i = 0; is_index && i < n; i++)
			element_set(out, i, 4, element_get(out, i, 8));
		if (is_near ?
			    !vector_nearly_matches(v, out, n, 4) :
			    !vector_matches(v, out, n, is_index ? 4 : t->size))
			return false;
	}
	return true;
}

static enum verdict stream_read(const struct vector *v, void *out, size_t n)
{
	struct keyrand_key key = vector_key(v);
	uint64_t position = vector_number(v, "pos");
	char *drawn = (char *)out + n;
	struct keyrand_rng rng;

	return !keyrand_key_read(&key, position, out, n) &&
	       vector_matches(v, out, n, 1) && !keyrand_rng_init(&rng, &key) &&
	       !keyrand_rng_seek(&rng, position) &&
	       !keyrand_bytes(&rng, drawn, n) && vector_matches(v, drawn, n, 1);
}

static bool key_matches(const struct vector *v, const struct keyrand_key *key)
{
	uint64_t words[] = { key->key[0], key->key[1], key->key[2], key->key[3],
			     key->stream };

	return key->generator == vector_number(v, "generator") &&
	       !key->reserved && vector_matches(v, words, 5, 8);
}

static enum verdict child(const struct vector *v, void *out, size_t)
{
	static struct keyrand_key children[1024];
	struct keyrand_key key = vector_key(v);
	uint64_t index = vector_number(v, "index");
	struct keyrand_cursor cursor;
	struct keyrand_rng rng;

	if (index < ARRAY_SIZE(children) &&
	    (keyrand_key_split(&key, children, index + 1) ||
	     !key_matches(v, &children[index])))
		return WRONG;
	return !keyrand_key_child(&key, index, out) && key_matches(v, out) &&
	       !keyrand_rng_init_child(&rng, &key, index) &&
	       !keyrand_rng_freeze(&rng, &cursor) &&
	       key_matches(v, &cursor.key);
}

static struct keyrand_cursor philox_cursor(const struct vector *v)
{
	return (struct keyrand_cursor){
		.key.generator = KEYRAND_PHILOX4X32,
		.key.key[0] = vector_number(v, "seed"),
		.key.stream = vector_number(v, "stream"),
		.position = 4 * vector_number(v, "pos"),
	};
}

static bool philox_blocks_match(const struct vector *v, uint64_t b, size_t skip,
				void *out, size_t n)
{
	uint64_t seed = vector_number(v, "seed");
	uint64_t stream = vector_number(v, "stream");
	uint64_t key[4] = { (uint32_t)seed, seed >> 32 };
	uint64_t counter[4] = { (uint32_t)b, b >> 32, (uint32_t)stream,
				stream >> 32 };

	return blocks_match(v, KEYRAND_PHILOX4X32, key, counter, skip, out, n);
}

static enum verdict words(const struct vector *v, void *out, size_t n)
{
	uint64_t first = vector_number(v, "pos");

	if (first <= KEYRAND_STREAM_BYTES / 4 - n &&
	    !draws_match(v, transform_named("u32"), philox_cursor(v), out, n))
		return WRONG;
	return philox_blocks_match(v, first / 4, first % 4, out, n);
}

static enum verdict carry(const struct vector *v, void *out, size_t n)
{
	return philox_blocks_match(v, vector_number(v, "block"), 0, out, n);
}

static enum verdict numpy_philox(const struct vector *v, void *out, size_t n)
{
	struct keyrand_cursor start = { .key.generator = KEYRAND_PHILOX4X64 };
	uint64_t key[4] = {}, counter[4] = {};
	const char *type = vector_says(v, "type", "f32") ? "f32" : "f64";

	vector_list(v, "key", key, 2);
	vector_list(v, "ctr", counter, 4);
	increment(KEYRAND_PHILOX4X64, counter);
	if (!strcmp(v->op, "numpy.raw"))
		return blocks_match(v, KEYRAND_PHILOX4X64, key, counter, 0, out,
				    n);

	if (!vector_says(v, "type", type) || counter[1] || counter[3] ||
	    counter[0] > KEYRAND_STREAM_BYTES / 32)
		return UNKNOWN;
	memcpy(start.key.key, key, sizeof(key));
	start.key.stream = counter[2];
	start.position = 32 * counter[0];
	return draws_match(v, transform_named(type), start, out, n);
}

static enum verdict jax_bits(const struct vector *v, void *out, size_t n)
{
	if (!vector_says(v, "impl", "threefry2x32") ||
	    vector_number(v, "width") != 8)
		return UNKNOWN;
	return draws_match(v, transform_named("u64"),
			   (struct keyrand_cursor){ .key = vector_key(v) }, out,
			   n);
}

static const struct transform *transform_of(const char *op)
{
	static const char *const names[][2] = {
		{ "rml.u64", "u64" },
		{ "rml.float", "f32" },
		{ "rml.double", "f64" },
		{ "rml.uniform_int", "below" },
		{ "rml.uniform", "uniform_f32" },
		{ "rml.normal", "boxmuller_f32" },
		{ "rml.bernoulli", "bernoulli_f32" },
		{ "rml.permutation", "permutation" },
		{ "rml.categorical", "categorical" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (!strcmp(op, names[i][0]))
			return transform_named(names[i][1]);
	return NULL;
}

static enum verdict draws(const struct vector *v, void *out, size_t n)
{
	const struct transform *known = transform_of(v->op);
	float weights[VECTOR_LINE_MAX];
	struct transform t;

	if (!known)
		return UNKNOWN;
	t = *known;
	t.p = (struct parameters){ .a = 0, .b = 1, .count = n };
	if (!strcmp(t.name, "permutation"))
		t.size = 8;
	if (vector_has(v, "bound"))
		t.p.count = vector_number(v, "bound");
	if (vector_has(v, "p"))
		t.p.a = vector_float(v, "p");
	if (vector_has(v, "lo")) {
		t.p.a = vector_float(v, "lo");
		t.p.b = vector_float(v, "hi");
	}
	if (vector_has(v, "probs")) {
		size_t count = vector_floats(v, "probs", weights);

		t.p.row = keyrand_weights_f32(weights, count);
	}
	return draws_match(v, &t, philox_cursor(v), out, n);
}

const struct operation stream_operations[] = {
	{ "block.*", bare_block },
	{ "keyrand.read", stream_read },
	{ "keyrand.child", child },
	{ "stream.words", words },
	{ "stream.carry", carry },
	{ "numpy.raw", numpy_philox },
	{ "numpy.random", numpy_philox },
	{ "jax.bits", jax_bits },
	{ "rml.*", draws },
	{ NULL, NULL },
};
