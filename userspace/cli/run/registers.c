// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The system call conventions of x86-64 and arm64. */
#include <elf.h>
#include <seccomp.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

#include "run/registers.h"

/* As a system call's number, this skips the call and prevents a restart. */
#define NO_SYSCALL (-1)

#ifdef __x86_64__

/* Unlike a register set, this request has one layout for tasks of all ABIs. */
struct registers get_registers(pid_t tid)
{
	struct registers registers = {};

	ptrace(PTRACE_GETREGS, tid, NULL, &registers.values);
	return registers;
}

static void set_registers(pid_t tid, struct registers *registers, long number)
{
	registers->values.orig_rax = number;
	ptrace(PTRACE_SETREGS, tid, NULL, &registers->values);
}

static void set_arguments(struct registers *registers,
			  const uint64_t arguments[6])
{
	registers->values.rdi = arguments[0];
	registers->values.rsi = arguments[1];
	registers->values.rdx = arguments[2];
	registers->values.r10 = arguments[3];
	registers->values.r8 = arguments[4];
	registers->values.r9 = arguments[5];
}

static void set_result(struct registers *registers, long result)
{
	registers->values.rax = result;
}

static void rewind_to_syscall(struct registers *registers, long number)
{
	registers->values.rip -= 2;
	registers->values.rax = number;
}

#else

struct registers get_registers(pid_t tid)
{
	struct registers registers = {};
	struct iovec buffer = { &registers.values, sizeof(registers.values) };

	ptrace(PTRACE_GETREGSET, tid, (long)NT_PRSTATUS, &buffer);
	return registers;
}

static void set_registers(pid_t tid, struct registers *registers, int number)
{
	struct iovec buffer = { &registers->values, sizeof(registers->values) };

	ptrace(PTRACE_SETREGSET, tid, (long)NT_PRSTATUS, &buffer);
	buffer = (struct iovec){ &number, sizeof(number) };
	ptrace(PTRACE_SETREGSET, tid, (long)NT_ARM_SYSTEM_CALL, &buffer);
}

static void set_arguments(struct registers *registers,
			  const uint64_t arguments[6])
{
	memcpy(registers->values.regs, arguments, 6 * sizeof(*arguments));
}

static void set_result(struct registers *registers, long result)
{
	registers->values.regs[0] = result;
}

static void rewind_to_syscall(struct registers *registers, long number)
{
	registers->values.pc -= 4;
	registers->values.regs[8] = number;
}

#endif

void replace_syscall(pid_t tid, struct registers registers, long number,
		     const uint64_t arguments[6])
{
	set_arguments(&registers, arguments);
	set_registers(tid, &registers, number);
}

void append_syscall(pid_t tid, struct registers registers, long number,
		    const uint64_t arguments[6])
{
	rewind_to_syscall(&registers, number);
	replace_syscall(tid, registers, NO_SYSCALL, arguments);
}

void set_syscall_result(pid_t tid, struct registers registers, long result)
{
	set_result(&registers, result);
	set_registers(tid, &registers, NO_SYSCALL);
}

void replace_by_exit(pid_t tid, uint32_t audit_arch, int exit_status)
{
	struct registers registers = get_registers(tid);

#ifdef __x86_64__
	/* The first argument of i386. */
	registers.values.rbx = exit_status;
#endif
	replace_syscall(tid, registers,
			seccomp_syscall_resolve_name_arch(audit_arch,
							  "exit_group"),
			(uint64_t[6]){ exit_status });
}
