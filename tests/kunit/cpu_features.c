// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Makes User Mode Linux report a CPU with AVX-512, so that any host can test
 * which backend keyrand.ko chooses. The CPU may lack the instructions, so
 * the device must not be read afterwards.
 */
#include <linux/module.h>
#include <asm/cpufeature.h>

static bool prefer_ymm;
module_param(prefer_ymm, bool, 0);
MODULE_PARM_DESC(prefer_ymm, "the value of X86_FEATURE_PREFER_YMM");

static int __init set_features(void)
{
	unsigned long *features = (unsigned long *)boot_cpu_data.x86_capability;

	set_bit(X86_FEATURE_AVX, features);
	set_bit(X86_FEATURE_AVX2, features);
	set_bit(X86_FEATURE_AVX512F, features);
	assign_bit(X86_FEATURE_PREFER_YMM, features, prefer_ymm);
	return 0;
}

static void __exit exit_without_restoring(void)
{
}

module_init(set_features);
module_exit(exit_without_restoring);

MODULE_DESCRIPTION("Simulated CPU features for keyrand's tests");
MODULE_LICENSE("Dual MIT/GPL");
