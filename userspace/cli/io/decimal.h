/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Number formatting. Each function returns the end of its text, without a NUL. */
#ifndef KEYRAND_CLI_IO_DECIMAL_H
#define KEYRAND_CLI_IO_DECIMAL_H

#include <stdint.h>

/* The required size of out, in bytes. */
#define DECIMAL_MAX 48

char *format_u64(char *out, uint64_t value);
char *format_i64(char *out, int64_t value);

/* As "%.*g" in the C locale, for 1 to 17 digits. */
char *format_real(char *out, double value, int digit_count);

#endif /* KEYRAND_CLI_IO_DECIMAL_H */
