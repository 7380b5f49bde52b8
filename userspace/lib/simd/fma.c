// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The single-value functions with x86's fma instruction, which its baseline
 * lacks.
 */
#define SINGLE_VALUE_FUNCTIONS kr_fma_functions
#include "single_value-inl.h"
