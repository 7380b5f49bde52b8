// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Memory, processes, small files and the module, for the device tests. */
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>

#include "device.h"

static struct iovec mappings[64];
static size_t mapping_count;

void *map_memory(size_t len, int protection, int flags, int fd)
{
	void *base;

	if (fd < 0)
		flags |= MAP_ANONYMOUS;
	base = mmap(NULL, len, protection, flags, fd, 0);
	assert_ptr_not_equal(base, MAP_FAILED);
	assert_between(mapping_count, 0, ARRAY_SIZE(mappings) - 1);
	mappings[mapping_count++] = (struct iovec){ base, len };
	return base;
}

void unmap_all(void)
{
	while (mapping_count) {
		struct iovec *last = &mappings[--mapping_count];

		munmap(last->iov_base, last->iov_len);
	}
}

void *alloc_guarded(size_t len)
{
	size_t rounded_len = roundup(len, PAGE_BYTES);
	char *base = map_memory(rounded_len + PAGE_BYTES,
				PROT_READ | PROT_WRITE, MAP_PRIVATE, -1);

	assert_ok(mprotect(base + rounded_len, PAGE_BYTES, PROT_NONE));
	memset(base, CANARY, rounded_len);
	return base + rounded_len - len;
}

void *alloc_shared(size_t len)
{
	return map_memory(len, PROT_READ | PROT_WRITE, MAP_SHARED, -1);
}

int create_memfd(size_t len)
{
	int fd = memfd_create("test", MFD_ALLOW_SEALING);

	assert_ok(ftruncate(fd, len));
	return fd;
}

pid_t spawn_child(void (*function)(void *context), void *context)
{
	pid_t child = fork();

	assert_return_code(child, errno);
	if (child)
		return child;
	/* Otherwise a child that fails would continue with the next test. */
	setenv("CMOCKA_TEST_ABORT", "1", 1);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	function(context);
	_exit(0);
}

void wait_for_child(pid_t child)
{
	int status;

	assert_returns(waitpid(child, &status, 0), child);
	/* End the child's last line, so that the TAP result starts a line. */
	if (status)
		fputs("\n", stderr);
	assert_int_equal(status, 0);
}

void become_user(uid_t uid)
{
	assert_ok(setgid(uid));
	assert_ok(setuid(uid));
}

/* The index wraps around the guest's CPUs. */
void pin_to_cpu(unsigned int index)
{
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(index % sysconf(_SC_NPROCESSORS_ONLN), &cpus);
	assert_ok(sched_setaffinity(0, sizeof(cpus), &cpus));
}

double get_monotonic_time(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec + time.tv_nsec / 1e9;
}

const char *read_text_file(const char *path)
{
	static thread_local char text[16 * KIB];
	int fd = open_path(path, O_RDONLY);
	size_t len = 0;
	ssize_t count;

	while ((count = read(fd, text + len, sizeof(text) - 1 - len)) > 0)
		len += count;
	assert_ok(count);
	text[len] = '\0';
	close(fd);
	return text;
}

void write_text_file(const char *path, const char *text)
{
	int fd = open_path(path, O_WRONLY);

	assert_returns(write(fd, text, strlen(text)), strlen(text));
	close(fd);
}

uint64_t read_labeled_number(const char *path, const char *label)
{
	const char *match = strstr(read_text_file(path), label);

	assert_non_null(match);
	return strtoull(match ? match + strlen(label) : "", NULL, 10);
}

int load_module(const char *parameters)
{
	int fd = open_path(options.module_path, O_RDONLY);
	int result = syscall(SYS_finit_module, fd, parameters, 0);

	close(fd);
	return result;
}

int unload_module(void)
{
	return syscall(SYS_delete_module, "keyrand", O_NONBLOCK);
}

bool cpu_supports_backend(const char *backend)
{
#ifdef __aarch64__
	if (!strcmp(backend, "neon"))
		return true;
#elif defined(__x86_64__) || defined(__i386__)
	if (!strcmp(backend, "avx512"))
		return __builtin_cpu_supports("avx512f");
	if (!strcmp(backend, "avx2"))
		return __builtin_cpu_supports("avx2");
#endif
	return !strcmp(backend, "scalar");
}
