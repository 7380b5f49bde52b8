/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Compiles the generators for one instruction set. A file whose name ends in
 * -inl.h is compiled once for each instruction set: the including .c file
 * defines VECTOR_BYTES, and the build gives that file the compiler flags.
 */
#ifndef KR_SIMD_BACKEND_INL_H
#define KR_SIMD_BACKEND_INL_H

#include "backend.h"
#include "counter_pairs-inl.h"
#include "philox4x32-inl.h"
#include "philox4x64-inl.h"
#include "threefry2x32-inl.h"
#include "threefry4x64-inl.h"

/* The initialisers of a struct kr_backend, except for its name. */
#define BACKEND_FUNCTIONS                                \
	.fill[KEYRAND_PHILOX4X32] = philox4x32_fill,     \
	.fill[KEYRAND_THREEFRY2X32] = threefry2x32_fill, \
	.fill[KEYRAND_PHILOX4X64] = PHILOX4X64_FILL,     \
	.fill[KEYRAND_THREEFRY4X64] = threefry4x64_fill, \
	.fill_counter_pairs = fill_counter_pairs

#endif /* KR_SIMD_BACKEND_INL_H */
