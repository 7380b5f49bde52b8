/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* File identity, sysfs attributes and directory syncs. */
#ifndef KEYRAND_CLI_IO_FILE_H
#define KEYRAND_CLI_IO_FILE_H

#include <stddef.h>
#include <sys/stat.h>

/* Removes the newline. Returns false if the file is unreadable or empty. */
bool read_first_line(const char *path, char *line, size_t size);
/* read_first_line() of the file name in a sysfs directory. */
bool read_sysfs_attribute(const char *directory, const char *name, char *line,
			  size_t size);
bool is_same_file(const struct stat *first, const struct stat *second);
/* Whether path names the file that fd refers to. */
bool is_open_as(int fd, const char *path);
/* Whether path is "-", or another name for stdin such as /dev/stdin. */
bool is_standard_input(const char *path);
/* Exits if path, absent or a regular file, is in /dev: a mistyped device name. */
void reject_file_in_dev(const char *path);
/* Makes the directory entry of a new file durable. */
void sync_parent_directory(const char *path);

#endif /* KEYRAND_CLI_IO_FILE_H */
