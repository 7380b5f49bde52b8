// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* getrandom(), and the calls that would hide a task or its opens. */
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>

#include "cases.h"

CASE(getrandom_continues_the_stream_with_any_valid_flags)
{
	const int flags[] = { 0, GRND_NONBLOCK, GRND_RANDOM, GRND_INSECURE,
			      GRND_RANDOM | GRND_NONBLOCK };
	char bytes[7];

	for (int i = 0; i < 5; i++) {
		assert(getrandom(bytes, 7, flags[i]) == 7);
		assert_stream(key, 7 * i, bytes, 7);
	}
	assert(!getentropy(bytes, 7));
	assert_stream(key, 35, bytes, 7);
	assert(syscall(SYS_getrandom, bytes, 7, 0) == 7);
	assert_stream(key, 42, bytes, 7);
}

CASE(an_empty_or_invalid_getrandom_consumes_nothing)
{
	static const char read_only[16] = "read-only";
	char byte;

	assert(syscall(SYS_getrandom, NULL, 0, 0) == 0);
	assert_errno(syscall(SYS_getrandom, NULL, 1, 0), EFAULT);
	assert_errno(syscall(SYS_getrandom, read_only, 1, 0), EFAULT);
	assert_errno(getrandom(&byte, 1, 0x100), EINVAL);
	assert_errno(getrandom(&byte, 1, GRND_RANDOM | GRND_INSECURE), EINVAL);
	assert_getrandom(key, 0);
}

CASE(a_huge_getrandom_stops_at_the_first_fault)
{
	const long len = 3 << 20;
	char *buffer = mmap(NULL, 2 * len, PROT_NONE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	assert(!mprotect(buffer, len, PROT_READ | PROT_WRITE));
	assert(syscall(SYS_getrandom, buffer + 5, 1L << 40, 0) == len - 5);
	assert_stream(key, 0, buffer + 5, len - 5);
	assert_getrandom(key, len - 5);
}

CASE(a_task_stays_dumpable)
{
	assert(!prctl(PR_SET_DUMPABLE, 0));
	assert_getrandom(key, 0);
	assert_read(open("/dev/urandom", O_RDONLY), derive_key(key, DEVICES, 0),
		    0);
}

CASE(io_uring_is_unavailable)
{
	char parameters[120] = {};

	assert_errno(syscall(SYS_io_uring_setup, 1, parameters), ENOSYS);
}
