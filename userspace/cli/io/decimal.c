// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * printf() takes a hundred times as long to format a value as the library takes
 * to generate it. For most magnitudes, 128-bit integer arithmetic yields the
 * exact digits, so those are formatted here and the rest by printf().
 */
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include "io/decimal.h"

#define U64_DIGITS 20
#define FRACTION_BITS 52
#define EXPONENT_BIAS 1023

/* 5^27 is the largest power of 5 that fits in 64 bits. */
#define SCALE_MAX 27

static uint64_t powers_of_5[SCALE_MAX + 1];
static char digit_pairs[100][2];

[[gnu::constructor]] static void init_tables(void)
{
	for (int i = 0; i <= SCALE_MAX; i++)
		powers_of_5[i] = i ? 5 * powers_of_5[i - 1] : 1;
	for (int i = 0; i < 100; i++) {
		digit_pairs[i][0] = (char)('0' + i / 10);
		digit_pairs[i][1] = (char)('0' + i % 10);
	}
}

/* Writes backwards from end, two digits at a time; returns the first digit. */
static char *write_digits(char *end, uint64_t value)
{
	do {
		end -= 2;
		memcpy(end, digit_pairs[value % 100], 2);
		value /= 100;
	} while (value);
	return end + (*end == '0');
}

/* A fixed-size memcpy() is inlined; only its first len bytes are used. */
static char *copy_digits(char *out, const char *digits, ptrdiff_t len)
{
	memcpy(out, digits, U64_DIGITS);
	return out + len;
}

char *format_u64(char *out, uint64_t value)
{
	char buffer[2 * U64_DIGITS] = "";
	char *end = buffer + U64_DIGITS;
	char *first = write_digits(end, value);

	return copy_digits(out, first, end - first);
}

char *format_i64(char *out, int64_t value)
{
	*out = '-';
	return format_u64(out + (value < 0),
			  value < 0 ? -(uint64_t)value : (uint64_t)value);
}

/* a * b / 2^shift, rounded half to even, for a shift of 1 to 63. */
static uint64_t multiply_and_round(uint64_t a, uint64_t b, int shift)
{
	/* In halves, as 32-bit machines have no 128-bit type. */
	uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
	uint64_t cross = a1 * b0 + (a0 * b0 >> 32);
	uint64_t high =
		a1 * b1 + (cross >> 32) + ((a0 * b1 + (uint32_t)cross) >> 32);
	uint64_t low = a * b;
	uint64_t integer_part = high << (64 - shift) | low >> shift;
	uint64_t fraction = low << (64 - shift);

	return integer_part + ((fraction | (integer_part & 1)) > 1ULL << 63);
}

/*
 * Rounds |value| to significand * 10^(decimal_exponent - digit_count + 1).
 * Returns false if that needs more than 128 bits.
 */
static bool round_to_digits(double value, int digit_count,
			    uint64_t *significand, int *decimal_exponent)
{
	const uint64_t implicit_bit = 1ULL << FRACTION_BITS;
	uint64_t bits;
	int exponent;

	memcpy(&bits, &value, sizeof(bits));
	exponent = (int)(bits << 1 >> (FRACTION_BITS + 1)) - EXPONENT_BIAS;
	/* floor(exponent * log10(2)), which may be too low by 1. */
	for (*decimal_exponent = exponent * 78913 >> 18;; ++*decimal_exponent) {
		int scale = digit_count - 1 - *decimal_exponent;
		int shift = FRACTION_BITS - exponent - scale;

		if (scale < 0 || scale > SCALE_MAX || shift < 1 || shift > 63)
			return false;
		*significand =
			multiply_and_round(implicit_bit | bits % implicit_bit,
					   powers_of_5[scale], shift);
		if (*significand < powers_of_5[digit_count] << digit_count)
			return true;
	}
}

char *format_real(char *out, double value, int digit_count)
{
	char buffer[2 * U64_DIGITS + 1] = "000000000000000000000";
	char *first, *end = buffer + U64_DIGITS + 1;
	uint64_t significand;
	int decimal_exponent;

	/* Below 0.0001, %g uses exponential notation. */
	if (!round_to_digits(value, digit_count, &significand,
			     &decimal_exponent) ||
	    decimal_exponent < -4)
		return out +
		       snprintf(out, DECIMAL_MAX, "%.*g", digit_count, value);

	first = write_digits(end, significand);
	if (decimal_exponent < 0) {
		first += decimal_exponent;
		decimal_exponent = 0;
	}
	*out = '-';
	out = copy_digits(out + !!signbit(value), first, decimal_exponent + 1);
	first += decimal_exponent + 1;
	while (end > first && end[-1] == '0')
		end--;
	if (end == first)
		return out;
	*out = '.';
	return copy_digits(out + 1, first, end - first);
}
