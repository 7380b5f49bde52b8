// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The page caches between a file and its medium. O_DIRECT bypasses only the
 * file's own: each loop device below it reads through that of its backing file.
 */
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <linux/major.h>
#include <stdio.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "error.h"
#include "io/file.h"
#include "disk/page_cache.h"

/* Bounds the recursion where a backing file's path now names another file. */
#define STACK_DEPTH_MAX 32

static bool drop_file_cache(int fd, const char *path, int depth);

static bool drop_backing_file_cache(const char *disk_directory, int depth)
{
	char path[PATH_MAX], direct_io[4];
	struct stat status;
	bool synced;
	int fd = -1;

	if (!read_sysfs_attribute(disk_directory, "loop/backing_file", path,
				  sizeof(path)))
		return true;
	if (!stat(path, &status) &&
	    (S_ISREG(status.st_mode) || S_ISBLK(status.st_mode)))
		fd = open(path, O_RDONLY);
	if (fd < 0) {
		read_sysfs_attribute(disk_directory, "loop/dio", direct_io,
				     sizeof(direct_io));
		if (strcmp(direct_io, "1") != 0)
			warnx("cannot open the backing file %s; its page cache is not bypassed",
			      path);
		return true;
	}
	synced = drop_file_cache(fd, path, depth + 1);
	close(fd);
	return synced;
}

/* device_directory is the directory of a block device in sysfs. */
static bool drop_lower_caches(const char *device_directory, int depth)
{
	char path[PATH_MAX];
	glob_t lower_devices = {};
	bool synced;

	if (depth > STACK_DEPTH_MAX)
		return true;
	snprintf(path, sizeof(path), "%s/partition", device_directory);
	if (!access(path, F_OK)) {
		snprintf(path, sizeof(path), "%s/..", device_directory);
		return drop_lower_caches(path, depth + 1);
	}

	synced = drop_backing_file_cache(device_directory, depth);
	/* Device mapper and RAID list the devices that they are built on. */
	snprintf(path, sizeof(path), "%s/slaves/*", device_directory);
	glob(path, 0, NULL, &lower_devices);
	for (size_t i = 0; i < lower_devices.gl_pathc; i++)
		synced &=
			drop_lower_caches(lower_devices.gl_pathv[i], depth + 1);
	globfree(&lower_devices);
	return synced;
}

static bool drop_file_cache(int fd, const char *path, int depth)
{
	bool synced = !fdatasync(fd) || errno == EINVAL || errno == EROFS;
	char device_directory[64];
	struct stat status;
	dev_t device;

	if (!synced)
		warn("%s: cannot sync", path);
	/* On tmpfs the cache is the only copy, so this has no effect. */
	posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);

	if (fstat(fd, &status))
		die_errno("%s", path);
	device = S_ISBLK(status.st_mode) ? status.st_rdev : status.st_dev;
	snprintf(device_directory, sizeof(device_directory),
		 "/sys/dev/block/%u:%u", major(device), minor(device));
	if (major(device) == LOOP_MAJOR && access(device_directory, F_OK))
		warn("%s: the page cache of the loop device's backing file is not bypassed: %s",
		     path, device_directory);
	return drop_lower_caches(device_directory, depth) && synced;
}

bool drop_page_caches(int fd, const char *path)
{
	return drop_file_cache(fd, path, 0);
}
