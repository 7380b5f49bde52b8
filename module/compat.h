/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Replacements for interfaces that are newer than Linux 6.1. Each comment names
 * the version that added the interface, but the code tests for the feature,
 * because distributions backport under old version numbers.
 * Kbuild defines the KR_HAVE_ macros from the kernel's headers.
 */
#ifndef KR_COMPAT_H
#define KR_COMPAT_H

#include <linux/uio.h>

/* 6.2: a class's devnode() takes a const device. */
#ifdef KR_HAVE_CONST_DEVNODE
#define DEVNODE_CONST const
#else
#define DEVNODE_CONST
#endif

/* 6.3: iterators can pin their pages. Until then, every read is copied. */
#ifndef KR_HAVE_EXTRACT_PAGES
static inline ssize_t iov_iter_extract_pages(struct iov_iter *iter,
					     struct page ***pages, size_t size,
					     unsigned int count,
					     unsigned int flags, size_t *offset)
{
	return -EOPNOTSUPP;
}
#endif

/* 6.5: copy_splice_read() replaces generic_file_splice_read(). */
#ifndef KR_HAVE_COPY_SPLICE_READ
#define copy_splice_read generic_file_splice_read
#endif

#ifdef KR_X86_SIMD

#include <asm/cpufeature.h>

/* 6.15: the kernel marks the CPUs that ZMM registers slow down. */
#ifdef X86_FEATURE_PREFER_YMM
#define cpu_prefers_ymm() boot_cpu_has(X86_FEATURE_PREFER_YMM)
#else
#define cpu_prefers_ymm() false
#endif

#endif /* KR_X86_SIMD */

#endif /* KR_COMPAT_H */
