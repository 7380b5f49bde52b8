// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The task's signals are blocked during remote calls, so that no handler sees the
 * modified registers. SIGKILL and stops cannot be blocked.
 */
#include <errno.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>

#include "run/events.h"
#include "run/memory.h"
#include "run/remote.h"

struct remote begin_remote_calls(struct task *task, bool is_at_entry)
{
	const uint64_t all_signals = UINT64_MAX;
	struct remote remote = {
		.task = task,
		.registers = get_registers(task->tid),
		.is_at_entry = is_at_entry,
	};

	ptrace(PTRACE_GETSIGMASK, task->tid, sizeof(uint64_t),
	       &remote.signal_mask);
	ptrace(PTRACE_SETSIGMASK, task->tid, sizeof(uint64_t), &all_signals);
	return remote;
}

static long run_to_syscall_exit(struct remote *remote)
{
	const pid_t tid = remote->task->tid;
	long signal_number = 0;

	for (;;) {
		struct __ptrace_syscall_info info = {};
		int status;

		ptrace(PTRACE_SYSCALL, tid, NULL, signal_number);
		if (!wait_for_stop(tid, &status))
			return -ESRCH;
		ptrace(PTRACE_GET_SYSCALL_INFO, tid, sizeof(info), &info);
		if (info.op == PTRACE_SYSCALL_INFO_EXIT)
			return info.exit.rval;
		if (get_ptrace_event(status) == PTRACE_EVENT_STOP)
			remote->has_skipped_group_stop = true;
		signal_number = WSTOPSIG(status) == SIGSTOP ? SIGSTOP : 0;
	}
}

long call_remote_syscall(struct remote *remote, long number,
			 const uint64_t arguments[6])
{
	const pid_t tid = remote->task->tid;

	if (has_deferred_event(tid))
		return -ESRCH;
	if (remote->is_at_entry)
		replace_syscall(tid, remote->registers, number, arguments);
	else
		append_syscall(tid, remote->registers, number, arguments);
	remote->is_at_entry = false;
	return run_to_syscall_exit(remote);
}

uint64_t copy_to_remote(struct remote *remote, const void *data, size_t len)
{
	if (!remote->scratch) {
		long address = CALL_REMOTE(remote, SYS_mmap, 0,
					   REMOTE_SCRATCH_BYTES,
					   PROT_READ | PROT_WRITE,
					   MAP_PRIVATE | MAP_ANONYMOUS, -1);

		if (address < 0)
			return 0;
		remote->scratch = address;
	}
	if (write_memory(remote->task, remote->scratch, data, len) != len)
		return 0;
	return remote->scratch;
}

void end_remote_calls(struct remote *remote, long result)
{
	const pid_t tid = remote->task->tid;

	if (remote->scratch)
		CALL_REMOTE(remote, SYS_munmap, remote->scratch,
			    REMOTE_SCRATCH_BYTES);
	if (has_deferred_event(tid))
		return;
	set_syscall_result(tid, remote->registers, result);
	ptrace(PTRACE_SETSIGMASK, tid, sizeof(uint64_t), &remote->signal_mask);
	/* The task reports the stop again, if its process is still stopped. */
	if (remote->has_skipped_group_stop)
		ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
}
