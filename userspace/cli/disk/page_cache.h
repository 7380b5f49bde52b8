/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Page cache eviction, so that verify reads the storage medium. */
#ifndef KEYRAND_CLI_DISK_PAGE_CACHE_H
#define KEYRAND_CLI_DISK_PAGE_CACHE_H

/*
 * Syncs and drops the page cache of fd and of every loop device's backing file
 * below it. Prints a warning and returns false if a sync fails.
 */
bool drop_page_caches(int fd, const char *path);

#endif /* KEYRAND_CLI_DISK_PAGE_CACHE_H */
