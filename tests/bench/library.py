# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Benchmarks the library."""
import ctypes
import itertools
import os
from concurrent.futures import ThreadPoolExecutor

import baselines
from baselines import OUTCOME_COUNT
from measure import (bind_function, format_size, get_backend_names,
                     get_generator_ids, load_library, print_header, repeat,
                     report_row, with_set_up)

keyrand, gsl, libstdcxx = map(load_library, ("keyrand", "gsl", "libstdcxx"))
random123 = {f"Random123 {build}": load_library(f"random123-{build}")
             for build in ("gcc", "gcc-512", "clang")}
generator_ids = get_generator_ids(keyrand)


class Distribution(ctypes.Structure):
    """A row of distributions.def, as keyrand.c exports it."""
    _fields_ = [("name", ctypes.c_char_p), ("numpy", ctypes.c_char_p),
                ("mkl", ctypes.c_char_p), ("single_draw", ctypes.c_bool)]


def read_distributions():
    array = ctypes.pointer(Distribution.in_dll(keyrand, "distributions"))
    rows = (array[index] for index in itertools.count())
    return {row.name.decode(): row
            for row in itertools.takewhile(lambda row: row.name, rows)}


def bind_all_backends(name, n, generator="philox4x32", offset=0):
    def bind_backend(backend):
        def set_up():
            keyrand.keyrand_backend_select(backend.encode())
            bind_function(keyrand, "init_rng", generator_ids[generator])(1)
            ctypes.c_uint64.in_dll(keyrand, "position").value = offset
        return with_set_up(set_up, bind_function(keyrand, name, n, offset))

    return {backend: bind_backend(backend)
            for backend in get_backend_names(keyrand)}


def bind_default_backend(*arguments):
    return next(iter(bind_all_backends(*arguments).values()))


def bind_baselines(libraries, function_name, n):
    """Returns a benchmark for each of libraries that defines the function."""
    return {name: bind_function(library, function_name, n)
            for name, library in libraries.items()
            if hasattr(library, function_name)}


def bind_compiled_fills(name, n):
    return bind_baselines({"GSL": gsl, "libstdc++": libstdcxx},
                          f"fill_{name}", n)


def report_stream_reads():
    for generator in generator_ids:
        sizes = 16, 1000, 4096, 65536, 1000003, 256 << 20
        for size in sizes if generator == "philox4x32" else (32, 65536):
            is_odd = size % 2
            report_row(
                f"{generator}, {format_size(size)}" + ", unaligned" * is_odd,
                bind_all_backends("key_read", size, generator, 3 * is_odd),
                bind_baselines(random123, f"bytes_{generator}", size),
                size, "GB/s")


def report_fill(distribution, n):
    name = distribution.name.decode()
    report_row(f"fill {name}, {n:,}", bind_all_backends(f"fill_{name}", n),
               {**bind_compiled_fills(name, n),
                **baselines.bind_numpy(distribution.numpy, n),
                **baselines.bind_mkl(distribution.mkl, n)}, n,
               cost_units={"words": bind_default_backend("fill_u32", n)})


def report_fills(distributions):
    for distribution in distributions.values():
        report_fill(distribution, 16384)
    report_fill(Distribution(b"permutation", b"repeat(g.permutation, n)"),
                100000)
    report_fill(distributions["f32"], 1 << 24)
    for n in 4, 101, 1 << 24:
        report_fill(distributions["normal_f32"], n)


def report_single_draws(distributions):
    n = 4096
    for name, distribution in distributions.items():
        if not distribution.single_draw:
            continue
        fills = bind_compiled_fills(name, n)
        if name == "u32":
            fills["mt19937"] = bind_function(libstdcxx, "mt19937", n)
        report_row(f"one {name}", bind_all_backends(f"one_{name}", n), fills,
                   n)


def report_categorical():
    report_row("one categorical of 50,000 logits",
               bind_all_backends("one_categorical", 1),
               {"NumPy": repeat(baselines.generator.choice, OUTCOME_COUNT,
                                p=baselines.weights)})
    report_row("categorical of 5,000 rows of 10 logits",
               bind_all_backends("fill_rows", 5000),
               baselines.bind_jax("categorical", 5000), 5000)
    report_row("prepare a table of 50,000",
               bind_all_backends("prepare_table", 1),
               {"GSL": bind_function(gsl, "prepare_table", 1)}, OUTCOME_COUNT)


def report_key_derivation():
    n = 500
    report_row("one child key", bind_all_backends("one_child", n), {}, n,
               cost_units={"blocks": bind_default_backend("one_block", n)})
    report_row(f"split, {n}", bind_all_backends("split", n),
               {"single children": bind_default_backend("one_child", n)}, n)
    report_row("a child's rng and one u32",
               bind_all_backends("child_rng_and_draw", n), {}, n)


def report_mlx():
    for name, n in (("bits", 250000), ("uniform", 250000), ("normal", 250000),
                    ("normal_f16", 250000), ("randint", 250000),
                    ("categorical", 1), ("categorical", 5000)):
        has_rows = name == "categorical"
        report_row(
            f"mlx {name}, {n:,}" + f" of {OUTCOME_COUNT // n:,}" * has_rows,
            bind_all_backends(f"mlx_{name}", n, "threefry2x32"),
            {**baselines.bind_mlx(name, n), **baselines.bind_jax(name, n)},
            OUTCOME_COUNT if has_rows else n)


def report_threads(cpus):
    """Runs two jobs on two threads and on one. ctypes releases the GIL."""
    size, call_count = 65536, 2000
    jobs = [bind_function(keyrand, "key_read", size, i << 20)
            for i in range(2)]
    pinned_pools = [ThreadPoolExecutor(1, initializer=os.sched_setaffinity,
                                       initargs=(0, [cpu])) for cpu in cpus]

    def run_jobs(pools):
        for future in [pool.submit(job, call_count)
                       for pool, job in zip(pools, jobs)]:
            future.result()

    set_up = bind_default_backend("key_read", size).set_up
    report_row("two threads, 64 KiB",
               {"two": with_set_up(set_up, repeat(run_jobs, pinned_pools))},
               {"one thread": repeat(run_jobs, pinned_pools[:1] * 2)},
               2 * size * call_count, "GB/s")


def main():
    cpus = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cpus[-1:])
    for library in keyrand, gsl:
        ctypes.c_void_p.in_dll(library, "weights").value = \
            baselines.weights.ctypes.data
        ctypes.c_size_t.in_dll(library, "outcome_count").value = OUTCOME_COUNT
        bind_function(library, "init_rng", 1)(1)
        bind_function(library, "prepare_table", 1)(1)
    ctypes.c_void_p.in_dll(keyrand, "logits").value = \
        baselines.logits.ctypes.data
    distributions = read_distributions()

    print_header()
    report_stream_reads()
    report_fills(distributions)
    report_single_draws(distributions)
    report_categorical()
    report_key_derivation()
    report_mlx()
    if len(cpus) > 1:
        report_threads(cpus[-2:])


main()
