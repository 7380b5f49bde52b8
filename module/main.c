// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * keyrand: reproducible random streams. Not for cryptography.
 *
 * A key selects a deterministic stream of 2^62 bytes, and a counter-based
 * generator computes any part of it in constant time. core/ does that
 * computation, driver/ provides the streams to user space as /dev/keyrand, and
 * api/ exports them to other kernel code.
 */
#include <linux/miscdevice.h>
#include <linux/module.h>

#include <keyrand/core.h>

#include "backend.h"
#include "driver/driver.h"

static struct miscdevice keyrand_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "keyrand",
	.fops = &kr_fops,
	.mode = 0666,
};

static int __init keyrand_init(void)
{
	int err = kr_backend_init();

	if (err)
		return err;
	err = kr_nodes_init(&kr_fops);
	if (err)
		return err;
	err = misc_register(&keyrand_device);
	if (err)
		kr_nodes_exit();
	return err;
}

static void __exit keyrand_exit(void)
{
	misc_deregister(&keyrand_device);
	kr_nodes_exit();
}

module_init(keyrand_init);
module_exit(keyrand_exit);

MODULE_DESCRIPTION("Reproducible random streams (Philox and Threefry)");
MODULE_LICENSE("Dual MIT/GPL");
MODULE_VERSION(KEYRAND_VERSION);
