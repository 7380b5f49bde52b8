// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A module that uses keyrand. Its log depends only on the seed. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>
#include <keyrand.h>

static unsigned long long seed = 42;
module_param(seed, ullong, 0444);
MODULE_PARM_DESC(seed, "the seed (default: 42)");

/* Logs the bytes that /dev/keyrand and libkeyrand also produce for key. */
static int log_bytes(const struct keyrand_key *key)
{
	u8 bytes[16];
	int err = keyrand_key_read(key, 0, bytes, sizeof(bytes));

	if (!err)
		pr_info("bytes %16ph\n", bytes);
	return err;
}

/* Each job has a stream of its own, so jobs may run in any order. */
static int run_job(const struct keyrand_key *key, u64 job)
{
	struct keyrand_rng rng;
	char dice[11] = "";
	int err = keyrand_rng_init_child(&rng, key, job);

	if (err)
		return err;
	for (int i = 0; i < 10; i++)
		dice[i] = '1' + keyrand_below(&rng, 6);
	pr_info("job %llu rolls %s\n", job, dice);
	return 0;
}

static int __init example_init(void)
{
	struct keyrand_key key;
	int err = keyrand_key_init(&key, KEYRAND_PHILOX4X32, seed, 0);

	if (!err)
		err = log_bytes(&key);
	for (u64 job = 0; !err && job < 3; job++)
		err = run_job(&key, job);
	return err;
}
module_init(example_init);

/* An rng holds no resources to free. */
static void __exit example_exit(void)
{
}
module_exit(example_exit);

MODULE_DESCRIPTION("An example of keyrand's kernel interface");
MODULE_LICENSE("Dual MIT/GPL");
