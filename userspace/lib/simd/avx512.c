// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The transforms in AVX-512. */
#define VECTOR_BYTES 64
#define TRANSFORMS kr_avx512_transforms
#define SINGLE_VALUE_FUNCTIONS kr_fma_functions
#include "transforms-inl.h"
