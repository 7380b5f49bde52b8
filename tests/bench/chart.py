#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Reads the table of make bench, and charts selected speed-ups as SVG."""
import math
import re
import sys

ROWS = (
    "philox4x32, 16 B", "philox4x32, 64 KiB", "threefry2x32, 64 KiB",
    "philox4x64, 64 KiB", "threefry4x64, 64 KiB", "fill f32, 16,384",
    "fill below, 16,384", "fill normal_f32, 16,384", "fill normal_f64, 16,384",
    "fill exponential_f32, 16,384", "fill permutation, 100,000", "one u32",
    "one below", "one normal_f32", "one categorical of 50,000 logits",
    "mlx normal, 250,000", "keyrand cat, 256 MiB", "UML read(), 1 MiB",
    "UML export, philox4x32, 4 KiB",
)
WIDTH, TOP, ROW_HEIGHT = 900, 56, 22
# The x coordinate of a ratio of 1, and the distance to a ratio of 2.
ORIGIN_X, PIXELS_PER_DOUBLING = 390, 70


def ratio_to_x(ratio):
    return round(ORIGIN_X + PIXELS_PER_DOUBLING * math.log2(ratio))


def print_text(x, y, content, anchor="start"):
    print(f'<text x="{x}" y="{y}" text-anchor="{anchor}">{content}</text>')


def main():
    table = {cells[0]: cells for line in sys.stdin
             if (cells := [cell.strip() for cell in line.split("|")[1:-1]])}
    bottom = TOP + ROW_HEIGHT * len(ROWS)

    print('<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" '
          f'font-size="13" width="{WIDTH}" height="{bottom + 10}">')
    print('<rect width="100%" height="100%" fill="white"/>')
    print_text(WIDTH // 2, 20, "Speed-up over the fastest baseline", "middle")
    for ratio in 0.25, 0.5, 1, 2, 4, 8, 16, 32:
        x = ratio_to_x(ratio)
        print(f'<path d="M{x} {TOP - 6}V{bottom}" stroke="#ccc"/>')
        print_text(x, TOP - 12, f"{ratio}×", "middle")

    for index, label in enumerate(ROWS):
        *_, baselines, ratio = table[label]
        baseline = re.match(r"(.*?) [0-9][0-9.,]*(, |$)", baselines)[1]
        left, right = sorted((ORIGIN_X, ratio_to_x(float(ratio))))
        colour = "#2b6cb0" if float(ratio) >= 1 else "#c05621"
        y = TOP + ROW_HEIGHT * index
        print(f'<rect x="{left}" y="{y}" width="{right - left}" height="15" '
              f'fill="{colour}"/>')
        print_text(ratio_to_x(0.25) - 12, y + 12, label, "end")
        print_text(right + 6, y + 12, f"{ratio}× {baseline}")
    print("</svg>")


main()
