/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Access to the vector registers, to simulate other kernel code that uses them.
 */
#ifndef KEYRAND_KUNIT_FPU_H
#define KEYRAND_KUNIT_FPU_H

#define REGISTERS_0_15 "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define REGISTERS_16_31 "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"

#if defined(CONFIG_X86_64)

#include <asm/fpu/api.h>

#define FPU_BYTES 256
#define FPU_REGISTERS REGISTERS_0_15
#define FPU_LOAD "movdqu 16*\\r(%0), %%xmm\\r"
#define FPU_STORE "movdqu %%xmm\\r, 16*\\r(%0)"
#define fpu_begin kernel_fpu_begin
#define fpu_end kernel_fpu_end
#define hardirq_interrupted_fpu_section() (!irq_fpu_usable())

#elif defined(CONFIG_ARM64)

#include <asm/neon.h>

/* Where the kernel saves this section's registers, if it is interrupted. */
static struct user_fpsimd_state saved_registers;

#define FPU_BYTES 512
#define FPU_REGISTERS REGISTERS_0_15 "," REGISTERS_16_31
#define FPU_LOAD "ldr q\\r, [%0, 16*\\r]"
#define FPU_STORE "str q\\r, [%0, 16*\\r]"
#define fpu_begin() kernel_neon_begin(&saved_registers)
#define fpu_end() kernel_neon_end(&saved_registers)
#define hardirq_interrupted_fpu_section() test_thread_flag(TIF_KERNEL_FPSTATE)

#else

#define hardirq_interrupted_fpu_section() false

#endif

#ifdef FPU_BYTES

static inline void load_fpu_registers(const u8 *source)
{
	asm volatile(".irp r," FPU_REGISTERS "\n" FPU_LOAD "\n.endr"
		     :
		     : "r"(source)
		     : "memory");
}

static inline void store_fpu_registers(u8 *destination)
{
	asm volatile(".irp r," FPU_REGISTERS "\n" FPU_STORE "\n.endr"
		     :
		     : "r"(destination)
		     : "memory");
}

#endif

#endif /* KEYRAND_KUNIT_FPU_H */
