/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Seeds from the kernel's random number generator. */
#ifndef KR_SEED_H
#define KR_SEED_H

#include <unistd.h>

#include "error.h"

static inline int kr_get_random_seed(u64 *seed, const char *function_name)
{
	if (getentropy(seed, sizeof(*seed)))
		return kr_report_errno(function_name,
				       "cannot get a random seed");
	return 0;
}

#endif /* KR_SEED_H */
