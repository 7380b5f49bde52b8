// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The generators in plain C, for any CPU and any context. */
#define VECTOR_BYTES 0
#include "backend-inl.h"

const struct kr_backend kr_scalar_backend = { .name = "scalar",
					      BACKEND_FUNCTIONS };
