# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Times the benchmarks of one table row, and prints the row in Markdown.

A benchmark is a function that makes call_count calls of the code under test.
"""
import ctypes
import itertools
import mmap
import os
import re
import time

# Reading the clock is a system call in User Mode Linux, and slow.
SAMPLE_SECONDS = 0.005 if "GUEST" in os.environ else 0.0005
TIME_SLICE_SECONDS = 6 * SAMPLE_SECONDS
ROW_SECONDS = 0.5
MIN_ROUND_COUNT = 5

row_filter = re.compile(os.environ.get("ONLY", ""))
_memory = mmap.mmap(-1, (256 << 20) + 4096, flags=mmap.MAP_PRIVATE)
buffer = memoryview(_memory)
buffer_address = ctypes.addressof(ctypes.c_char.from_buffer(_memory))


def load_library(name):
    return ctypes.CDLL(f"{os.environ['BUILD']}/bench/{name}.so")


def list_names(get_name, first_index):
    """Calls get_name(index) with consecutive indices until it returns NULL."""
    get_name.restype = ctypes.c_char_p
    names = map(get_name, itertools.count(first_index))
    return [name.decode() for name in itertools.takewhile(bool, names)]


def get_backend_names(library):
    return list_names(library.keyrand_backend_name, 0)


def get_generator_ids(library):
    """Returns the id of each generator of the library, by name."""
    names = list_names(library.keyrand_generator_name, 1)
    return dict(zip(names, itertools.count(1)))


def bind_function(library, name, n, offset=0):
    """Returns the benchmark for a C function that benchmark.h defined."""
    function = getattr(library, name)
    function.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t
    return lambda call_count: function(buffer_address + offset, n, call_count)


def repeat(function, *args, **keywords):
    """Returns the benchmark for a Python call."""
    def run(call_count):
        for _ in range(call_count):
            function(*args, **keywords)
    return run


def with_set_up(set_up, benchmark):
    """Returns benchmark with an untimed set_up() before each time slice."""
    def run(call_count):
        benchmark(call_count)
    run.set_up = set_up
    return run


def measure_best_times(benchmarks):
    """Runs the benchmarks round-robin. Returns minimum seconds per call."""
    call_counts = dict.fromkeys(benchmarks, 1)
    best = dict.fromkeys(benchmarks, float("inf"))
    deadline = time.perf_counter() + ROW_SECONDS
    round_count = 0
    while round_count < MIN_ROUND_COUNT or time.perf_counter() < deadline:
        for name, benchmark in benchmarks.items():
            getattr(benchmark, "set_up", lambda: None)()
            slice_seconds = 0
            while slice_seconds < TIME_SLICE_SECONDS:
                start = time.perf_counter()
                benchmark(call_counts[name])
                elapsed = time.perf_counter() - start
                best[name] = min(best[name], elapsed / call_counts[name])
                slice_seconds += elapsed
                if elapsed < SAMPLE_SECONDS:
                    call_counts[name] *= 2
        round_count += 1
    return best


def format_size(size):
    for unit, shift in ("MiB", 20), ("KiB", 10):
        if size % (1 << shift) == 0:
            return f"{size >> shift} {unit}"
    return f"{size:,} B"


def format_number(value):
    return f"{value:,.0f}" if value >= 99.5 else f"{value:#.3g}"


def print_header():
    print("| Work | Unit | keyrand | Other backends "
          "| Baselines, fastest first | Ratio |\n"
          "|---|---|---|---|---|--:|", flush=True)


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def report_row(label, backends, baselines, count=1, unit="ns",
               cost_units=None):
    """Measures and prints a row. Each dictionary maps names to benchmarks.

    backends holds keyrand's, with the default backend first. One call
    generates count values, or count bytes if unit is GB/s. keyrand's time is
    also printed as a multiple of each benchmark in cost_units.
    """
    cost_units = cost_units or {}
    if not row_filter.search(label):
        return
    times = measure_best_times({**backends, **baselines, **cost_units})

    def format_result(name):
        nanoseconds = times[name] * 1e9 / count
        return format_number(
            1 / nanoseconds if unit == "GB/s" else nanoseconds)

    def format_results(names):
        return ", ".join(f"{name} {format_result(name)}" for name in names)

    first, *others = backends
    ranked = sorted(baselines, key=times.get)
    ratio = format_number(times[ranked[0]] / times[first]) if ranked else ""
    cost = "".join(f" ({format_number(times[first] / times[name])} {name})"
                   for name in cost_units)
    print_row(label, unit, f"{format_result(first)}{cost}",
              format_results(others), format_results(ranked), ratio)
