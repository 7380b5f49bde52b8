/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The registers of a task in a system call stop. This is the only code that
 * depends on the architecture. A request for a killed task has no effect.
 */
#ifndef KEYRAND_CLI_RUN_REGISTERS_H
#define KEYRAND_CLI_RUN_REGISTERS_H

#include <stdint.h>
#include <sys/types.h>
#include <sys/user.h>

struct registers {
	struct user_regs_struct values;
};

struct registers get_registers(pid_t tid);
/* At a system call's entry: replaces that call. */
void replace_syscall(pid_t tid, struct registers registers, long number,
		     const uint64_t arguments[6]);
/* At a system call's exit: makes the task execute another call next. */
void append_syscall(pid_t tid, struct registers registers, long number,
		    const uint64_t arguments[6]);
/* Makes the system call return result. At its entry, the call is skipped. */
void set_syscall_result(pid_t tid, struct registers registers, long result);
/* At the entry of a system call of any ABI: replaces it by exit_group(). */
void replace_by_exit(pid_t tid, uint32_t audit_arch, int exit_status);

#endif /* KEYRAND_CLI_RUN_REGISTERS_H */
