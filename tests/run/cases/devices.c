// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The random devices and the UUID file, which are the same with the module. */
#include <linux/openat2.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include "cases.h"

#define UUID_PATH "/proc/sys/kernel/random/uuid"

CASE(every_path_to_a_device_counts_as_one_open)
{
	const int dev_fd = open("/dev", O_PATH);
	char directory[] = "/tmp/keyrand-run.XXXXXX", fd_path[32];
	struct open_how how = { .resolve = RESOLVE_IN_ROOT };
	int fds[10], count = 0;

	fds[count++] = open("/dev/urandom", O_RDONLY);
	fds[count++] = open("/dev/random", O_RDONLY);
	fds[count++] = open("/dev/keyrand", O_RDONLY);
	fds[count++] = openat(dev_fd, "urandom", O_RDONLY);
	fds[count++] =
		syscall(SYS_openat2, dev_fd, "/random", &how, sizeof(how));
	assert(!fchdir(dev_fd));
	fds[count++] = open("./urandom", O_RDONLY);
	assert_getrandom(key, 0);
	assert(mkdtemp(directory) && !chdir(directory));
	assert(!symlink("/dev/urandom", "link"));
	fds[count++] = open("link", O_RDONLY);
	sprintf(fd_path, "/proc/self/fd/%d", fds[3]);
	fds[count++] = open(fd_path, O_RDONLY);
	assert(!unlink("link") && !symlink(fd_path, "link"));
	fds[count++] = open("link", O_RDONLY);
	assert(!unlink("link") && !rmdir(directory));
#ifdef SYS_open
	fds[count++] = syscall(SYS_open, "/dev/urandom", O_RDONLY);
#endif
	for (int i = 0; i < count; i++) {
		assert(fds[i] == dev_fd + 1 + i);
		assert_read(fds[i], derive_key(key, DEVICES, i), 0);
	}
}

CASE(an_open_that_fails_or_cannot_read_does_not_count)
{
	char long_path[8192] = {};
	int fd;

	assert_errno(open("/dev/urandom", O_RDONLY | O_DIRECTORY), ENOTDIR);
	assert_errno(open("/dev/urandom", O_CREAT | O_EXCL, 0600), EEXIST);
	assert_errno(open("/dev/urandom/", O_RDONLY), ENOTDIR);
	assert_errno(open("/dev/urandom2", O_RDONLY), ENOENT);
	assert_errno(openat(999, "urandom", O_RDONLY), EBADF);
	assert_errno(syscall(SYS_openat, AT_FDCWD, NULL, O_RDONLY), EFAULT);
	memset(long_path, '/', sizeof(long_path) - 1);
	assert_errno(open(long_path, O_RDONLY), ENAMETOOLONG);
	assert(write(open("/dev/urandom", O_WRONLY), "x", 1) == 1);
	fd = open("/dev/urandom", O_PATH);
	assert_errno(read(fd, long_path, 1), EBADF);

	/* One free descriptor is enough. */
	assert(!setrlimit(RLIMIT_NOFILE, &(struct rlimit){ fd + 2, fd + 2 }));
	assert_read(open("/dev/urandom", O_RDONLY), derive_key(key, DEVICES, 0),
		    0);
	assert_errno(open("/dev/urandom", O_RDONLY), EMFILE);
}

CASE(a_device_keeps_its_flags_and_is_a_ready_character_device)
{
	const int fd = open("/dev/urandom", O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	const int plain_fd = open("/dev/urandom", O_RDONLY);
	struct statx extended_status;
	struct stat status;

	assert(fcntl(fd, F_GETFD) == FD_CLOEXEC && !fcntl(plain_fd, F_GETFD));
	assert(fcntl(fd, F_GETFL) & O_NONBLOCK);
	assert(!(fcntl(plain_fd, F_GETFL) & O_NONBLOCK));
	assert(!fstat(fd, &status) && S_ISCHR(status.st_mode));
	assert(!syscall(SYS_fstat, plain_fd, &status));
	assert(S_ISCHR(status.st_mode));
	assert(!statx(fd, "", AT_EMPTY_PATH, STATX_TYPE, &extended_status));
	assert(S_ISCHR(extended_status.stx_mode));
	assert(poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, 0) == 1);
	assert(!isatty(fd) && write(fd, "x", 1) == -1);
	assert_read(fd, derive_key(key, DEVICES, 0), 0);
}

CASE(writes_to_a_device_do_not_change_its_stream)
{
	const int fd = open("/dev/urandom", O_RDWR);

	assert(write(fd, "seed", 4) == 4);
	assert(writev(fd, &(struct iovec){ "seed", 4 }, 1) == 4);
	assert_read(fd, derive_key(key, DEVICES, 0), 0);
}

CASE(every_read_call_gives_the_stream)
{
	const struct keyrand_key stream = derive_key(key, DEVICES, 0);
	const int fd = open("/dev/urandom", O_RDONLY);
	static char buffer[1 << 20];
	const struct iovec segments[] = { { buffer, 3 },
					  {},
					  { buffer + 3, 7 } };

	assert(readv(fd, segments, 3) == 10);
	assert_stream(stream, 0, buffer, 10);
	assert(pread(fd, buffer, 10, 1L << 40) == 10);
	assert_stream(stream, 1L << 40, buffer, 10);
	assert(preadv(fd, segments, 3, 77) == 10);
	assert_stream(stream, 77, buffer, 10);
	assert(preadv2(fd, segments, 3, -1, 0) == 10);
	assert_stream(stream, 10, buffer, 10);
	assert_errno(syscall(SYS_read, fd, NULL, 1), EFAULT);
	assert_errno(pread(fd, buffer, 1, -2), EINVAL);
	assert(!read(fd, buffer, 0));
	assert(read(fd, buffer, sizeof(buffer)) == sizeof(buffer));
	assert_stream(stream, 20, buffer, sizeof(buffer));
	assert(lseek(fd, 5, SEEK_SET) == 5);
	assert_read(fd, stream, 5);
}

static void *read_after_barrier(void *barrier)
{
	static char bytes[16];

	pthread_barrier_wait(barrier);
	assert(read(100, bytes, sizeof(bytes)) == sizeof(bytes));
	return bytes;
}

CASE(duplicates_children_and_older_threads_share_the_position)
{
	const struct keyrand_key stream = derive_key(key, DEVICES, 0);
	pthread_barrier_t barrier;
	pthread_t thread;
	void *bytes;
	pid_t pid;
	int fd;

	pthread_barrier_init(&barrier, NULL, 2);
	assert(!pthread_create(&thread, NULL, read_after_barrier, &barrier));
	fd = open("/dev/urandom", O_RDONLY);
	assert_read(dup(fd), stream, 0);
	assert(dup2(fd, 100) == 100 && !close(fd));
	pid = fork();
	if (!pid) {
		assert_read(100, stream, 16);
		_exit(0);
	}
	assert_child_succeeds(pid);
	pthread_barrier_wait(&barrier);
	assert(!pthread_join(thread, &bytes));
	assert_stream(stream, 32, bytes, 16);
}

/* With a filter for each open, this would exceed the kernel's limit. */
CASE(many_opens_need_no_resources)
{
	const int open_count = getenv("GUEST") ? 20 : 5000;

	for (int i = 0; i < open_count; i++) {
		int fd = open("/dev/urandom", O_RDONLY);

		assert_read(fd, derive_key(key, DEVICES, i), 0);
		if (i % 8)
			close(fd);
	}
}

CASE(each_open_of_the_uuid_file_gives_a_version_4_uuid)
{
	for (int i = 0; i < 3; i++) {
		const struct keyrand_key stream = derive_key(key, UUIDS, i);
		char actual[64] = {}, expected[64];
		uint8_t b[16];

		assert(!keyrand_key_read(&stream, 0, b, sizeof(b)));
		sprintf(expected,
			"%02x%02x%02x%02x-%02x%02x-4%x%02x-%02x%02x-%02x%02x%02x%02x%02x%02x\n",
			b[0], b[1], b[2], b[3], b[4], b[5], b[6] % 16, b[7],
			128 + b[8] % 64, b[9], b[10], b[11], b[12], b[13],
			b[14], b[15]);
		assert(!chdir("/proc/sys/kernel/random"));
		assert(read(open(i ? UUID_PATH : "uuid", O_RDONLY), actual,
			    63) == 37);
		assert(!strcmp(actual, expected));
	}
}
