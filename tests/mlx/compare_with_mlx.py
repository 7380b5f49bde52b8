# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Usage: compare_with_mlx.py LIBKEYRAND [SEED]

Compares the MLX layer with MLX itself, on random keys and shapes, and
times both on one core. Prints TAP; the times cannot fail a test.
"""
import ctypes
import os
import random
import sys
import timeit
from ctypes import c_float, c_int64, c_size_t, c_uint64

os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import mlx.core as mx  # noqa: E402 (its threads inherit the CPU affinity)
import numpy as np  # noqa: E402

MLX_VERSION = tuple(map(int, mx.__version__.split(".")[:3]))
TRIAL_COUNT = 300
FLOAT_TYPES = {1: mx.float32, 2: mx.float16, 3: mx.bfloat16}
INTEGER_TYPES = {
    4: mx.int8,
    5: mx.uint8,
    6: mx.int16,
    7: mx.uint16,
    8: mx.int32,
    9: mx.uint32,
    10: mx.int64,
    11: mx.uint64,
}

lib = ctypes.CDLL(sys.argv[1])
lib.keyrand_error.restype = lib.keyrand_backend.restype = ctypes.c_char_p
seed = int(sys.argv[2]) if sys.argv[2:] else random.getrandbits(63)
prng = random.Random(seed)


def call_keyrand(name, *arguments):
    if getattr(lib, "keyrand_mlx_" + name)(*arguments):
        raise RuntimeError(lib.keyrand_error().decode())


def make_keys():
    """Returns one random key, in keyrand's and in MLX's representation."""
    key, value = (c_uint64 * 6)(), prng.getrandbits(64)
    call_keyrand("key", key, c_uint64(value))
    return key, mx.random.key(value)


def fill_array(name, key, shape, dtype, *parameters):
    out = np.empty(shape, f"u{dtype.size}")
    call_keyrand(name, key, out.ctypes, c_size_t(out.size), *parameters)
    return mx.array(out).view(dtype)


def count_differences(actual, expected, tolerance=0):
    """Counts all elements, the unequal ones and those out of tolerance."""
    actual, expected = (
        np.array(
            x.astype(mx.float32) if x.dtype == mx.bfloat16 else x, np.float64
        )
        for x in (actual, expected)
    )
    failed = ~(abs(actual - expected) <= tolerance)
    return np.array([expected.size, (actual != expected).sum(), failed.sum()])


def get_ulp(x, dtype):
    size = np.array(mx.abs(x).astype(mx.float32))
    return mx.finfo(dtype).eps * np.maximum(
        size, 2.0**-14 * (dtype == mx.float16)
    )


def random_shape(dimensions):
    """Returns a random shape of fewer than 2^18 elements."""
    exponents = sorted(prng.uniform(0, 18) for _ in range(dimensions))
    return [int(2**exponent) for exponent in np.diff([0, *exponents])]


def check_bits(key, mlx_key, shape):
    # Python has no random.bits, but split returns the same words.
    n = int(np.prod(shape))
    expected = mx.random.split(mlx_key, n).reshape(-1)
    dtype = prng.choice([mx.uint8, mx.uint16, mx.uint32])
    actual = fill_array(
        "bits_array", key, 8 * n // dtype.size, dtype, c_size_t(dtype.size)
    )
    return count_differences(actual, expected.view(dtype))


def check_split(key, mlx_key, shape):
    children = np.empty((shape[0], 6), np.uint64)
    call_keyrand("split", key, children.ctypes, c_size_t(shape[0]))
    words = np.stack([children[:, 2] >> 32, children[:, 2] & 0xFFFFFFFF], 1)
    return count_differences(
        mx.array(words), mx.random.split(mlx_key, shape[0])
    )


def check_uniform(key, mlx_key, shape):
    type_id, dtype = prng.choice(list(FLOAT_TYPES.items()))
    low, high = sorted(c_float(prng.gauss(0, 30)).value for _ in range(2))
    actual = fill_array(
        "uniform", key, shape, dtype, type_id, c_float(low), c_float(high)
    )
    return count_differences(
        actual, mx.random.uniform(low, high, shape, dtype, key=mlx_key)
    )


def check_normal(key, mlx_key, shape):
    type_id, dtype = prng.choice(list(FLOAT_TYPES.items()))
    loc, scale = prng.choice(
        [(0.0, 1.0), (prng.gauss(0, 1), prng.uniform(0.1, 3))]
    )
    actual = fill_array(
        "normal", key, shape, dtype, type_id, c_float(loc), c_float(scale)
    )
    expected = mx.random.normal(shape, dtype, loc, scale, key=mlx_key)
    return count_differences(
        actual, expected, 4 * get_ulp(mx.abs(expected) + abs(loc), dtype)
    )


def check_gumbel(key, mlx_key, shape):
    type_id, dtype = prng.choice(list(FLOAT_TYPES.items()))
    actual = fill_array("gumbel", key, shape, dtype, type_id)
    expected = mx.random.gumbel(shape, dtype, key=mlx_key)
    expected = mx.where(mx.isneginf(expected), actual, expected)
    return count_differences(
        actual, expected, 1e-6 if dtype == mx.float32 else get_ulp(
            expected, dtype
        )
    )


def check_bernoulli(key, mlx_key, shape):
    p = prng.random()
    actual = fill_array("bernoulli", key, shape, mx.bool_, c_float(p))
    return count_differences(
        actual, mx.random.bernoulli(p, shape, key=mlx_key)
    )


def check_randint(key, mlx_key, shape):
    # MLX 0.31 truncates negative values and can return high; keyrand does not.
    type_id, dtype = prng.choice(list(INTEGER_TYPES.items()))
    # A range of at least 2^-13 of its upper bound holds 1024 floats.
    high = prng.randrange(1, 2 ** min(8 * dtype.size - 1, 24))
    low = prng.randrange(high - (high >> 13))
    actual = fill_array(
        "randint", key, shape, dtype, type_id, c_int64(low), c_int64(high)
    )
    expected = mx.random.randint(low, high, shape, dtype, key=mlx_key)
    return count_differences(actual, mx.minimum(expected, high - 1))


def draw_categorical(key, logits, samples):
    out = np.empty((logits.shape[0], logits.shape[2], samples), np.uint32)
    call_keyrand(
        "categorical",
        key,
        out.ctypes,
        logits.ctypes,
        *map(c_size_t, (*logits.shape, samples)),
    )
    return out


def random_logits(shape):
    return np.random.default_rng(prng.getrandbits(64)).standard_normal(
        shape, np.float32
    )


def check_categorical(key, mlx_key, _):
    *shape, samples = random_shape(4)
    if MLX_VERSION >= (0, 32, 1) and shape[0] * shape[2] == 1:
        # These versions draw from a single distribution by an inverse CDF.
        shape[0] = 2
    logits = random_logits(shape)
    logits[:, 1::3] = -np.inf
    expected = mx.random.categorical(
        mx.array(logits), 1, num_samples=samples, key=mlx_key
    )
    return count_differences(
        mx.array(draw_categorical(key, logits, samples)), expected
    )


def check_sequence(_, __, shape):
    value, counts = prng.getrandbits(64), 0
    lib.keyrand_mlx_seed(c_uint64(value))
    mx.random.seed(value)
    checks = [check_uniform, check_bernoulli, check_randint]
    for check in prng.choices(checks, k=4):
        counts += check(None, None, shape)
    return counts


def run_checks():
    checks = [
        check_bits,
        check_split,
        check_uniform,
        check_normal,
        check_gumbel,
        check_bernoulli,
        check_randint,
        check_categorical,
        check_sequence,
    ]
    print(f"1..{len(checks)}")
    for number, check in enumerate(checks, 1):
        total, unequal, failed = sum(
            check(*make_keys(), random_shape(prng.randint(1, 3)))
            for _ in range(TRIAL_COUNT)
        )
        print(
            f"{'not ok' if failed else 'ok'} {number} - "
            f"{check.__name__.removeprefix('check_')}: "
            f"{total} elements, {unequal} unequal, {failed} out of tolerance"
        )


def report_times():
    key, mlx_key = make_keys()
    n = 1 << 20
    out, size = np.empty(n, np.uint32), c_size_t(n)
    unit = (1, c_float(0), c_float(1))
    logits = random_logits((32, n // 32, 1))
    mlx_logits = mx.array(logits[..., 0])
    benchmarks = {
        "bits": (
            lambda: call_keyrand(
                "bits_array", key, out.ctypes, size, c_size_t(4)
            ),
            lambda: mx.random.split(mlx_key, n // 2),
        ),
        "uniform": (
            lambda: call_keyrand("uniform", key, out.ctypes, size, *unit),
            lambda: mx.random.uniform(shape=[n], key=mlx_key),
        ),
        "normal": (
            lambda: call_keyrand("normal", key, out.ctypes, size, *unit),
            lambda: mx.random.normal([n], key=mlx_key),
        ),
        "categorical": (
            lambda: draw_categorical(key, logits, 1),
            lambda: mx.random.categorical(mlx_logits, key=mlx_key),
        ),
    }
    for name, (keyrand, mlx) in benchmarks.items():
        keyrand_ns, mlx_ns = (
            min(timeit.repeat(run, number=1, repeat=50)) / n * 1e9
            for run in (keyrand, lambda: mx.eval(mlx()))
        )
        print(
            f"# {name}: keyrand {keyrand_ns:.3f} ns, MLX {mlx_ns:.3f} ns "
            f"per element: {mlx_ns / keyrand_ns:.1f} times as fast"
        )


mx.set_default_device(mx.cpu)
backend = lib.keyrand_backend().decode()
print(f"# MLX {mx.__version__}, backend {backend}, seed {seed}")
run_checks()
report_times()
