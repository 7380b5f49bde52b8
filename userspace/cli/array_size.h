/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The number of elements in an array. */
#ifndef KEYRAND_CLI_ARRAY_SIZE_H
#define KEYRAND_CLI_ARRAY_SIZE_H

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

#endif /* KEYRAND_CLI_ARRAY_SIZE_H */
