// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Each thread's last error message. */
#include <keyrand.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "error.h"

static thread_local char message[256];

const char *keyrand_error(void)
{
	return message;
}

void kr_set_error_message(const char *function_name, const char *format, ...)
{
	int len = snprintf(message, sizeof(message), "%s: ", function_name);
	va_list args;

	va_start(args, format);
	vsnprintf(message + len, sizeof(message) - len, format, args);
	va_end(args);
}

/*
 * For a frequent error, where formatting would take longer than the call
 * itself.
 */
void kr_set_constant_error_message(const char *function_name, const char *text)
{
	strcpy(stpcpy(stpcpy(message, function_name), ": "), text);
}

/* Reports the failure of a system call, and returns -errno. */
int kr_report_errno(const char *function_name, const char *context)
{
	int err = errno;

	return kr_report_error(-err, function_name, "%.150s: %s", context,
			       strerror(err));
}

void kr_abort_with_message(void)
{
	char line[sizeof(message) + 1];

	/* fprintf() to an unbuffered stream takes up to 10 KiB of stack. */
	snprintf(line, sizeof(line), "%s\n", message);
	fputs(line, stderr);
	abort();
}
