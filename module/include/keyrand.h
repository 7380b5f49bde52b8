/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Reproducible random streams for kernel code. Not for cryptography.
 *
 * The functions are GPL exports of keyrand.ko, and give the same bytes as
 * /dev/keyrand and libkeyrand. They use under 1 KiB of stack and work in any
 * context, NMI included, except for keyrand_key_random(). They use SIMD code
 * only where the context permits it, and never reschedule: a caller that may
 * sleep should split a read of many megabytes into chunks and call
 * cond_resched() between them.
 */
#ifndef KEYRAND_H
#define KEYRAND_H

#include <linux/types.h>

#include <keyrand/core.h>

#endif /* KEYRAND_H */
