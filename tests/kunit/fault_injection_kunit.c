// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Injects the requested fault, to test that the guest runner detects it. */
#include <kunit/test.h>
#include <linux/module.h>
#include <linux/slab.h>

static char *fault = "";
module_param(fault, charp, 0);
MODULE_PARM_DESC(fault, "overrun, leak, warning or failure");

static void inject_fault(struct kunit *test)
{
	/* A stale pointer can hide a leak from kmemleak, so leak 16 objects. */
	for (int i = 0; i < 16; i++) {
		u8 *memory = kmalloc(100, GFP_KERNEL);

		KUNIT_ASSERT_NOT_NULL(test, memory);
		OPTIMIZER_HIDE_VAR(memory);
		if (!strcmp(fault, "overrun"))
			WRITE_ONCE(memory[100], 1);
		if (strcmp(fault, "leak"))
			kfree(memory);
	}
	WARN_ON(!strcmp(fault, "warning"));
	KUNIT_EXPECT_STRNEQ(test, fault, "failure");
}

static struct kunit_case cases[] = {
	KUNIT_CASE(inject_fault),
	{},
};

static struct kunit_suite fault_injection_suite = {
	.name = "keyrand_fault_injection",
	.test_cases = cases,
};

kunit_test_suite(fault_injection_suite);

MODULE_DESCRIPTION("Injected faults for the tests of keyrand's guest runner");
MODULE_LICENSE("Dual MIT/GPL");
