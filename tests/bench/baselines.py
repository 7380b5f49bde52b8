# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The baselines called from Python: NumPy, oneMKL, MLX and JAX.

Each bind_*() function returns {name: benchmark}, or {} if the baseline is not
installed or lacks the operation. Only NumPy is required.
"""
import ctypes
import glob
import importlib.util
import sys

import numpy as np

from measure import buffer, buffer_address, repeat

OUTCOME_COUNT = 50000
# oneMKL's VSL_BRNG_PHILOX4X32X10 and VSL_RNG_METHOD_GAUSSIAN_ICDF.
MKL_PHILOX4X32, MKL_ICDF = 16 << 20, 2

generator = np.random.Generator(np.random.PCG64(42))
logits = generator.standard_normal(OUTCOME_COUNT, dtype=np.float32)
weights = np.exp(logits.astype(np.float64) / 0.8)
weights /= weights.sum()


def fill_in_place(method, dtype, n):
    return repeat(method, dtype=dtype, out=np.frombuffer(buffer, dtype, n))


def bind_numpy(expression, n):
    """expression is the NUMPY column of distributions.def."""
    if not expression:
        return {}
    return {"NumPy": eval(expression, dict(globals(), g=generator, n=n))}


def open_mkl():
    for path in glob.glob(f"{sys.prefix}/lib/libmkl_rt.so*"):
        library, stream = ctypes.CDLL(path), ctypes.c_void_p()
        if library.vslNewStream(ctypes.byref(stream), MKL_PHILOX4X32, 42):
            raise OSError("oneMKL has no Philox4x32-10")
        return library, stream
    return None, None


mkl, mkl_stream = open_mkl()


def call_mkl(function_name, method, n, *parameters):
    return repeat(getattr(mkl, function_name), method, mkl_stream, n,
                  ctypes.c_void_p(buffer_address), *parameters)


def bind_mkl(expression, n):
    """expression is the MKL column of distributions.def."""
    if not mkl or not expression:
        return {}
    return {"oneMKL": eval(expression, {
        "call_mkl": call_mkl, "n": n, "ICDF": MKL_ICDF,
        "c_float": ctypes.c_float, "c_double": ctypes.c_double})}


def bind_mlx(operation, n):
    if not importlib.util.find_spec("mlx"):
        return {}
    import mlx.core as mx

    key, rows = mx.random.key(42), mx.array(logits)
    generate = {
        "bits": lambda: mx.random.split(key, n // 2),
        "uniform": lambda: mx.random.uniform(shape=[n], key=key),
        "normal": lambda: mx.random.normal([n], key=key),
        "normal_f16": lambda: mx.random.normal([n], mx.float16, key=key),
        "randint": lambda: mx.random.randint(0, 1000, [n], key=key),
        "categorical": lambda: mx.random.categorical(rows.reshape(n, -1),
                                                     key=key),
    }[operation]
    return {"MLX": repeat(lambda: mx.eval(generate()))}


def bind_jax(operation, n):
    if not importlib.util.find_spec("jax"):
        return {}
    import jax

    jax.config.update("jax_threefry_partitionable", False)
    key, rows = jax.random.key(42), jax.numpy.array(logits)
    generate = jax.jit({
        "bits": lambda k, _: jax.random.bits(k, [n]),
        "uniform": lambda k, _: jax.random.uniform(k, [n]),
        "normal": lambda k, _: jax.random.normal(k, [n]),
        "normal_f16": lambda k, _: jax.random.normal(k, [n], np.float16),
        "randint": lambda k, _: jax.random.randint(k, [n], 0, 1000),
        "categorical": lambda k, x: jax.random.categorical(
            k, x.reshape(n, -1)),
    }[operation])
    return {"JAX": repeat(lambda: generate(key, rows).block_until_ready())}
