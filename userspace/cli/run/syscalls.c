// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* getrandom(), the calls that create tasks, and the table of traps. */
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/random.h>

#include "run/emulation.h"
#include "run/memory.h"
#include "run/open.h"
#include "run/syscalls.h"

/* With any of these flags, an open gives no readable device or regular file. */
#define UNREADABLE_FLAGS (O_WRONLY | O_PATH | O_DIRECTORY)

static void handle_getrandom(struct task *task)
{
	const size_t len = MIN(task->arguments[1], MAX_TRANSFER_BYTES);
	const unsigned int mode = task->arguments[2] & ~GRND_NONBLOCK;
	long result = -EINVAL;

	if (!mode || mode == GRND_RANDOM || mode == GRND_INSECURE) {
		result = write_stream(task, task->arguments[0], &task->cursor,
				      len);
		if (len && !result)
			result = -EFAULT;
	}
	skip_syscall(task, result);
}

/* The tracer sees this exit only if the call has created no task. */
static void handle_fork_exit(struct task *task, long)
{
	set_task_state(task, TASK_RUNNING);
}

static void handle_fork(struct task *task)
{
	set_task_state(task, TASK_CREATING);
	task->handle_syscall_exit = handle_fork_exit;
}

static void handle_clone(struct task *task)
{
	if (task->arguments[0] & CLONE_UNTRACED) {
		task->arguments[0] &= ~CLONE_UNTRACED;
		replace_syscall(task->tid, get_registers(task->tid),
				task->syscall_number, task->arguments);
	}
	handle_fork(task);
}

/* The flags are the first member of struct clone_args. */
static void handle_clone3(struct task *task)
{
	uint64_t flags = 0;

	read_memory(task, task->arguments[0], &flags, sizeof(flags));
	if (flags & CLONE_UNTRACED) {
		flags &= ~CLONE_UNTRACED;
		if (!write_memory(task, task->arguments[0], &flags,
				  sizeof(flags)))
			reject_task(task, "it creates a CLONE_UNTRACED task");
	}
	handle_fork(task);
}

const struct trap initial_traps[] = {
	{ SCMP_SYS(getrandom), .handle = handle_getrandom },
	{ SCMP_SYS(open), .handle = handle_open,
	  .condition = MASKED_EQUAL(1, UNREADABLE_FLAGS, 0) },
	{ SCMP_SYS(openat), .handle = handle_open,
	  .condition = MASKED_EQUAL(2, UNREADABLE_FLAGS, 0) },
	{ SCMP_SYS(openat2), .handle = handle_open },
	{ SCMP_SYS(open_by_handle_at), .handle = handle_open },
	{ SCMP_SYS(fork), .handle = handle_fork },
	{ SCMP_SYS(vfork), .handle = handle_fork },
	{ SCMP_SYS(clone), .handle = handle_clone },
	{ SCMP_SYS(clone3), .handle = handle_clone3 },
	/* A ring opens and reads files without passing through the filter. */
	{ SCMP_SYS(io_uring_setup), .result = -ENOSYS },
	/* An unprivileged tracer cannot access a task that is not dumpable. */
	{ SCMP_SYS(prctl), .result = 0,
	  .condition = MASKED_EQUAL(0, UINT32_MAX, PR_SET_DUMPABLE) },
	{}
};

void dispatch_syscall(struct task *task)
{
	const struct trap *trap =
		find_trap(initial_traps, task->syscall_number) ?:
			find_emulation_trap(task->syscall_number);

	/* If the task's own filter asks for a tracer, it has none. */
	if (trap)
		trap->handle(task);
	else
		skip_syscall(task, -ENOSYS);
}
