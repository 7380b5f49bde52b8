// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <ctype.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

void assert_that_at(bool condition, const char *file, int line,
		    const char *format, ...)
{
	char message[512];
	va_list arguments;

	if (condition)
		return;
	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	printf("# on backend %s\n", keyrand_backend());
	_assert_true(false, message, file, line);
}

void assert_ok_at(int result, const char *file, int line)
{
	assert_that_at(!result, file, line, "%d: %s", result, keyrand_error());
}

static bool is_identifier_char(char c)
{
	return isalnum((unsigned char)c) || c == '_';
}

static bool contains_any_keyword(const char *text, const char *keywords)
{
	while (*keywords) {
		size_t len = strcspn(keywords, "|");

		for (const char *start = text; *start; start++)
			if (!strncmp(start, keywords, len) &&
			    !is_identifier_char(start[len]) &&
			    (start == text || !is_identifier_char(start[-1])))
				return true;
		keywords += len + !!keywords[len];
	}
	return false;
}

void assert_error_at(int result, int error, const char *function,
		     const char *keywords, const char *file, int line)
{
	const char *message = keyrand_error();

	assert_that_at(result == error, file, line,
		       "%s (%s) returned %d, expected %d", function, keywords,
		       result, error);
	assert_that_at(contains_any_keyword(message, function) &&
			       contains_any_keyword(message, keywords),
		       file, line, "\"%s\" does not contain %s and %s", message,
		       function, keywords);
}

void assert_canary_intact(const void *buf, size_t len)
{
	const uint8_t *bytes = buf;

	for (size_t i = 0; i < len; i++)
		assert_int_equal(bytes[i], CANARY_BYTE);
}

void assert_keys_equal(struct keyrand_key a, struct keyrand_key b)
{
	assert_memory_equal(&a, &b, sizeof(a));
}

uint64_t splitmix64(uint64_t x)
{
	x += 0x9e3779b97f4a7c15;
	x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
	x = (x ^ x >> 27) * 0x94d049bb133111eb;
	return x ^ x >> 31;
}

uint64_t random_u64(void)
{
	static uint64_t call_count;

	return splitmix64(call_count++ * 0x9e3779b97f4a7c15);
}

uint64_t random_below(uint64_t n)
{
	return random_u64() % n;
}

double random_unit(void)
{
	return (random_u64() >> 11) * 0x1p-53;
}

struct keyrand_key random_key(uint32_t generator)
{
	const struct generator *row = get_generator(generator);
	struct keyrand_key key = { .generator = generator };

	for (size_t i = 0; i < row->key_word_count; i++)
		key.key[i] = random_u64();
	if (row->has_stream)
		key.stream = random_u64();
	return key;
}

struct keyrand_rng make_rng(struct keyrand_key key, uint64_t position)
{
	struct keyrand_cursor cursor = { key, position };
	struct keyrand_rng rng = {};

	assert_ok(keyrand_rng_restore(&rng, &cursor));
	return rng;
}

uint64_t get_position(const struct keyrand_rng *rng)
{
	struct keyrand_cursor cursor;

	assert_ok(keyrand_rng_freeze(rng, &cursor));
	return cursor.position;
}

void *get_guarded_buffer(size_t len)
{
	static char *area;

	if (!area) {
		area = mmap(NULL, 3 * GUARDED_BYTES_MAX, PROT_NONE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
		assert_true(area != MAP_FAILED);
		area += GUARDED_BYTES_MAX;
		assert_ok(mprotect(area, GUARDED_BYTES_MAX,
				   PROT_READ | PROT_WRITE));
	}
	assert_true(len <= GUARDED_BYTES_MAX);
	return memset(area + GUARDED_BYTES_MAX - len, CANARY_BYTE, len);
}

int run_in_child(void (*function)(const void *), const void *argument,
		 char *stderr_text, size_t size)
{
	int status, stderr_fd = memfd_create("stderr", 0);
	ssize_t len;
	pid_t pid;

	fflush(NULL);
	pid = fork();
	assert_true(stderr_fd >= 0 && pid >= 0);
	if (!pid) {
		/* A failed assertion must abort, and not run the next test. */
		setenv("CMOCKA_TEST_ABORT", "1", 1);
		signal(SIGSEGV, SIG_DFL);
		setrlimit(RLIMIT_CORE, &(struct rlimit){});
		dup2(stderr_fd, STDERR_FILENO);
		function(argument);
		_exit(0);
	}
	assert_int_equal(waitpid(pid, &status, 0), pid);
	len = pread(stderr_fd, stderr_text, size - 1, 0);
	assert_true(len >= 0);
	stderr_text[len] = '\0';
	close(stderr_fd);
	return status;
}

void assert_aborts(void (*function)(const void *), const void *argument,
		   char *stderr_text, size_t size)
{
	int status = run_in_child(function, argument, stderr_text, size);

	assert_that(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT,
		    "wait status %#x, expected SIGABRT: %s", status,
		    stderr_text);
}

int run_for_transforms(const char *name, CMUnitTestFunction test)
{
	const size_t count = get_transform_count();
	struct CMUnitTest tests[count];
	char names[count][96];

	for (size_t n = 0; n < count; n++) {
		snprintf(names[n], sizeof(names[n]), "%s: %s", name,
			 get_transform(n)->label);
		tests[n] = (struct CMUnitTest){
			.name = names[n],
			.test_func = test,
			.initial_state = (void *)get_transform(n),
		};
	}
	return _cmocka_run_group_tests(name, tests, count, NULL, NULL);
}
