// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The transforms in arm64's NEON. */
#define VECTOR_BYTES 16
#define TRANSFORMS kr_neon_transforms
#define SINGLE_VALUE_FUNCTIONS kr_portable_functions
#include "transforms-inl.h"
