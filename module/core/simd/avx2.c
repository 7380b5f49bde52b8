// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The generators in AVX2. */
#define VECTOR_BYTES 32
#include "backend-inl.h"

const struct kr_backend kr_avx2_backend = { .name = "avx2", BACKEND_FUNCTIONS };
