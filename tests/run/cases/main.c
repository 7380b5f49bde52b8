// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs the cases and prints TAP. cmocka would run them all in one process. */
#include <sys/auxv.h>
#include <sys/random.h>

#include "cases.h"

#define CASE_TIMEOUT_SECONDS 120

static struct {
	const char *name;
	void (*function)(struct keyrand_key key);
} cases[64];
static int case_count;

void add_case(const char *name, void (*function)(struct keyrand_key key))
{
	cases[case_count].name = name;
	cases[case_count++].function = function;
}

struct keyrand_key derive_key(struct keyrand_key key, int source,
			      uint64_t index)
{
	assert(!keyrand_key_child(&key, source, &key));
	assert(!keyrand_key_child(&key, index, &key));
	return key;
}

void assert_stream(struct keyrand_key key, uint64_t position, const void *data,
		   size_t len)
{
	char expected[256];

	for (size_t offset = 0; offset < len; offset += sizeof(expected)) {
		size_t count = len - offset;

		if (count > sizeof(expected))
			count = sizeof(expected);
		assert(!keyrand_key_read(&key, position + offset, expected,
					 count));
		assert(!memcmp((const char *)data + offset, expected, count));
	}
}

void assert_getrandom(struct keyrand_key key, uint64_t position)
{
	char bytes[16];

	assert(getrandom(bytes, sizeof(bytes), 0) == sizeof(bytes));
	assert_stream(key, position, bytes, sizeof(bytes));
}

void assert_read(int fd, struct keyrand_key key, uint64_t position)
{
	char bytes[16];

	assert(read(fd, bytes, sizeof(bytes)) == sizeof(bytes));
	assert_stream(key, position, bytes, sizeof(bytes));
}

void assert_child_succeeds(pid_t pid)
{
	int status;

	assert(pid > 0 && waitpid(pid, &status, __WALL) == pid && !status);
}

void build_check_arguments(char *argv[5], struct keyrand_key key,
			   int exec_index, int position)
{
	static char key_text[KEYRAND_TEXT_MAX], numbers[2][16];

	assert(keyrand_key_format(&key, key_text, sizeof(key_text)) >= 0);
	sprintf(numbers[0], "%d", exec_index);
	sprintf(numbers[1], "%d", position);
	memcpy(argv,
	       (char *[]){ "/proc/self/exe", key_text, numbers[0], numbers[1],
			   NULL },
	       5 * sizeof(*argv));
}

static void assert_at_random(struct keyrand_key key, long exec_index)
{
	assert_stream(derive_key(key, EXECS, exec_index), 0,
		      (void *)getauxval(AT_RANDOM), 16);
}

/* The C library may draw a few bytes while it starts, for malloc(). */
static void check_after_exec(char **argv)
{
	const long position = strtol(argv[3], NULL, 10);
	char actual[16], expected[64];
	struct keyrand_key key;

	assert(getrandom(actual, sizeof(actual), 0) == sizeof(actual));
	assert(!keyrand_key_parse(&key, argv[1]));
	assert(!keyrand_key_read(&key, position, expected, sizeof(expected)));
	assert(memmem(expected, sizeof(expected), actual, sizeof(actual)));
	assert_at_random(key, strtol(argv[2], NULL, 10));
}

int main(int argc, char **argv)
{
	int failure_count = 0;
	struct keyrand_key key;

	if (argc > 1) {
		check_after_exec(argv);
		return 0;
	}
	assert(!keyrand_key_init(&key, KEYRAND_PHILOX4X32, 42, 0));
	assert_at_random(key, 0);
	/* This also initializes malloc(), which then draws nothing in a case. */
	printf("1..%d\n", case_count);
	for (int i = 0; i < case_count; i++) {
		int status;

		fflush(stdout);
		if (!fork()) {
			closefrom(3);
			alarm(CASE_TIMEOUT_SECONDS);
			cases[i].function(derive_key(key, TASKS, i));
			_exit(0);
		}
		assert(wait(&status) > 0);
		failure_count += !!status;
		printf("%sok %d - %s\n", status ? "not " : "", i + 1,
		       cases[i].name);
	}
	return !!failure_count;
}
