# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Benchmarks the module in a guest, and reloads it for each backend."""
import ctypes
import functools
import os
import subprocess

from measure import (bind_function, format_size, get_backend_names,
                     get_generator_ids, load_library, report_row, with_set_up)

BENCH_KO = f"{os.environ['BUILD']}/guest/uml/tests/bench/module/" \
    "keyrand_bench.ko"
keyrand = load_library("keyrand")
fd = ctypes.c_int.in_dll(keyrand, "fd")
loaded_backend = None


def open_device(backend, path="/dev/keyrand", offset=0):
    """Opens path, first reloading the module if backend is not in use."""
    global loaded_backend
    if fd.value:
        os.close(fd.value)
    if backend and backend != loaded_backend:
        subprocess.run(["rmmod"] + ["keyrand_bench"] * bool(loaded_backend) +
                       ["keyrand"], check=True)
        subprocess.run(["insmod", os.environ["KEYRAND_KO"],
                        f"backend={backend}"], check=True)
        subprocess.run(["insmod", BENCH_KO], check=True)
        loaded_backend = backend
    fd.value = os.open(path, os.O_RDONLY)
    ctypes.c_uint64.in_dll(keyrand, "position").value = offset


def bind_all_backends(benchmark, offset=0):
    return {name: with_set_up(
        functools.partial(open_device, name, offset=offset), benchmark)
        for name in get_backend_names(keyrand)}


def bind_kernel_reads(source, size):
    """source is a path, a generator id or "prandom"; see keyrand_bench.c."""
    def run(call_count):
        parameter = os.open("/sys/module/keyrand_bench/parameters/run",
                            os.O_WRONLY)
        os.write(parameter, f"{source} {size} {call_count}".encode())
        os.close(parameter)
    return run


def main():
    open_urandom = functools.partial(open_device, None, "/dev/urandom")
    for size in 16, 4096, 65536, 1 << 20, 1000003, 256 << 20:
        is_odd = size % 2
        read = bind_function(keyrand, "file_read", size, 3 * is_odd)
        report_row(f"UML read(), {format_size(size)}" + ", unaligned" * is_odd,
                   bind_all_backends(read, 3 * is_odd),
                   {"/dev/urandom": with_set_up(open_urandom, read)},
                   size, "GB/s")
    for size in 1, 16, 100, 511, 512, 4096:
        report_row(f"UML kernel_read(), {format_size(size)}",
                   bind_all_backends(bind_kernel_reads("/dev/keyrand", size)),
                   {"/dev/urandom": bind_kernel_reads("/dev/urandom", size)})
    for name, generator_id in get_generator_ids(keyrand).items():
        for size in (16, 4096, 65536) if name == "philox4x32" else (4096,):
            report_row(
                f"UML export, {name}, {format_size(size)}",
                bind_all_backends(bind_kernel_reads(generator_id, size)),
                {"prandom_bytes_state": bind_kernel_reads("prandom", size)},
                size, "GB/s")


main()
