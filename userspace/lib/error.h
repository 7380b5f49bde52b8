/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Error messages. Throughout the library, function_name is the public function
 * that the message is to name.
 */
#ifndef KR_ERROR_H
#define KR_ERROR_H

#include <errno.h>

#include <core/platform.h>

__cold __printf(2, 3) void kr_set_error_message(const char *function_name,
						const char *format, ...);

void kr_set_constant_error_message(const char *function_name, const char *text);

/* These set the thread's message, and evaluate to a negative errno. */
#define kr_report_error(err, function_name, ...) \
	(kr_set_error_message(function_name, __VA_ARGS__), (err))
#define kr_report_invalid(function_name, ...) \
	kr_report_error(-EINVAL, function_name, __VA_ARGS__)
int kr_report_errno(const char *function_name, const char *context);

[[noreturn]] void kr_abort_with_message(void);

#endif /* KR_ERROR_H */
