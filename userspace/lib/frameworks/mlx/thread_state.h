/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The key of an MLX call, which may come from the thread's key sequence. */
#ifndef KR_MLX_THREAD_STATE_H
#define KR_MLX_THREAD_STATE_H

#include <keyrand.h>

#include <core/platform.h>

int kr_mlx_resolve_key(u64 *key_word, const struct keyrand_key *key, u64 n,
		       size_t width, const char *function_name);

#endif /* KR_MLX_THREAD_STATE_H */
