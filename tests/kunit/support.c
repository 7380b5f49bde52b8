// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/vmalloc.h>

#include "support.h"

bool vector_backend;
module_param(vector_backend, bool, 0);
MODULE_PARM_DESC(vector_backend, "keyrand's backend is not scalar");

KUNIT_DEFINE_ACTION_WRAPPER(vfree_action, vfree, const void *);

void *alloc_guarded(struct kunit *test, size_t len)
{
	size_t size = PAGE_ALIGN(len + 1);
	u8 *pages = vzalloc(size);

	KUNIT_ASSERT_NOT_NULL(test, pages);
	ASSERT_ZERO(test, kunit_add_action_or_reset(test, vfree_action, pages));
	return pages + size - len;
}

struct keyrand_key get_test_key(u32 generator)
{
	static const u64 words[] = { 0xfedcba9876543210, 0xf0e1d2c3b4a59687,
				     0x0123456789abcdef, 0xffffffff00000001 };
	struct keyrand_key key = { .generator = generator };

	memcpy(key.key, words,
	       generators[generator].key_words * sizeof(*words));
	if (generators[generator].has_stream)
		key.stream = 0x8899aabbccddeeff;
	return key;
}

struct keyrand_key make_mlx_key(u32 high, u32 low)
{
	return (struct keyrand_key){
		.generator = KEYRAND_THREEFRY2X32,
		.key = { (u64)high << 32 | low },
	};
}

void compute_block_words(struct kunit *test, u32 generator, const u64 key[4],
			 const u64 counter[4], u64 out[4])
{
	u32 key32[4], counter32[4], out32[4] = {};

	if (get_word_bytes(generator) == 8) {
		ASSERT_ZERO(test, keyrand_block(generator, key, counter, out));
		return;
	}
	for (int i = 0; i < 4; i++) {
		key32[i] = key[i];
		counter32[i] = counter[i];
	}
	ASSERT_ZERO(test, keyrand_block(generator, key32, counter32, out32));
	for (int i = 0; i < 4; i++)
		out[i] = out32[i];
}

u64 get_position(struct kunit *test, const struct keyrand_rng *rng)
{
	struct keyrand_cursor cursor;

	ASSERT_ZERO(test, keyrand_rng_freeze(rng, &cursor));
	return cursor.position;
}

MODULE_DESCRIPTION("Tests of keyrand's exports that every backend must pass");
MODULE_LICENSE("Dual MIT/GPL");
