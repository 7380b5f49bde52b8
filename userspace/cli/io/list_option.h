/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A list of numbers from an option's argument or from a file. */
#ifndef KEYRAND_CLI_IO_LIST_OPTION_H
#define KEYRAND_CLI_IO_LIST_OPTION_H

#include "io/list.h"
#include "options.h"

/*
 * Parses the argument of text_option if it is present, and otherwise the file
 * that file_option names. The caller frees the list's values.
 */
struct list read_list_option(const struct args *args,
			     const struct option_spec *text_option,
			     const struct option_spec *file_option,
			     enum precision precision);

#endif /* KEYRAND_CLI_IO_LIST_OPTION_H */
