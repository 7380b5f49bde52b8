# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Usage: compare_with_numpy.py f32|f64. Compares the command with NumPy."""
import io
import random
import subprocess
import sys

import numpy as np

name = sys.argv[1]
dtype = {"f32": np.float32, "f64": np.float64}[name]
prng = random.Random(1)

for bits, stream, n in (64, 0, 100001), (64, 3, 7), (128, 2**64 - 1, 5000):
    key = prng.getrandbits(bits)
    options = f"--generator philox4x64 --seed {key} --stream {stream}"
    if bits == 128:
        words = f"{key % 2 ** 64:016x}:{key >> 64:016x}"
        options = f"--key philox4x64:{words}:{stream:016x}"
    options += f" --offset 32 -n {n} --format npy"
    command = f"keyrand sample {name} {options}"
    actual = np.load(io.BytesIO(subprocess.check_output(command.split())))
    philox = np.random.Philox(key=key).jumped(stream)
    expected = np.random.Generator(philox).random(n, dtype)
    np.testing.assert_array_equal(actual, expected, command, strict=True)
