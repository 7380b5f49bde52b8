// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The keys of new processes and threads, and exec. */
#include <linux/sched.h>
#include <spawn.h>
#include <sys/mman.h>

#include "cases.h"

#define TREE_DEPTH 3
#define TREE_WIDTH 5

struct node {
	struct keyrand_key key;
	int depth;
};

static void check_child(pid_t pid, struct keyrand_key key, int index)
{
	if (!pid) {
		assert_getrandom(derive_key(key, TASKS, index), 0);
		_exit(0);
	}
	assert_child_succeeds(pid);
}

static pid_t call_clone3(uint64_t flags)
{
	struct clone_args arguments = { .flags = flags };

	return syscall(SYS_clone3, &arguments, sizeof(arguments));
}

CASE(every_way_to_create_a_task_counts_and_a_failure_does_not)
{
	char *argv[5];
	pid_t pid;

	check_child(fork(), key, 0);
	check_child(syscall(SYS_clone, 0, 0, 0, 0, 0), key, 1);
	check_child(call_clone3(0), key, 2);
	assert_errno(call_clone3(CLONE_THREAD), EINVAL);
	check_child(syscall(SYS_clone, CLONE_UNTRACED, 0, 0, 0, 0), key, 3);
	check_child(call_clone3(CLONE_UNTRACED), key, 4);

	build_check_arguments(argv, derive_key(key, TASKS, 5), 0, 0);
	assert(!posix_spawn(&pid, *argv, NULL, NULL, argv, environ));
	assert_child_succeeds(pid);

	build_check_arguments(argv, derive_key(key, TASKS, 6), 0, 0);
	/* NOLINTNEXTLINE(*vfork,*unsafe-functions): it is the subject. */
	pid = vfork();
	if (!pid)
		_exit(execv(*argv, argv));
	assert_child_succeeds(pid);
	assert_getrandom(key, 0);
}

/* Even children are threads, and odd ones are processes. All run at once. */
static void *run_node(void *argument)
{
	const struct node *node = argument;
	const int width = node->depth < TREE_DEPTH ? TREE_WIDTH : 0;
	struct node children[TREE_WIDTH];
	pthread_t threads[TREE_WIDTH];
	pid_t pids[TREE_WIDTH];
	int fd;

	for (int i = 0; i < width; i++) {
		children[i] = (struct node){ derive_key(node->key, TASKS, i),
					     node->depth + 1 };
		if (i % 2 == 0) {
			assert(!pthread_create(&threads[i], NULL, run_node,
					       &children[i]));
			continue;
		}
		pids[i] = fork();
		if (!pids[i])
			_exit(!!run_node(&children[i]));
	}
	fd = open("/dev/urandom", O_RDONLY);
	for (int i = 0; i < 4; i++) {
		assert_getrandom(node->key, 16 * i);
		assert_read(fd, derive_key(node->key, DEVICES, 0), 16 * i);
	}
	for (int i = 0; i < width; i++)
		if (i % 2)
			assert_child_succeeds(pids[i]);
		else
			assert(!pthread_join(threads[i], NULL));
	return NULL;
}

CASE(each_task_of_a_concurrent_tree_gets_its_own_streams)
{
	run_node(&(struct node){ key, 0 });
}

static void *exec_from_thread(void *key)
{
	char *argv[5];

	for (int i = 0; i < 8; i++)
		assert_getrandom(*(struct keyrand_key *)key, 16 * i);
	build_check_arguments(argv, *(struct keyrand_key *)key, 0, 128);
	assert_errno(execv("/nonexistent", argv), ENOENT);
	execv(*argv, argv);
	abort();
}

[[noreturn]] static void *open_devices_forever(void *)
{
	for (;;)
		close(open("/dev/urandom", O_RDONLY));
}

/* The exec kills the leader while the tracer is making calls in it. */
CASE(a_thread_keeps_its_key_and_position_across_exec)
{
	for (int i = 0; i < 10; i++) {
		struct keyrand_key thread_key =
			derive_key(derive_key(key, TASKS, i), TASKS, 0);
		pid_t pid = fork();
		pthread_t thread;

		if (!pid) {
			pthread_create(&thread, NULL, exec_from_thread,
				       &thread_key);
			open_devices_forever(NULL);
		}
		assert_child_succeeds(pid);
	}
}

static void *fork_forever(void *)
{
	for (;;)
		if (!fork())
			_exit(0);
}

/* A child that was left stopped would hold the pipe open. */
CASE(killing_a_process_in_fork_or_open_leaves_no_stopped_task)
{
	for (int i = 0; i < 40; i++) {
		int pipe_fds[2];
		pthread_t thread;
		pid_t pid;
		char byte;

		assert(!pipe(pipe_fds));
		pid = fork();
		if (!pid) {
			pthread_create(&thread, NULL, fork_forever, NULL);
			pthread_create(&thread, NULL, fork_forever, NULL);
			assert(write(pipe_fds[1], "", 1) == 1);
			open_devices_forever(NULL);
		}
		close(pipe_fds[1]);
		assert(read(pipe_fds[0], &byte, 1) == 1);
		usleep(100 * i);
		assert(!kill(pid, SIGKILL) && waitpid(pid, NULL, 0) == pid);
		assert(!read(pipe_fds[0], &byte, 1));
		close(pipe_fds[0]);
	}
}

static void discard_signal(int)
{
}

/* Returns false if the process has exited, with the status 0. */
static bool stop_process(pid_t pid)
{
	int status;

	assert(!kill(pid, SIGUSR1) && !kill(pid, SIGSTOP));
	assert(waitpid(pid, &status, WUNTRACED) == pid);
	assert(WIFSTOPPED(status) || !status);
	return WIFSTOPPED(status);
}

CASE(signals_and_stops_do_not_disturb_opens_and_reads)
{
	const struct keyrand_key child_key = derive_key(key, TASKS, 0);
	volatile int *progress = mmap(NULL, sizeof(*progress),
				      PROT_READ | PROT_WRITE,
				      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pid_t pid;

	/* Without SA_RESTART, an interrupted call would fail. */
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = discard_signal },
		  NULL);
	pid = fork();
	for (int i = 0; !pid && i < 100; i++) {
		int fd = open("/dev/urandom", O_RDONLY);

		*progress = i;
		assert_read(fd, derive_key(child_key, DEVICES, i), 0);
		assert_getrandom(child_key, 16 * i);
		close(fd);
	}
	if (!pid)
		_exit(0);
	for (int i = 0; i < 50; i++) {
		int progress_at_stop;

		usleep(1000);
		if (!stop_process(pid))
			return;
		progress_at_stop = *progress;
		usleep(2000);
		assert(*progress == progress_at_stop && !kill(pid, SIGCONT));
	}
	assert_child_succeeds(pid);
}
