// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * In-kernel benchmarks. Writing "SOURCE BYTES CALLS" to the parameter "run"
 * makes those calls, and the writer times them. SOURCE is "prandom", a
 * generator id or a path. Reading a path from the kernel excludes the system
 * call, which is very slow in User Mode Linux.
 */
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/prandom.h>
#include <linux/sizes.h>

#include <keyrand.h>

static u8 buffer[SZ_1M] __aligned(64);

static int read_file(const char *path, size_t len, unsigned long call_count)
{
	struct file *file = filp_open(path, O_RDONLY, 0);
	loff_t position = 0;
	ssize_t ret = 0;

	if (IS_ERR(file))
		return PTR_ERR(file);
	while (call_count-- && ret >= 0)
		ret = kernel_read(file, buffer, len, &position);
	filp_close(file, NULL);
	return ret < 0 ? ret : 0;
}

static int run_benchmark(const char *text, const struct kernel_param *param)
{
	struct keyrand_key key;
	unsigned long call_count;
	char source[32];
	u32 generator;
	size_t len;
	int err;

	if (sscanf(text, "%31s %zu %lu", source, &len, &call_count) != 3 ||
	    len > sizeof(buffer))
		return -EINVAL;
	if (source[0] == '/')
		return read_file(source, len, call_count);

	if (!strcmp(source, "prandom")) {
		struct rnd_state state;

		prandom_seed_state(&state, 42);
		while (call_count--)
			prandom_bytes_state(&state, buffer, len);
		return 0;
	}

	err = kstrtou32(source, 10, &generator);
	if (err)
		return err;
	err = keyrand_key_init(&key, generator, 42, 0);
	while (call_count-- && !err)
		err = keyrand_key_read(&key, (u64)call_count * len, buffer,
				       len);
	return err;
}

static const struct kernel_param_ops run_ops = { .set = run_benchmark };
module_param_cb(run, &run_ops, NULL, 0200);

MODULE_DESCRIPTION("Benchmarks of keyrand's exports");
MODULE_LICENSE("Dual MIT/GPL");
