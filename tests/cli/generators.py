# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The table of generators for the command's tests."""

# Each generator's name and number of key words, in the order of ids from 1.
KEY_WORD_COUNTS = {
    "philox4x32": 1,
    "threefry2x32": 1,
    "philox4x64": 2,
    "threefry4x64": 4,
}


def get_name(generator_id):
    return list(KEY_WORD_COUNTS)[int(generator_id) - 1]
