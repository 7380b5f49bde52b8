/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The interfaces between the driver's files. */
#ifndef KR_DRIVER_DRIVER_H
#define KR_DRIVER_DRIVER_H

#include <linux/sched/signal.h>

#include "../compat.h"
#include "state.h"

/* The size of a bounce buffer: it fits the L1 cache and comes from a slab. */
#define KR_BOUNCE_BYTES 8192

/* file.c */
extern const struct file_operations kr_fops;

/* read.c */
ssize_t kr_read_iter(struct kiocb *iocb, struct iov_iter *to);

/* ioctl.c */
long kr_ioctl(struct file *file, unsigned int command, unsigned long arg);

/* node.c */
int kr_nodes_init(const struct file_operations *fops);
void kr_nodes_exit(void);
int kr_node_add(const struct keyrand_node *request);
int kr_node_remove(const char name[KEYRAND_NAME_SIZE]);
int kr_node_open(unsigned int minor, struct kr_file_state *state);

/*
 * Called between the chunks of a long request. Only a fatal signal interrupts
 * it.
 */
static inline int kr_resched_and_check_signal(void)
{
	cond_resched();
	return fatal_signal_pending(current) ? -EINTR : 0;
}

#endif /* KR_DRIVER_DRIVER_H */
