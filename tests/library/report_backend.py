# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Usage: report_backend.py LIBKEYRAND

Prints the available backends, the one that a new process selects, how many
calls succeed, and the last error message.
"""
import itertools
import sys
from ctypes import CDLL, c_char_p, c_size_t, c_uint64, create_string_buffer

lib = CDLL(sys.argv[1])
lib.keyrand_backend.restype = lib.keyrand_backend_name.restype = c_char_p
lib.keyrand_error.restype = c_char_p

names = (lib.keyrand_backend_name(c_size_t(i)) for i in itertools.count())
print("available", *map(bytes.decode, itertools.takewhile(bool, names)))

# A threefry2x32 cursor. Its first member is a key, so it serves as both.
key = create_string_buffer((2).to_bytes(4, sys.byteorder), 56)
zero, one = c_uint64(0), c_size_t(1)
calls = [
    lambda out: lib.keyrand_key_init(out, 1, zero, zero),
    lambda out: lib.keyrand_key_random(out),
    lambda out: lib.keyrand_key_read(key, zero, out, one),
    lambda out: lib.keyrand_key_child(key, zero, out),
    lambda out: lib.keyrand_rng_seed(out, zero),
    lambda out: lib.keyrand_rng_restore(out, key),
    lambda out: lib.keyrand_mlx_bits(None, out, one),
    lambda out: lib.keyrand_mlx_gumbel(key, out, one, 1),
]
accepted = sum(call(create_string_buffer(1 << 16)) == 0 for call in calls)
backend = lib.keyrand_backend() and lib.keyrand_backend().decode()
print(f"using {backend}, accepted {accepted} of {len(calls)}")
print(lib.keyrand_error().decode())
