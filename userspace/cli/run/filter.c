// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* libseccomp compiles the filters, and sets no_new_privs for the first. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <unistd.h>

#include "error.h"
#include "run/filter.h"

struct program {
	struct sock_fprog header;
	struct sock_filter instructions[256];
};

static_assert(sizeof(struct program) <= REMOTE_SCRATCH_BYTES);

const struct trap *find_trap(const struct trap *traps, long number)
{
	for (; traps->number || traps->handle; traps++)
		if (traps->number == number && traps->handle)
			return traps;
	return NULL;
}

static void check_result(int result)
{
	if (result < 0) {
		errno = -result;
		die_errno("run: cannot compile a seccomp filter");
	}
}

static scmp_filter_ctx build_filter(const struct trap *traps)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	check_result(filter ? 0 : -ENOMEM);
	check_result(seccomp_attr_set(filter, SCMP_FLTATR_API_SYSRAWRC, 1));
	check_result(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH,
				      SCMP_ACT_TRACE(0)));
	for (; traps->number || traps->handle; traps++) {
		uint32_t action = traps->handle ?
					  SCMP_ACT_TRACE(0) :
					  SCMP_ACT_ERRNO(-traps->result);

		if (traps->number >= 0)
			check_result(seccomp_rule_add_array(
				filter, action, traps->number,
				!!traps->condition.op, &traps->condition));
	}
	return filter;
}

int install_filter(const struct trap *traps)
{
	scmp_filter_ctx filter = build_filter(traps);
	int result = seccomp_load(filter);

	seccomp_release(filter);
	return result;
}

/*
 * A task can hold only a limited number of filters, and cannot remove one. The
 * program therefore skips any seccomp() whose unused fourth argument is tag.
 */
static void compile_program(const struct trap *traps, uint64_t tag,
			    struct program *program)
{
	scmp_filter_ctx filter = build_filter(traps);
	int pipe_fds[2];
	ssize_t len;

	check_result(pipe(pipe_fds) ? -errno : 0);
	check_result(seccomp_rule_add(filter, SCMP_ACT_ERRNO(0),
				      SCMP_SYS(seccomp), 1,
				      SCMP_A3(SCMP_CMP_EQ, tag, 0)));
	check_result(seccomp_export_bpf(filter, pipe_fds[1]));
	len = read(pipe_fds[0], program->instructions,
		   sizeof(program->instructions));
	check_result(len < 0 ? -errno : 0);
	program->header.len = len / sizeof(*program->instructions);
	close(pipe_fds[0]);
	close(pipe_fds[1]);
	seccomp_release(filter);
}

int install_remote_filter(struct remote *remote, const struct trap *traps)
{
	/* The complement of an address is no plausible value for a register. */
	const uint64_t tag = ~(uintptr_t)traps;
	struct program program = {};
	uint64_t address = copy_to_remote(remote, "", 0);

	compile_program(traps, tag, &program);
	program.header.filter =
		(void *)(address + offsetof(struct program, instructions));
	return CALL_REMOTE(
		remote, SCMP_SYS(seccomp), SECCOMP_SET_MODE_FILTER,
		SECCOMP_FILTER_FLAG_TSYNC | SECCOMP_FILTER_FLAG_TSYNC_ESRCH,
		copy_to_remote(remote, &program, sizeof(program)), tag);
}

void skip_syscall(const struct task *task, long result)
{
	set_syscall_result(task->tid, get_registers(task->tid), result);
}
