# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Usage: parse_results.py <OUTPUT-OF-LOAD-SUITES

Parses each run with the kernel's kunit.py, and prints its cases as TAP.
TAP lines that report a skipped guest or backend are copied to the output.
"""
import json
import re
import subprocess
import sys
import tempfile


def parse_run(label, log):
    """Prints one TAP line for each case, and returns whether all passed."""
    source_directory = subprocess.check_output(
        "tests/vm/fetch-source", text=True).rstrip("\n")
    with tempfile.NamedTemporaryFile("r") as report:
        parser = subprocess.run(
            [sys.executable, "-B", "tools/testing/kunit/kunit.py", "parse",
             f"--json={report.name}"],
            cwd=source_directory, input=log, text=True, capture_output=True)
        root = json.load(report)

    for suite in root["sub_groups"]:
        # A parameterised case is a group, and counts once.
        cases = [(case["name"], case["status"] == "PASS")
                 for case in suite["test_cases"]]
        cases += [(group["name"],
                   group["misc"]["passed"] == group["misc"]["tests"])
                  for group in suite["sub_groups"]]
        for name, passed in cases:
            print("ok" if passed else "not ok",
                  f"- {label} {suite['name']}: {name}")
    for line in re.findall(r"# \w+: the deepest call.*", log):
        print(line)

    # An error is a result that is missing from its plan, or malformed.
    if parser.returncode or root["misc"]["errors"]:
        print(re.sub("^", "# ", parser.stdout + parser.stderr, flags=re.M))
        print(f"not ok - {label}: kunit.py reports a failure")
        return False
    return True


def main():
    passed = True
    _, *parts = re.split(r"^(@run .*|ok - .* # SKIP .*)\n", sys.stdin.read(),
                         flags=re.M)
    for header, log in zip(parts[::2], parts[1::2]):
        if header.startswith("@run "):
            passed &= parse_run(header.removeprefix("@run "), log)
        else:
            print(header)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
