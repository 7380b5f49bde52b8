/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Rounding floats to the 16-bit formats f16 and bf16, for any lane count. */
#ifndef KR_FRAMEWORKS_HALF_H
#define KR_FRAMEWORKS_HALF_H

#include <keyrand/detail/lanes.h>

#define F32_EXPONENT_MASK 0x7f800000U
#define F16_MIN_NORMAL 0x1p-14f

/*
 * These round to nearest even, and require x to be within the format's range.
 */
KR_INLINE kr_f32v round_to_bf16(kr_f32v x)
{
	kr_u32v bits = kr_f32_to_bits(x);

	return kr_f32_from_bits((bits + 0x7fff + (bits >> 16 & 1)) &
				0xffff0000);
}

KR_INLINE kr_f32v round_to_f16(kr_f32v x)
{
	kr_u32v bits = kr_f32_to_bits(x);
	kr_f32v power_of_two = kr_f32_from_bits(bits & F32_EXPONENT_MASK);
	/* Its ulp as a float equals the ulp of x as an f16. */
	kr_f32v rounding_constant =
		kr_max_f32(power_of_two, kr_splat_f32(F16_MIN_NORMAL)) *
		0x1.8p13f;
	kr_f32v rounded = (x + rounding_constant) - rounding_constant;

	return kr_f32_from_bits(kr_f32_to_bits(rounded) |
				(bits & KR_F32_SIGN_BIT));
}

/* These return the 16-bit encoding of a value that the format holds exactly. */
KR_INLINE kr_u32v encode_bf16(kr_f32v x)
{
	return kr_f32_to_bits(x) >> 16;
}

KR_INLINE kr_u32v encode_f16(kr_f32v x)
{
	const kr_f32v min_normal = kr_splat_f32(F16_MIN_NORMAL);
	kr_u32v bits = kr_f32_to_bits(x);
	kr_f32v magnitude = kr_f32_from_bits(bits & ~KR_F32_SIGN_BIT);
	/*
	 * The exponent field of 2^-15 is the difference of the formats' biases.
	 * A subnormal has the fraction of its sum with 2^-14, and an exponent
	 * of 0.
	 */
	kr_f32v bias = kr_select_less_f32(magnitude, min_normal, min_normal,
					  kr_splat_f32(0x1p-15f));

	magnitude = kr_select_less_f32(magnitude, min_normal,
				       magnitude + min_normal, magnitude);
	return (kr_f32_to_bits(magnitude) - kr_f32_to_bits(bias)) >> 13 |
	       (bits >> 16 & 0x8000);
}

#endif /* KR_FRAMEWORKS_HALF_H */
