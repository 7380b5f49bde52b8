# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""An independent implementation of stream 0 of philox4x32.

As a program: model SEED OFFSET BYTES writes those bytes.
"""
import struct
import sys

MASK = 0xFFFFFFFF


def compute_block(seed, index):
    k0, k1 = seed & MASK, seed >> 32
    a, b, c, d = index & MASK, index >> 32, 0, 0
    for _ in range(10):
        p, q = 0xD2511F53 * a, 0xCD9E8D57 * c
        a, b, c, d = q >> 32 ^ b ^ k0, q & MASK, p >> 32 ^ d ^ k1, p & MASK
        k0, k1 = k0 + 0x9E3779B9 & MASK, k1 + 0xBB67AE85 & MASK
    return struct.pack("<4I", a, b, c, d)


def read_stream(seed, offset, size):
    blocks = range(offset // 16, (offset + size + 15) // 16)
    data = b"".join(compute_block(seed, i) for i in blocks)
    return data[offset % 16:][:size]


if __name__ == "__main__":
    arguments = [int(word, 0) for word in sys.argv[1:]]
    sys.stdout.buffer.write(read_stream(*arguments))
