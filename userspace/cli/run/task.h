/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The traced tasks, which are processes and threads alike, and their keys. */
#ifndef KEYRAND_CLI_RUN_TASK_H
#define KEYRAND_CLI_RUN_TASK_H

#include <sys/types.h>

#include <keyrand.h>

/* A task with the key T gives T/SOURCE/n to its n-th use of each source. */
enum key_source {
	SOURCE_TASK,
	SOURCE_DEVICE,
	SOURCE_EXEC,
	SOURCE_UUID,
	SOURCE_COUNT
};

enum task_state {
	TASK_RUNNING,
	/* In a system call that may create a task. */
	TASK_CREATING,
	/* Held in its first stop, because its creator has not reported it yet. */
	TASK_WITHOUT_KEY,
	TASK_STATE_COUNT
};

struct task {
	pid_t tid;
	enum task_state state;
	/* The task's key, and the position of its next getrandom(). */
	struct keyrand_cursor cursor;
	uint64_t use_counts[SOURCE_COUNT];
	/* The system call that was trapped last. */
	long syscall_number;
	uint64_t arguments[6];
	/* If it is set, this function is called when that system call returns. */
	void (*handle_syscall_exit)(struct task *task, long result);
	/* The wait status of the first stop, for TASK_WITHOUT_KEY. */
	int first_status;
	bool is_rejected;
};

/* The new task is in TASK_WITHOUT_KEY. */
struct task *add_task(pid_t tid);
/* Returns NULL for an unknown tid. */
struct task *find_task(pid_t tid);
/* task may be NULL. */
void remove_task(struct task *task);
/* Replaces any task that has this tid. */
void set_task_tid(struct task *task, pid_t tid);
void set_task_state(struct task *task, enum task_state state);
/*
 * Kills the tasks that can never get a key, because their creator was killed
 * before it reported them. They have not executed an instruction.
 */
void kill_orphans(void);

struct keyrand_key derive_next_key(struct task *task, enum key_source source);
/*
 * For a task whose randomness cannot be supplied: prints the reason, and makes
 * the process exit with EXIT_RUN_ERROR at the task's next system call.
 */
[[gnu::format(printf, 2, 3)]] void reject_task(struct task *task,
					       const char *format, ...);

#endif /* KEYRAND_CLI_RUN_TASK_H */
