/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The operations on a device file that an attached rng uses. */
#ifndef KR_DEVICE_H
#define KR_DEVICE_H

#include <keyrand.h>

int kr_device_get_cursor(int fd, struct keyrand_cursor *cursor,
			 const char *function_name);
int kr_device_set_cursor(int fd, const struct keyrand_cursor *cursor,
			 const char *function_name);
int kr_device_seek(int fd, int64_t offset, int whence, uint64_t *position,
		   const char *function_name);
int kr_device_check_length(int fd, uint64_t min_length,
			   const char *function_name);
int kr_device_read(int fd, void *buf, size_t len, const char *function_name);

#endif /* KR_DEVICE_H */
