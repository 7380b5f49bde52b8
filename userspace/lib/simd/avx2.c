// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The transforms in AVX2. */
#define VECTOR_BYTES 32
#define TRANSFORMS kr_avx2_transforms
#define SINGLE_VALUE_FUNCTIONS kr_fma_functions
#include "transforms-inl.h"
