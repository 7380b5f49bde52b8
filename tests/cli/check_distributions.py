# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Checks keyrand sample against distributions.py, in each output format.

Usage: check_distributions.py [OPTION...], with options for each command.
"""
import io
import subprocess
import sys

import numpy as np

from distributions import CASES, N, OFFSET, SEED


def run_sample(arguments, output_format):
    command = f"keyrand sample {arguments} --format {output_format} -n {N}"
    command += f" --seed {SEED} --offset {OFFSET}"
    return subprocess.check_output(command.split() + sys.argv[1:])


def check_case(arguments, dtype, expected, tolerance):
    print(arguments)
    array = np.load(io.BytesIO(run_sample(arguments, "npy")))
    assert (array.dtype.str, array.shape) == (dtype, (N,))
    if tolerance:
        assert np.allclose(array, expected[:N], tolerance, tolerance)
    else:
        assert array.tolist() == np.array(expected[:N], dtype).tolist()

    assert run_sample(arguments, "raw") == array.tobytes()
    parse_value = float if "f" in dtype else int
    values = list(map(parse_value, run_sample(arguments, "text").splitlines()))
    assert np.array(values, dtype).tobytes() == array.tobytes()


for case in CASES:
    check_case(*case)
