// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The generators in arm64's NEON. */
#define VECTOR_BYTES 16
#include "backend-inl.h"

const struct kr_backend kr_neon_backend = { .name = "neon", BACKEND_FUNCTIONS };
