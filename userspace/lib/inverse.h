/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The generators' inverses. For a fixed key, each block function is a
 * bijection.
 */
#ifndef KR_INVERSE_H
#define KR_INVERSE_H

#include <core/generator.h>

void kr_invert_block(const struct keyrand_key *key, const u8 *block,
		     u64 *block_index, u64 *stream);

#endif /* KR_INVERSE_H */
