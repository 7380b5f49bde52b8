// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The command replaces this process, and so keeps its pid, parent, process group
 * and signals. The tracer is a detached process in a session of its own.
 */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "error.h"
#include "run/launch.h"
#include "run/open.h"
#include "run/proc.h"
#include "run/syscalls.h"
#include "run/tracer.h"

/* An inherited device is read without any trapped system call. */
static void reject_inherited_devices(void)
{
	DIR *directory = opendir("/proc/self/fd");
	const struct dirent *entry;
	struct stat status;

	if (!directory)
		die_errno("run: /proc/self/fd");
	while ((entry = readdir(directory))) {
		int fd = strtol(entry->d_name, NULL, 10);

		if (!fstat(fd, &status) && is_kernel_random_device(&status) &&
		    !(fcntl(fd, F_GETFL) & (O_WRONLY | O_PATH)))
			die("run: descriptor %d is a random device; open it inside COMMAND",
			    fd);
	}
	closedir(directory);
}

static void send_value(int channel, int value)
{
	if (send(channel, &value, sizeof(value), MSG_NOSIGNAL) < 0)
		die_errno("run: cannot start the tracer");
}

static int receive_value(int channel)
{
	int value;

	if (recv(channel, &value, sizeof(value), 0) != sizeof(value))
		die("run: cannot start the tracer");
	return value;
}

/* Keeps only stderr, so that the tracer holds no pipe, lock or mount point. */
static void release_inherited_files(void)
{
	int null_fd;

	closefrom(STDERR_FILENO + 1);
	null_fd = open("/dev/null", O_RDWR);
	if (null_fd < 0 || dup2(null_fd, STDIN_FILENO) < 0 ||
	    dup2(null_fd, STDOUT_FILENO) < 0 || chdir("/"))
		die_errno("run: cannot detach the tracer");
}

[[noreturn]] static void run_tracer(int channel, pid_t first_pid,
				    const struct keyrand_key *key)
{
	sigset_t all_signals;

	/* The tasks need the tracer while they handle a signal sent to all. */
	sigfillset(&all_signals);
	sigprocmask(SIG_SETMASK, &all_signals, NULL);
	setsid();
	send_value(channel, getpid());
	receive_value(channel);
	send_value(channel, attach_task(first_pid, key));
	release_inherited_files();
	trace_tasks(first_pid);
	_exit(0);
}

/*
 * The intermediate child has no exit signal, so it leaves no SIGCHLD pending, and
 * the command's wait() ignores it. Process 1 would adopt an orphan as an ordinary
 * child, so there the intermediate child is the tracer.
 */
static void spawn_tracer(const int channels[2], const struct keyrand_key *key)
{
	const pid_t first_pid = getpid();
	const pid_t pid = syscall(SCMP_SYS(clone), 0, 0, 0, 0, 0);

	if (pid < 0)
		die_errno("run: cannot start the tracer");
	close(channels[!!pid]);
	if (!pid) {
		if (first_pid == 1 || !fork())
			run_tracer(channels[1], first_pid, key);
		_exit(0);
	}
	if (first_pid != 1)
		waitpid(pid, NULL, __WALL);
}

void start_tracing(const struct keyrand_key *key)
{
	int channels[2];

	check_proc_mount();
	reject_inherited_devices();
	if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, channels))
		die_errno("run: cannot start the tracer");
	spawn_tracer(channels, key);

	/* Yama requires this permission. Without Yama, the call fails. */
	prctl(PR_SET_PTRACER, (long)receive_value(channels[0]));
	send_value(channels[0], 0);
	errno = receive_value(channels[0]);
	if (errno)
		die_errno(
			"run: this process is already traced, by a debugger or another keyrand run, or a security policy forbids ptrace");
	close(channels[0]);

	errno = -install_filter(initial_traps);
	if (errno)
		die_errno(
			"run: the kernel lacks seccomp filters, or a security policy forbids them");
}
