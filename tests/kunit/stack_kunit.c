// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Measures the exports' stack depth by stack painting. */
#include "support.h"

#define STACK_LIMIT 1024
#define PAINTED_WORDS (2 * STACK_LIMIT / sizeof(long))
#define PAINT REPEAT_BYTE(0x5a)

/* No other function may be called between painting and scanning the stack. */
static noinline size_t measure_stack_depth(const struct call *call,
					   struct call_state *state)
{
	unsigned long *top = (unsigned long *)current_stack_pointer;
	unsigned long *word;

	for (word = top - PAINTED_WORDS; word < top; word++)
		WRITE_ONCE(*word, PAINT);
	call->run(state);
	for (word = top - PAINTED_WORDS; word < top; word++)
		if (READ_ONCE(*word) != PAINT)
			break;
	return (top - word) * sizeof(*word);
}

/*
 * An interrupt adds to the depth. Disabling interrupts would force the scalar
 * backend on arm64, so this returns the minimum of several attempts.
 */
static size_t measure_min_stack_depth(const struct call *call,
				      struct call_state *state, u32 generator)
{
	size_t min_depth = SIZE_MAX;

	for (int attempt = 0; attempt < 20; attempt++) {
		init_call_state(state, generator);
		min_depth = min(min_depth, measure_stack_depth(call, state));
	}
	return min_depth;
}

static void stack_depth_is_under_1_kib(struct kunit *test)
{
	struct call_state *state = alloc_guarded(test, sizeof(*state));
	const char *deepest_call = NULL;
	size_t max_depth = 0;

	for (const struct call *call = calls; call->name; call++) {
		for (u32 id = 1; id <= GENERATOR_COUNT; id++) {
			size_t bytes = measure_min_stack_depth(call, state, id);

			KUNIT_EXPECT_LT_MSG(test, bytes, STACK_LIMIT,
					    "%s, generator %u", call->name, id);
			if (bytes > max_depth) {
				max_depth = bytes;
				deepest_call = call->name;
			}
		}
	}
	KUNIT_ASSERT_GT(test, max_depth, 0);
	kunit_info(test, "the deepest call is %s, with %zu bytes\n",
		   deepest_call, max_depth);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(stack_depth_is_under_1_kib),
	{},
};

static struct kunit_suite stack_suite = {
	.name = "keyrand_stack",
	.test_cases = cases,
};

kunit_test_suite(stack_suite);
