// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The table of tasks is a search tree, ordered by tid. */
#include <search.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "error.h"
#include "run/task.h"

static void *task_tree;
static size_t state_counts[TASK_STATE_COUNT];

static int compare_tids(const void *first, const void *second)
{
	return ((const struct task *)first)->tid -
	       ((const struct task *)second)->tid;
}

static void insert_task(struct task *task, pid_t tid)
{
	task->tid = tid;
	if (!tsearch(task, &task_tree, compare_tids))
		die_errno("cannot record task %d", tid);
}

struct task *add_task(pid_t tid)
{
	struct task *task = calloc(1, sizeof(*task));

	if (!task)
		die_errno("cannot allocate task %d", tid);
	task->state = TASK_WITHOUT_KEY;
	state_counts[task->state]++;
	insert_task(task, tid);
	return task;
}

struct task *find_task(pid_t tid)
{
	struct task **node =
		tfind(&(struct task){ .tid = tid }, &task_tree, compare_tids);

	return node ? *node : NULL;
}

void remove_task(struct task *task)
{
	if (!task)
		return;
	state_counts[task->state]--;
	tdelete(task, &task_tree, compare_tids);
	free(task);
}

void set_task_tid(struct task *task, pid_t tid)
{
	tdelete(task, &task_tree, compare_tids);
	remove_task(find_task(tid));
	insert_task(task, tid);
}

void set_task_state(struct task *task, enum task_state state)
{
	state_counts[task->state]--;
	task->state = state;
	state_counts[task->state]++;
}

static void kill_if_without_key(const void *node, VISIT, int)
{
	const struct task *task = *(struct task *const *)node;

	if (task->state == TASK_WITHOUT_KEY)
		kill(task->tid, SIGKILL);
}

void kill_orphans(void)
{
	if (state_counts[TASK_WITHOUT_KEY] && !state_counts[TASK_CREATING])
		twalk(task_tree, kill_if_without_key);
}

struct keyrand_key derive_next_key(struct task *task, enum key_source source)
{
	const uint64_t path[] = { source, task->use_counts[source]++ };
	struct keyrand_key key = task->cursor.key;

	for (int i = 0; i < 2; i++)
		die_on_error(keyrand_key_child(&key, path[i], &key), "run");
	return key;
}

void reject_task(struct task *task, const char *format, ...)
{
	char reason[256];
	va_list arguments;

	if (task->is_rejected)
		return;
	task->is_rejected = true;
	va_start(arguments, format);
	vsnprintf(reason, sizeof(reason), format, arguments);
	va_end(arguments);
	warnx("run: terminating process %d: %s", task->tid, reason);
}
