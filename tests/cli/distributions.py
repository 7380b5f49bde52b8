# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The table of distributions for the command's tests.

The expected values are computed from model.py by each documented formula.
"""
import math
import statistics

import numpy as np

import model

SEED, OFFSET, N = 42, 5, 600

STREAM = model.read_stream(SEED, OFFSET, 16 * N)
U32 = np.frombuffer(STREAM, "<u4").astype("u8")
U64 = U32[0::2] << np.uint64(32) | U32[1::2]
F32 = ((U32 >> 8) * 2.0**-24).astype("f4")
F64 = (U64 >> 11) * 2.0**-53
OPEN32 = (2 * (U32 >> 9) + 1) * 2.0**-24
OPEN64 = (2 * (U64 >> 12) + 1) * 2.0**-53
# Standard normal variates: by Box-Muller, and by the inverse CDF.
Z64 = np.sqrt(-2 * np.log1p(-F64[0::2])) * np.cos(2 * math.pi * F64[1::2])
Z32 = np.array([
    statistics.NormalDist().inv_cdf((2 * (w % 2**31) + 1) * 2.0**-33)
    * (1 if w >> 31 else -1) for w in U32.tolist()])
P_LIST = np.resize([0.125, 1, 0, 0.75], N)


def sample_below(bound):
    return [x % bound for x in U64.tolist() if x >= 2**64 % bound]


def sample_permutations(size):
    words = iter(U64.tolist())
    for _ in range(N // size):
        order = list(range(size))
        for i in range(size - 1, 0, -1):
            j = next(words) % (i + 1)
            order[i], order[j] = order[j], order[i]
        yield from order


def sample_categorical(weights):
    sums = np.cumsum(weights)
    return np.searchsorted(sums, F64 * sums[-1], side="right")


# The arguments, the dtype, the expected values and the tolerance (0 is exact).
# Every distribution has at least one row, in the order of the command's help.
CASES = [
    ("u32", "<u4", U32, 0),
    ("u64", "<u8", U64, 0),
    ("f32", "<f4", F32, 0),
    ("f64", "<f8", F64, 0),
    ("below --bound 10", "<u8", sample_below(10), 0),
    ("below --n 0xc000000000000000", "<u8", sample_below(3 << 62), 0),
    ("range --lo -5 --hi 4", "<i8", [x - 5 for x in sample_below(10)], 0),
    (f"range --lo {-2**63} --hi {2**63 - 1}", "<i8",
     [x - 2**63 for x in sample_below(2**64)], 0),
    ("permutation", "<i8", list(sample_permutations(N)), 0),
    ("permutation --bound 6", "<i8", list(sample_permutations(6)), 0),
    ("uniform_f32", "<f4", F32, 0),
    ("uniform_f32 --lo -2 --hi 3", "<f4", F32 * 5 - 2, 0),
    ("uniform_f64 --lo -2 --hi 3", "<f8", F64 * 5 - 2, 0),
    ("normal_f32", "<f4", Z32, 1e-6),
    ("normal_f32 --mean 7 --stddev 0.5", "<f4", 7 + Z32 / 2, 1e-6),
    ("normal_f64 --mean 7 --stddev 0.5", "<f8", 7 + Z64 / 2, 1e-13),
    ("boxmuller_f32 --mean 7 --stddev 0.5", "<f4", 7 + Z64 / 2, 1e-6),
    ("exponential_f32", "<f4", -np.log(OPEN32), 1e-6),
    ("exponential_f32 --rate 4", "<f4", -np.log(OPEN32) / 4, 1e-6),
    ("exponential_f64 --rate 4", "<f8", -np.log(OPEN64) / 4, 1e-13),
    ("gumbel_f32", "<f4", -np.log(-np.log(OPEN32)), 1e-6),
    ("gumbel_f64", "<f8", -np.log(-np.log(OPEN64)), 1e-13),
    ("bernoulli_f32", "|b1", U32 < 2**31, 0),
    ("bernoulli_f32 --p 0.25", "|b1", U32 < 2**30, 0),
    ("bernoulli_f64 --p 0.25", "|b1", F64 < 0.25, 0),
    ("bernoulli_f32 --p .125,1,0,.75", "|b1", U32[:N] < P_LIST * 2**32, 0),
    ("bernoulli_f64 --p .125,1,0,.75", "|b1", F64[:N] < P_LIST, 0),
    ("categorical --weights 1,2,0,5", "<i8",
     sample_categorical([1, 2, 0, 5]), 0),
    ("categorical --logits 1,-inf,2", "<i8",
     sample_categorical(np.exp([1, -np.inf, 2])), 0),
    ("categorical --logits 1000,1001,999 --temperature 0.5", "<i8",
     sample_categorical(np.exp([0, 2, -2])), 0),
]
NAMES = list(dict.fromkeys(case[0].split()[0] for case in CASES))
