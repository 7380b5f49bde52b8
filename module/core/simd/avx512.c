// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The generators in AVX-512. */
#define VECTOR_BYTES 64
#include "backend-inl.h"

const struct kr_backend kr_avx512_backend = { .name = "avx512",
					      BACKEND_FUNCTIONS };
