// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The transforms and the single-value functions in plain C, for any CPU. */
#define VECTOR_BYTES 0
#define TRANSFORMS kr_scalar_transforms
#define SINGLE_VALUE_FUNCTIONS kr_portable_functions
#include "single_value-inl.h"
#include "transforms-inl.h"
