/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The active instruction set. */
#ifndef KR_BACKEND_H
#define KR_BACKEND_H

#include "simd/transforms.h"

extern const struct kr_transforms *kr_active_transforms;

/* Set if KEYRAND_BACKEND names a backend that cannot be used. */
extern bool kr_environment_is_invalid;

__cold int kr_report_invalid_environment(const char *function_name);

/* All backends give the same bits, so the active one may change at any time. */
static inline const struct kr_transforms *kr_get_transforms(void)
{
	return READ_ONCE(kr_active_transforms);
}

#endif /* KR_BACKEND_H */
