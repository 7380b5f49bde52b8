// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The version of the loaded library. */
#include <keyrand.h>

const char *keyrand_version(void)
{
	return KEYRAND_VERSION;
}
