// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A node is a device /dev/keyrand-NAME with a fixed key. An open file copies
 * the key and holds no reference to its node, so it stays usable after a
 * removal.
 *
 * Nodes have their own major number, and minors are allocated cyclically, so
 * that opening a stale device file fails. A freed misc minor would soon belong
 * to another driver. No state survives an unload, so the first minor is random.
 */
#include <linux/device.h>
#include <linux/random.h>
#include <linux/slab.h>
#include <linux/xarray.h>

#include "../api/validate.h"
#include "driver.h"

#define NAME_CHARACTERS \
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
#define MINOR_COUNT (MINORMASK + 1)

struct kr_node {
	struct keyrand_node settings;
	struct device *device;
	u32 minor;
};

/*
 * The mutex serialises adding and removing. Opening takes only the xarray's
 * lock.
 */
static DEFINE_MUTEX(nodes_mutex);
static DEFINE_XARRAY_ALLOC(nodes);
static unsigned int node_count;
static u32 next_minor;
static int major;

static ssize_t key_show(struct device *device, struct device_attribute *attr,
			char *buf)
{
	struct kr_node *node = dev_get_drvdata(device);
	char text[KR_KEY_TEXT_SIZE];

	kr_format_key(&node->settings.key, text);
	return sysfs_emit(buf, "%s\n", text);
}
static DEVICE_ATTR_RO(key);

static ssize_t length_show(struct device *device, struct device_attribute *attr,
			   char *buf)
{
	struct kr_node *node = dev_get_drvdata(device);

	return sysfs_emit(buf, "%llu\n", node->settings.length);
}
static DEVICE_ATTR_RO(length);

static struct attribute *node_attrs[] = {
	&dev_attr_key.attr,
	&dev_attr_length.attr,
	NULL,
};
ATTRIBUTE_GROUPS(node);

static char *node_devnode(DEVNODE_CONST struct device *device, umode_t *mode)
{
	if (mode)
		*mode = 0444;
	return NULL;
}

static struct class node_class = {
	.name = "keyrand",
	.dev_groups = node_groups,
	.devnode = node_devnode,
};

static bool name_is_valid(const char name[KEYRAND_NAME_SIZE])
{
	size_t len = strnlen(name, KEYRAND_NAME_SIZE);

	return len && len < KEYRAND_NAME_SIZE &&
	       strspn(name, NAME_CHARACTERS) == len;
}

static struct kr_node *find_node(const char *name)
{
	struct kr_node *node;
	unsigned long minor;

	xa_for_each(&nodes, minor, node) {
		if (!strcmp(node->settings.name, name))
			return node;
	}
	return NULL;
}

static int create_node(const struct keyrand_node *request)
{
	struct kr_node *node = kmalloc(sizeof(*node), GFP_KERNEL);
	int err;

	if (!node)
		return -ENOMEM;
	node->settings = *request;

	err = xa_alloc_cyclic(&nodes, &node->minor, node,
			      XA_LIMIT(0, MINORMASK), &next_minor, GFP_KERNEL);
	if (err < 0)
		goto free;

	node->device = device_create(&node_class, NULL,
				     MKDEV(major, node->minor), node,
				     "keyrand-%s", request->name);
	if (IS_ERR(node->device)) {
		err = PTR_ERR(node->device);
		goto erase;
	}
	node_count++;
	return 0;

erase:
	xa_erase(&nodes, node->minor);
free:
	kfree(node);
	return err;
}

/* Unregistering waits for readers of the attributes. */
static void destroy_node(struct kr_node *node)
{
	device_unregister(node->device);
	xa_erase(&nodes, node->minor);
	kfree(node);
	node_count--;
}

int kr_node_add(const struct keyrand_node *request)
{
	int err;

	if (!kr_key_is_valid(&request->key) || !name_is_valid(request->name) ||
	    request->length > KEYRAND_STREAM_BYTES)
		return -EINVAL;

	mutex_lock(&nodes_mutex);
	if (find_node(request->name))
		err = -EEXIST;
	else if (node_count == KEYRAND_NODES_MAX)
		err = -ENOSPC;
	else
		err = create_node(request);
	mutex_unlock(&nodes_mutex);
	return err;
}

int kr_node_remove(const char name[KEYRAND_NAME_SIZE])
{
	struct kr_node *node;
	int err = -ENOENT;

	if (!name_is_valid(name))
		return -EINVAL;

	mutex_lock(&nodes_mutex);
	node = find_node(name);
	if (node) {
		destroy_node(node);
		err = 0;
	}
	mutex_unlock(&nodes_mutex);
	return err;
}

int kr_node_open(unsigned int minor, struct kr_file_state *state)
{
	struct kr_node *node;

	xa_lock(&nodes);
	node = xa_load(&nodes, minor);
	if (node) {
		state->key = node->settings.key;
		state->length = node->settings.length ?: KEYRAND_STREAM_BYTES;
		state->is_node = true;
	}
	xa_unlock(&nodes);
	return state->is_node ? 0 : -ENXIO;
}

int __init kr_nodes_init(const struct file_operations *fops)
{
	int err = class_register(&node_class);

	if (err)
		return err;
	next_minor = get_random_u32() & MINORMASK;
	major = __register_chrdev(0, 0, MINOR_COUNT, "keyrand", fops);
	if (major < 0) {
		class_unregister(&node_class);
		return major;
	}
	return 0;
}

void kr_nodes_exit(void)
{
	struct kr_node *node;
	unsigned long minor;

	xa_for_each(&nodes, minor, node)
		destroy_node(node);
	xa_destroy(&nodes);
	__unregister_chrdev(major, 0, MINOR_COUNT, "keyrand");
	class_unregister(&node_class);
}
