#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Fit the polynomials of <keyrand/detail/math.h>, and print coefficients.h.

Each is a Chebyshev interpolant, which is close to the best fit of its degree.
The results are part of every stored sample, so they never change.
"""
import struct
from typing import Callable, Iterable

from mpmath import mp, mpf

mp.dps = 50
Function = Callable[[mpf], mpf]


def fit(function: Function, low: mpf, high: mpf, degree: int) -> list[mpf]:
    """Return the coefficients, highest power first."""
    return list(mp.chebyfit(function, [low, high], degree + 1))


def format_double(value: mpf) -> str:
    return float(value).hex()


def format_float(value: mpf) -> str:
    rounded, = struct.unpack("f", struct.pack("f", float(value)))
    return str(rounded.hex()).replace("0000000p", "p") + "f"


def join_lines(texts: Iterable[str], per_line: int = 3) -> list[str]:
    items = list(texts)
    return [", ".join(items[i:i + per_line]) + ","
            for i in range(0, len(items), per_line)]


def print_array(comment: str, declaration: str, body: list[str]) -> None:
    print(f"\n/* {comment} */\nKR_CONSTANT {declaration} = {{")
    for line in body:
        print("\t" + line)
    print("};")


def fit_normal_row(row: int) -> list[str]:
    """Fit |z| over half a binade of t, 4 times the tail probability."""
    def compute_magnitude(x: mpf) -> mpf:
        t = mp.ldexp(x + 1.25 + (row % 2) / 2, row // 2 - 31)
        tail = t / 4 / (1 - mp.ldexp(1, -24))
        return mp.sqrt(2) * mp.erfinv(1 - 2 * tail)

    coefficients = fit(compute_magnitude, -0.25, 0.25, 5)
    first, second = join_lines(map(format_float, coefficients))
    return ["{ " + first, "  " + second[:-1] + " },"]


def main() -> None:
    low, high = mp.sqrt(0.5) - 1, mp.sqrt(2) - 1
    log_f32 = fit(lambda f: (mp.log1p(f) - f) / f**2, low, high, 8)
    log_f64 = fit(lambda z: (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 2) / z,
                  0, (high / (2 + high))**2, 6)
    exp = fit(lambda r: (mp.expm1(r) - r) / r**2,
              -mp.log(2) / 2, mp.log(2) / 2, 9)
    sin = fit(lambda z: mp.sin(2 * mp.pi * mp.sqrt(z)) / mp.sqrt(z),
              0, mpf(1) / 16, 8)

    print("/* SPDX-License-Identifier: GPL-2.0-only OR MIT */")
    print("/* Output of generate_coefficients.py. Highest powers first. */")
    print("#ifndef KEYRAND_DETAIL_COEFFICIENTS_H")
    print("#define KEYRAND_DETAIL_COEFFICIENTS_H\n")
    print("#include <keyrand/detail/portability.h>\n")
    print("/* clang-format off */")
    print_array(
        "(log(1 + f) - f) / f^2, for 1 + f in [sqrt(1/2), sqrt(2)]",
        "float kr_log_f32_coefficients[]",
        join_lines(map(format_float, log_f32)))
    print_array(
        "(2 atanh(s) / s - 2) / z in z = s^2, for s = f / (2 + f)",
        "double kr_log_f64_coefficients[]",
        join_lines(map(format_double, log_f64)))
    print_array(
        "(exp(r) - 1 - r) / r^2, for |r| <= log(2) / 2",
        "double kr_exp_coefficients[]", join_lines(map(format_double, exp)))
    print_array(
        "sin(2 pi r) / r in z = r^2, for |r| <= 1 / 4",
        "double kr_sin_coefficients[]", join_lines(map(format_double, sin)))
    print_array(
        "|z| for each interval of the normal quantile, padded to 32 bytes",
        "float kr_normal_coefficients[64][8] __attribute__((__aligned__(32)))",
        [line for row in range(64) for line in fit_normal_row(row)])
    print("\n#endif /* KEYRAND_DETAIL_COEFFICIENTS_H */")


if __name__ == "__main__":
    main()
