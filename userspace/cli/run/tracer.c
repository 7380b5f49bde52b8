// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The tracer has one thread, and handles one stop at a time. */
#include <string.h>
#include <sys/ptrace.h>
#include <unistd.h>

#include "error.h"
#include "run/events.h"
#include "run/exec.h"
#include "run/syscalls.h"
#include "run/tracer.h"

/* With EXITKILL no task outlives the tracer, so none runs without its key. */
#define TRACE_OPTIONS                                                        \
	(PTRACE_O_EXITKILL | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACESECCOMP | \
	 PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |    \
	 PTRACE_O_TRACEEXEC)
/* x32 differs from x86-64 only in this bit of the system call's number. */
#define X32_SYSCALL_BIT 0x40000000

static void set_task_key(struct task *task, const struct keyrand_key *key)
{
	task->cursor.key = *key;
	set_task_state(task, TASK_RUNNING);
}

int attach_task(pid_t pid, const struct keyrand_key *key)
{
	if (ptrace(PTRACE_SEIZE, pid, NULL, (long)TRACE_OPTIONS))
		return errno;
	set_task_key(add_task(pid), key);
	return 0;
}

static void resume_task(const struct task *task, long signal_number)
{
	const bool needs_syscall_stop = task->handle_syscall_exit ||
					task->is_rejected;

	if (!has_deferred_event(task->tid))
		ptrace(needs_syscall_stop ? PTRACE_SYSCALL : PTRACE_CONT,
		       task->tid, NULL, signal_number);
}

/* Unless its signal is SIGTRAP, this event is a stop that SIGCONT ends. */
static void handle_stop_event(const struct task *task, int status)
{
	if (WSTOPSIG(status) == SIGTRAP)
		resume_task(task, 0);
	else
		ptrace(PTRACE_LISTEN, task->tid, NULL, NULL);
}

static void handle_seccomp_stop(struct task *task,
				const struct __ptrace_syscall_info *info)
{
	task->syscall_number = info->seccomp.nr;
	memcpy(task->arguments, info->seccomp.args, sizeof(task->arguments));
	if (info->arch != seccomp_arch_native() ||
	    info->seccomp.nr & X32_SYSCALL_BIT)
		reject_task(task, "32-bit system calls are not supported");
	if (!task->is_rejected)
		dispatch_syscall(task);
}

static void handle_syscall_stop(struct task *task)
{
	auto handle_syscall_exit = task->handle_syscall_exit;
	struct __ptrace_syscall_info info;

	if (ptrace(PTRACE_GET_SYSCALL_INFO, task->tid, sizeof(info), &info) <
	    0) {
		if (errno != ESRCH)
			die_errno("run: PTRACE_GET_SYSCALL_INFO");
		return;
	}
	task->handle_syscall_exit = NULL;
	if (info.op == PTRACE_SYSCALL_INFO_EXIT) {
		if (handle_syscall_exit)
			handle_syscall_exit(task, info.exit.rval);
		return;
	}
	if (info.op == PTRACE_SYSCALL_INFO_SECCOMP)
		handle_seccomp_stop(task, &info);
	if (task->is_rejected)
		replace_by_exit(task->tid, info.arch, EXIT_RUN_ERROR);
}

/* Returns the tid that an event reports, or 0 if the task was killed. */
static pid_t get_event_tid(pid_t tid)
{
	unsigned long message = 0;

	ptrace(PTRACE_GETEVENTMSG, tid, NULL, &message);
	return message;
}

static bool has_been_reaped(pid_t tid)
{
	siginfo_t info;

	return waitid(P_PID, tid, &info, WEXITED | WNOHANG | WNOWAIT | __WALL);
}

/* The new task's first stop may come before this event, or after it. */
static void handle_task_creation(struct task *creator)
{
	const struct keyrand_key key = derive_next_key(creator, SOURCE_TASK);
	const pid_t tid = get_event_tid(creator->tid);
	struct task *task = find_task(tid);

	creator->handle_syscall_exit = NULL;
	set_task_state(creator, TASK_RUNNING);
	if (task) {
		set_task_key(task, &key);
		handle_stop_event(task, task->first_status);
	} else if (tid && !has_been_reaped(tid)) {
		set_task_key(add_task(tid), &key);
	}
}

/* A thread that calls exec takes its leader's tid. Returns that thread. */
static struct task *handle_exec(struct task *leader)
{
	struct task *task = find_task(get_event_tid(leader->tid)) ?: leader;

	set_task_tid(task, leader->tid);
	prepare_program(task);
	return task;
}

static void handle_stop(struct task *task, int status)
{
	int signal_number = 0;

	switch (get_ptrace_event(status)) {
	case PTRACE_EVENT_STOP:
		handle_stop_event(task, status);
		return;
	case PTRACE_EVENT_FORK:
	case PTRACE_EVENT_VFORK:
	case PTRACE_EVENT_CLONE:
		handle_task_creation(task);
		break;
	case PTRACE_EVENT_EXEC:
		task = handle_exec(task);
		break;
	case PTRACE_EVENT_SECCOMP:
		handle_syscall_stop(task);
		break;
	default:
		if (WSTOPSIG(status) == SYSCALL_STOP_SIGNAL)
			handle_syscall_stop(task);
		else
			signal_number = WSTOPSIG(status);
	}
	resume_task(task, signal_number);
}

void trace_tasks(pid_t first_pid)
{
	int status;
	pid_t tid;

	while ((tid = wait_for_event(&status)) > 0) {
		struct task *task = find_task(tid);

		if (!WIFSTOPPED(status))
			remove_task(task);
		else if (task)
			handle_stop(task, status);
		else
			add_task(tid)->first_status = status;
		kill_orphans();

		if (tid != first_pid || WIFSTOPPED(status))
			continue;
		if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
			return;
		/* A reader of this pipe must not wait for a daemon's exit. */
		dup2(STDOUT_FILENO, STDERR_FILENO);
		first_pid = 0;
	}
}
