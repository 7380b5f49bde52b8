// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Helpers for paths and file metadata. */
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "error.h"
#include "io/file.h"

bool read_first_line(const char *path, char *line, size_t size)
{
	FILE *file = fopen(path, "r");
	bool found = file && fgets(line, (int)size, file);

	if (file)
		fclose(file);
	line[found ? strcspn(line, "\n") : 0] = '\0';
	return found;
}

bool read_sysfs_attribute(const char *directory, const char *name, char *line,
			  size_t size)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s", directory, name);
	return read_first_line(path, line, size);
}

bool is_same_file(const struct stat *first, const struct stat *second)
{
	return first->st_dev == second->st_dev &&
	       first->st_ino == second->st_ino;
}

bool is_open_as(int fd, const char *path)
{
	struct stat open_file, named_file;

	return !fstat(fd, &open_file) && !stat(path, &named_file) &&
	       is_same_file(&open_file, &named_file);
}

bool is_standard_input(const char *path)
{
	return !strcmp(path, "-") || is_open_as(STDIN_FILENO, path);
}

static bool is_in_directory(const char *path, const char *directory)
{
	size_t len = strlen(directory);

	return !strncmp(path, directory, len) &&
	       (!path[len] || path[len] == '/');
}

/* /dev/shm, and any other filesystem mounted below /dev, holds regular files. */
void reject_file_in_dev(const char *path)
{
	struct stat status, dev_status;
	char resolved[PATH_MAX];

	if (!realpath(access(path, F_OK) ? dirname(strdupa(path)) : path,
		      resolved))
		return;
	if (is_in_directory(resolved, "/dev") &&
	    !is_in_directory(resolved, "/dev/shm") &&
	    !stat(resolved, &status) && !stat("/dev", &dev_status) &&
	    status.st_dev == dev_status.st_dev)
		die("%s is in /dev but is not a device; check the name", path);
}

void sync_parent_directory(const char *path)
{
	int fd = open(dirname(strdupa(path)), O_RDONLY | O_DIRECTORY);

	/* A directory may be writable and not readable. */
	if (fd < 0)
		return;
	if (fsync(fd) && errno != EINVAL)
		die_errno("cannot sync the directory of %s", path);
	close(fd);
}
