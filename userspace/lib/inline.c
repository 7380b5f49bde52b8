// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Emits an external definition of each inline function of the public headers.
 */
#define KEYRAND_INLINE extern inline

#include <keyrand.h>
