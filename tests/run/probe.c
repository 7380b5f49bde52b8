// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Usage: probe ACTION [ARGUMENT]...; the small programs of the shell tests. */
#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

static void deny_syscall(const char *name)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	assert(!seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM),
				 seccomp_syscall_resolve_name(name), 0));
	assert(!seccomp_load(filter));
}

/* Once it has a key, the vDSO's getrandom() needs no system call. */
static void print_getrandom_path(void)
{
	char byte;

	assert(getrandom(&byte, 1, 0) == 1);
	deny_syscall("getrandom");
	puts(getrandom(&byte, 1, 0) == 1 ? "vdso" : "syscall");
}

static void make_other_abi_syscall(const char *abi)
{
#ifdef __x86_64__
	/* getpid() is number 20 on i386, and 39 on x32. */
	long number = 20;

	if (!strcmp(abi, "x32"))
		syscall(0x40000000 | 39);
	else
		asm volatile("int $0x80" : "+a"(number));
#endif
	printf("survived a system call of %s\n", abi);
}

int main(int, char **argv)
{
	char bytes[16];

	if (!strcmp(argv[1], "vdso")) {
		print_getrandom_path();
	} else if (!strcmp(argv[1], "abi")) {
		make_other_abi_syscall(argv[2]);
	} else if (!strcmp(argv[1], "deny")) {
		deny_syscall(argv[2]);
		return execvp(argv[3], argv + 3);
	} else if (!strcmp(argv[1], "getrandom")) {
		for (long i = strtol(argv[2], NULL, 10); i; i--)
			assert(getrandom(bytes, sizeof(bytes), 0) > 0);
	} else {
		assert(!strcmp(argv[1], "open"));
		for (long i = strtol(argv[2], NULL, 10); i; i--)
			assert(!close(open("/etc/passwd", O_RDONLY)));
	}
	return 0;
}
