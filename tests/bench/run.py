# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Benchmarks programs under keyrand run, against the same programs alone."""
import os
import pathlib
import subprocess
import tempfile

from measure import repeat, report_row

SOURCE = pathlib.Path(__file__).resolve().parents[2]
BUILD = os.environ["BUILD"]
CALL_COUNT = 20000
TEST_MODULE = """
import json, random, uuid
import pytest

@pytest.mark.parametrize("size", range(20))
def test_round_trip(tmp_path, size):
    rows = {str(uuid.uuid4()): random.random() for _ in range(size)}
    path = tmp_path / "rows.json"
    path.write_text(json.dumps(rows))
    assert json.loads(path.read_text()) == rows
"""


def report_program(label, command, count, unit):
    def bind(*prefix):
        return repeat(subprocess.run, [*prefix, "sh", "-c", command],
                      check=True, stdout=subprocess.DEVNULL)

    report_row(
        f"keyrand run, {label}",
        {"keyrand": bind(f"{BUILD}/bin/keyrand", "run", "--seed=42")}, {},
        count, unit, {"native": bind()})


def main():
    for index in range(10):
        pathlib.Path(f"test_{index}.py").write_text(TEST_MODULE)
    objects = " ".join(f"$PWD/obj/userspace/cli/{path.stem}.o"
                       for path in SOURCE.glob("userspace/cli/*.c"))
    make = f"make -sB -C '{SOURCE}' BUILD=$PWD"
    report_program("make userspace", f"{make} userspace", 1e6, "ms")
    report_program("make of small C files", f"{make} {objects}", 1e6, "ms")
    report_program("pytest, 200 tests",
                   "/usr/bin/python3 -m pytest --basetemp=tmp", 1e6, "ms")
    probe = f"'{BUILD}/tests/run/probe'"
    report_program("getrandom() of 16 B", f"{probe} getrandom {CALL_COUNT}",
                   CALL_COUNT, "ns")
    report_program("open() of a file", f"{probe} open {CALL_COUNT}",
                   CALL_COUNT, "ns")


os.environ.pop("MAKEFLAGS", None)
with tempfile.TemporaryDirectory(dir="/dev/shm") as directory:
    os.chdir(directory)
    main()
