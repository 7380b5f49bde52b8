/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A list of numbers from a NumPy array. */
#ifndef KEYRAND_CLI_IO_LIST_NPY_H
#define KEYRAND_CLI_IO_LIST_NPY_H

#include "io/list.h"

/* data must satisfy has_npy_magic(). Sets list->error if it returns false. */
bool parse_npy(const char *data, size_t size, enum precision precision,
	       struct list *list);

#endif /* KEYRAND_CLI_IO_LIST_NPY_H */
