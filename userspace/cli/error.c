// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The library's errors as messages of the command. */
#include <string.h>

#include <keyrand.h>

#include "error.h"

int fatal_exit_status = EXIT_ERROR;

const char *get_library_error(void)
{
	const char *message = keyrand_error();
	const char *colon = strstr(message, ": ");

	return colon ? colon + 2 : message;
}

void die_on_error(int result, const char *context)
{
	if (result < 0)
		die("%s: %s", context, get_library_error());
}
