/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The core's environment in the kernel, where SIMD code needs an FPU section.
 */
#ifndef KR_PLATFORM_KERNEL_H
#define KR_PLATFORM_KERNEL_H

#include <linux/kernel.h>
#include <linux/math64.h>
#include <linux/preempt.h>
#include <linux/string.h>
#include <asm/byteorder.h>
#include <asm/simd.h>

#define KR_SMALL_STACK 1
/* Below this, scalar code takes less time than saving the FPU state. */
#define KR_SIMD_MIN_BYTES 512
/* Bounds the time for which an FPU section disables preemption. */
#define KR_SIMD_MAX_BYTES 12288

#if defined(KR_X86_SIMD)

#include <asm/fpu/api.h>

static inline bool kr_can_use_simd(void)
{
	/* may_use_simd() warns in NMI context. */
	return !in_nmi() && may_use_simd();
}

#elif defined(KR_ARM64_SIMD)

/* arm64 has kernel_fpu_begin() from Linux 6.10. */
#if __has_include(<asm/fpu.h>)
#include <asm/fpu.h>
#else
#include <asm/neon.h>
#define kernel_fpu_begin kernel_neon_begin
#define kernel_fpu_end kernel_neon_end
#endif

/* On arm64, kernel_fpu_begin() requires task context and does not nest. */
static inline bool kr_can_use_simd(void)
{
#ifdef TIF_KERNEL_FPSTATE
	/* From Linux 6.8, may_use_simd() ignores the task's own FPU section. */
	if (test_thread_flag(TIF_KERNEL_FPSTATE))
		return false;
#endif
	return in_task() && may_use_simd();
}

#endif

#if defined(KR_X86_SIMD) || defined(KR_ARM64_SIMD)

static inline bool kr_simd_begin(size_t len)
{
	if (len < KR_SIMD_MIN_BYTES || !kr_can_use_simd())
		return false;
	kernel_fpu_begin();
	return true;
}

static inline void kr_simd_end(void)
{
	kernel_fpu_end();
}

#else

static inline bool kr_simd_begin(size_t len)
{
	return false;
}

static inline void kr_simd_end(void)
{
}

#endif

#endif /* KR_PLATFORM_KERNEL_H */
