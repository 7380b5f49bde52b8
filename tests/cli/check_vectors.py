# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Checks the command against the known-answer vectors of one kind.

Usage: check_vectors.py read|child|sample [OPTION...]
The options are appended to each command.
"""
import pathlib
import struct
import subprocess
import sys
import zlib

import generators

VECTORS = pathlib.Path(__file__).parent.parent / "vectors"
# The distribution of each operation, and its options for the parameters.
SAMPLES = {
    "rml.u64": ("u64", {}),
    "rml.float": ("f32", {}),
    "rml.double": ("f64", {}),
    "rml.uniform_int": ("below", {"bound": "--bound"}),
    "rml.uniform": ("uniform_f32", {"lo": "--lo", "hi": "--hi"}),
    "rml.bernoulli": ("bernoulli_f32", {"p": "--p"}),
    "rml.permutation": ("permutation", {}),
    "rml.categorical": ("categorical", {"probs": "--weights"}),
}


def read_cases(file, operations):
    found = False
    for line in (VECTORS / file).read_text().splitlines():
        operation, *words = line.partition(" ->")[0].split()
        if operation in operations:
            print(line[:120])
            found = True
            fields = dict(word.split("=") for word in words)
            yield operation, fields, line.partition(" ->")[2].split()
    assert found


def run_keyrand(*arguments):
    return subprocess.check_output(["keyrand", *arguments, *sys.argv[2:]])


def assert_matches(data, expected):
    if expected and "=" in expected[0]:
        count, size, crc = (int(word.split("=")[1], 16) for word in expected)
        assert (len(data), zlib.crc32(data)) == (count * size, crc)
    else:
        assert data == b"".join(bytes.fromhex(word)[::-1] for word in expected)


def format_key(generator, words, stream):
    name = generators.get_name(generator)
    fields = words[:generators.KEY_WORD_COUNTS[name]] + [stream]
    return ":".join([name] + [field.zfill(16) for field in fields])


def list_key_options(case):
    """Yields each list of options that selects this case's key."""
    seed, *other_words = words = case["key"].split(",")
    yield ["--key", format_key(case["generator"], words, case["stream"])]
    if set(other_words) == {"0"}:
        yield ["--generator", generators.get_name(case["generator"]),
               "--seed", str(int(seed, 16)), "--stream", "0x" + case["stream"]]


def check_read():
    for _, case, expected in read_cases("keyrand.txt", ["keyrand.read"]):
        range_options = [f"--offset=0x{case['pos']}", f"--bytes=0x{case['n']}"]
        for key in list_key_options(case):
            assert_matches(run_keyrand("cat", *key, *range_options), expected)


def check_child():
    for _, case, expected in read_cases("keyrand.txt", ["keyrand.child"]):
        child = format_key(case["generator"], expected[:4], expected[4])
        index, key = int(case["index"], 16), next(list_key_options(case))
        assert (run_keyrand("cat", *key, f"--path={index}", "--bytes=32") ==
                run_keyrand("cat", "--key", child, "--bytes=32"))
        if index < 100:
            lines = run_keyrand("split", *key, "-n", str(index + 1)).decode()
            assert lines.splitlines()[index:] == [child]


def format_parameter(name, text):
    if name == "bound":
        return "0x" + text
    return ",".join(repr(struct.unpack(">f", bytes.fromhex(word.zfill(8)))[0])
                    for word in text.split(","))


def check_sample():
    for operation, case, expected in read_cases("derived.txt", SAMPLES):
        name, options = SAMPLES[operation]
        data = run_keyrand(
            "sample", name, "--format=raw", "--checkpoint=end",
            "--seed=0x" + case["seed"], "--stream=0x" + case["stream"],
            "--offset=%d" % (4 * int(case["pos"], 16)), "-n0x" + case["n"],
            *(f"{options[p]}={format_parameter(p, case[p])}" for p in options))
        if name in ("permutation", "categorical"):
            # The vectors have indices of four bytes.
            data = b"".join(data[i:i + 4] for i in range(0, len(data), 8))
        assert_matches(data, expected)
        position = pathlib.Path("end").read_text().split(":")[-2]
        assert int(position, 16) == 4 * int(case["end"], 16)


{"read": check_read, "child": check_child, "sample": check_sample}[
    sys.argv[1]]()
