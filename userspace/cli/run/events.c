// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Waiting for a single tid can deadlock: the kernel reports the exit of a thread
 * group's leader only after the tracer has reaped the group's other threads.
 * Every wait therefore accepts any task.
 */
#include <sched.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/queue.h>

#include "clock.h"
#include "error.h"
#include "run/events.h"

#define POLL_SECONDS 150e-6
#define SLOW_YIELD_SECONDS 500e-6
#define POLL_SUSPENSION_SECONDS 20e-3

struct event {
	pid_t tid;
	int status;

	TAILQ_ENTRY(event) link;
};

static TAILQ_HEAD(, event)
	deferred_events = TAILQ_HEAD_INITIALIZER(deferred_events);

static struct event *find_deferred_event(pid_t tid)
{
	struct event *event = TAILQ_FIRST(&deferred_events);

	while (event && event->tid != tid)
		event = TAILQ_NEXT(event, link);
	return event;
}

bool has_deferred_event(pid_t tid)
{
	return find_deferred_event(tid);
}

/* A second event for a tid means that the stopped task was killed. */
static void defer_event(pid_t tid, int status)
{
	struct event *event = find_deferred_event(tid);

	if (!event) {
		event = malloc(sizeof(*event));
		if (!event)
			die_errno("cannot defer an event of task %d", tid);
		TAILQ_INSERT_TAIL(&deferred_events, event, link);
	}
	event->tid = tid;
	event->status = status;
}

/*
 * Stops come in bursts, and waking an idle CPU can take longer than handling one,
 * so this polls briefly before it sleeps. A slow yield shows that other tasks need
 * this CPU, and suspends the polling.
 */
static pid_t wait_for_any_task(int *status)
{
	static double resume_time;
	double now = get_monotonic_seconds();
	const double deadline = now + POLL_SECONDS;

	while (now >= resume_time && now < deadline) {
		const double yield_time = now;
		pid_t tid = waitpid(-1, status, __WALL | WNOHANG);

		if (tid)
			return tid;
		sched_yield();
		now = get_monotonic_seconds();
		if (now - yield_time > SLOW_YIELD_SECONDS)
			resume_time = now + POLL_SUSPENSION_SECONDS;
	}
	return waitpid(-1, status, __WALL);
}

pid_t wait_for_event(int *status)
{
	struct event *event = TAILQ_FIRST(&deferred_events);
	pid_t tid;

	if (!event)
		return wait_for_any_task(status);
	tid = event->tid;
	*status = event->status;
	TAILQ_REMOVE(&deferred_events, event, link);
	free(event);
	return tid;
}

bool wait_for_stop(pid_t tid, int *status)
{
	while (!has_deferred_event(tid)) {
		pid_t event_tid = wait_for_any_task(status);

		if (event_tid < 0)
			die_errno("cannot wait for task %d", tid);
		if (event_tid == tid && WIFSTOPPED(*status) &&
		    get_ptrace_event(*status) != PTRACE_EVENT_EXEC)
			return true;
		defer_event(event_tid, *status);
	}
	return false;
}
