# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Injects random damage into files, and checks that verify reports it.

Usage: check_extents SEED CASE_COUNT, for each generator.
"""
import json
import random
import subprocess
import sys

import numpy as np

from generators import KEY_WORD_COUNTS

SECTOR = 512
CHUNK = 256 << 10
THREAD_COUNTS = 1, 2, 3, 8
# A partial sector needs this many bytes to be located without its neighbor.
LOCATE_BYTES = 64


def run_keyrand(*arguments, **keywords):
    return subprocess.run(["keyrand", *map(str, arguments)],
                          capture_output=True, **keywords)


def read_stream(key, offset, length):
    return run_keyrand("cat", *key, "--offset", offset, "--bytes", length,
                       check=True).stdout


def replace_stream(key, stream):
    """Returns the options for the same key words and another stream."""
    if "--path" not in key:
        return [*key[:-1], stream]
    *parent, path = key
    parent_path, index = path.split("/")
    children = run_keyrand("split", *parent, parent_path, "-n", int(index) + 1,
                           check=True, text=True).stdout.split()
    return ["--key", f"{children[-1].rpartition(':')[0]}:{stream:016x}"]


def choose_key(rng, generator):
    key = ["--generator", generator, "--seed", rng.getrandbits(64)]
    if rng.random() < 0.3:
        return [*key, "--path", f"{rng.getrandbits(64)}/{rng.randrange(4)}"]
    return [*key, "--stream", 0 if generator == "threefry2x32" else 1]


def choose_offset(rng, limit):
    """Prefers the boundaries of sectors and chunks, and offsets near them."""
    unit = rng.choice([SECTOR, 4096, CHUNK])
    delta = rng.choice([0, 0, 1, 7, 63, 64, 65, rng.randrange(SECTOR)])
    return abs(rng.randrange(0, limit, unit) + rng.choice([-delta, delta]))


def choose_regions(rng, start, end):
    """Divides the range at sector boundaries, into short and long regions."""
    cuts = {start, end}
    for _ in range(rng.randrange(12)):
        cut = choose_offset(rng, end) // SECTOR * SECTOR
        cuts |= {cut + SECTOR * rng.randint(-2, 2) for _ in range(2)}
    cuts = sorted(cut for cut in cuts
                  if start + LOCATE_BYTES <= cut <= end - LOCATE_BYTES)
    return zip([start, *cuts], [*cuts, end])


def flip_bits(rng, data, offset):
    flipped = bytearray(data)
    for sector in range(-(offset % SECTOR), len(data), SECTOR):
        first, last = max(sector, 0), min(sector + SECTOR, len(data))
        bit_count = rng.randint(1, min(8, last - first))
        for bit in rng.sample(range(8 * first, 8 * last), bit_count):
            flipped[bit // 8] ^= 1 << bit % 8
    return flipped


def inject_damage(rng, kind, key, offset, original):
    """Returns the damaged bytes, and the details that verify must report."""
    length = len(original)
    source = offset % SECTOR + SECTOR * rng.getrandbits(rng.choice([12, 50]))
    if kind == "bit-flip":
        return flip_bits(rng, original, offset), {}
    if kind == "constant":
        value = rng.choice([0, 0xFF, rng.randrange(256)])
        return bytes([value]) * length, {"value": value}
    if kind == "misplaced":
        source += SECTOR * (source == offset)
        return read_stream(key, source, length), {"source_offset": source}
    if kind == "stale":
        stream = rng.choice([2, 3, rng.getrandbits(64)])
        details = {"source_stream": stream}
        if rng.random() < 0.3 and source != offset:
            details["source_offset"] = source
        return read_stream(replace_stream(key, stream),
                           details.get("source_offset", offset),
                           length), details
    return rng.randbytes(length), {}


def get_identity(extent):
    """Adjacent extents merge if this is the same for both."""
    source = extent.get("source_offset", extent["offset"])
    return (extent["kind"], extent.get("value"), extent.get("source_stream"),
            source - extent["offset"])


def append_extent(extents, extent):
    last = extents[-1] if extents else None
    if (last and last["offset"] + last["length"] == extent["offset"] and
            get_identity(last) == get_identity(extent)):
        last["length"] += extent["length"]
    else:
        extents.append(extent)


def format_extent(extent):
    details = [f"{name} {extent[f'source_{name}']}"
               for name in ("stream", "offset") if f"source_{name}" in extent]
    detail = f": from {', '.join(details)}" if details else ""
    if "value" in extent:
        detail = f": {extent['value']:#04x}"
    return "offset {offset}, length {length}: {kind}".format(**extent) + detail


def format_summary(original, damaged):
    bad = np.flatnonzero(np.frombuffer(original, np.uint8) !=
                         np.frombuffer(damaged, np.uint8))
    return (f"mismatch at offset {bad[0]}: bad bytes: {len(bad)}, "
            f"bad 512-byte sectors: {len(np.unique(bad // SECTOR))}, "
            f"last bad offset: {bad[-1]}")


def assert_equal(actual, expected, arguments):
    assert actual == expected, f"{arguments}\n{actual}\n{expected}"


def check_case(rng, generator):
    """Returns the injected extents."""
    key = choose_key(rng, generator)
    start = rng.choice([0, choose_offset(rng, 2 * CHUNK)])
    size = max(choose_offset(rng, 9 * CHUNK), start + rng.randint(200, 2000))
    missing_bytes = rng.choice([0, 0, rng.randint(1, 2 * CHUNK)])
    kinds = ["bit-flip", "constant", "misplaced", "corrupt"]
    kinds += ["stale"] * (generator != "threefry2x32")

    original = read_stream(key, 0, size)
    damaged = bytearray(original)
    extents = []
    for offset, end in choose_regions(rng, start, size):
        if extents and rng.random() < 0.3:
            continue
        kind = rng.choice(kinds)
        damaged[offset:end], details = inject_damage(rng, kind, key, offset,
                                                     original[offset:end])
        append_extent(extents, {"offset": offset, "length": end - offset,
                                "kind": kind, **details})
    lines = [format_summary(original, damaged)]
    if missing_bytes:
        lines.append(f"mismatch at offset {size}: the file is too short; "
                     f"missing bytes: {missing_bytes}")
    lines += map(format_extent, extents)
    report = {
        "extents": extents,
        "bytes_verified": size - start - sum(e["length"] for e in extents),
        "bytes_missing": missing_bytes,
        "bytes_unchecked": 0,
        "transient_errors": 0,
    }

    # Damage before the range must be ignored.
    damaged[:start] = rng.randbytes(start)
    with open("file", "wb") as file:
        file.write(damaged)
    runs = [("-", 2)] + [("file", count) for count in THREAD_COUNTS]
    for path, thread_count in runs:
        arguments = ["verify", *key, path, "-j", thread_count, "--offset",
                     start, "--bytes", size - start + missing_bytes]
        piped = damaged if path == "-" else None
        result = run_keyrand(*arguments, "--json", input=piped)
        assert_equal((result.returncode, json.loads(result.stdout)),
                     (1, report), arguments)
        result = run_keyrand(*arguments, input=piped)
        assert_equal((result.returncode, result.stdout.decode().splitlines()),
                     (1, [f"{path}: {line}" for line in lines]), arguments)
    return extents


def main():
    seed, case_count = map(int, sys.argv[1:])
    for generator in KEY_WORD_COUNTS:
        rng = random.Random(f"{seed} {generator}")
        kinds = {extent["kind"] for _ in range(case_count)
                 for extent in check_case(rng, generator)}
        assert len(kinds) == (4 if generator == "threefry2x32" else 5), kinds


main()
