# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Benchmarks the command as a whole process, with its files on tmpfs."""
import json
import os
import subprocess
import tempfile
import timeit

from measure import format_number, print_row, repeat, report_row, row_filter

SIZE = 256 << 20
VERIFY_SIZE = 1000 << 20
OPENSSL = f"openssl enc -aes-128-ctr -K {0:032} -iv {0:032} -bufsize 65536"


def bind_shell(command):
    return repeat(subprocess.run, command, shell=True, check=True,
                  stdout=subprocess.DEVNULL)


def report_command(label, arguments, baselines, count=SIZE, unit="GB/s"):
    report_row(
        f"keyrand {label}", {"keyrand": bind_shell(f"keyrand {arguments}")},
        {name: bind_shell(command) for name, command in baselines.items()},
        count, unit)


def run_shell(command):
    return subprocess.run(command, shell=True, check=True,
                          stdout=subprocess.PIPE).stdout


def prepare_fio(checksum):
    """Writes a file with fio's headers. Returns the command that verifies it.

    fio gets as many threads as verify, and its fastest block size and engine.
    """
    job_count = min(len(os.sched_getaffinity(0)), 4)
    job_size = VERIFY_SIZE // job_count >> 18 << 18
    fio = (f"fio --name=verify --filename={checksum} --verify={checksum} "
           f"--bs=256K --numjobs={job_count} --thread --size={job_size} "
           f"--offset_increment={job_size} --verify_state_save=0 "
           "--gtod_reduce=1 --group_reporting --output-format=json")
    run_shell(f"truncate -s {VERIFY_SIZE} {checksum} && "
              f"{fio} --rw=write --do_verify=0")
    return f"{fio} --rw=read"


def report_verify_against_fio(arguments):
    label = "verify, 1000 MiB"
    transfer_label = f"keyrand {label}, without fio's start-up"
    if not any(map(row_filter.search, [f"keyrand {label}", transfer_label])):
        return
    # fio's other checksums are several times slower than these.
    baselines = {f"fio {checksum}": prepare_fio(checksum)
                 for checksum in ("crc32c", "xxhash")}
    report_command(label, arguments, baselines, VERIFY_SIZE)

    best_seconds, fio_rate = float("inf"), 0
    for _ in range(5):
        best_seconds = min(best_seconds, timeit.timeit(
            lambda: run_shell(f"keyrand {arguments}"), number=1))
        report = json.loads(run_shell(baselines["fio crc32c"]))
        fio_rate = max(fio_rate, report["jobs"][0]["read"]["bw_bytes"])
    rate = VERIFY_SIZE / best_seconds
    print_row(transfer_label, "GB/s", format_number(rate / 1e9), "",
              f"fio crc32c {format_number(fio_rate / 1e9)}",
              format_number(rate / fio_rate))


def report_bad_verify(label, key, clean_arguments):
    """Measures a verify for which every sector of the file "large" is bad."""
    def get_arguments(size):
        return f"verify {key} large --bytes {size} 2>&1; test $? = 1"

    report_command(f"verify, {label}", get_arguments(VERIFY_SIZE),
                   {"a clean file": f"keyrand {clean_arguments}"}, VERIFY_SIZE)
    memory_label = f"keyrand verify, {label}, peak memory for 1000 MiB"
    if not row_filter.search(memory_label):
        return
    large, small = (
        int(run_shell(f"/usr/bin/time -qf %M keyrand {get_arguments(size)}")
            .split()[-1]) / 1024 for size in (VERIFY_SIZE, VERIFY_SIZE // 10))
    print_row(memory_label, "MiB", format_number(large), "",
              f"100 MiB {format_number(small)}", format_number(small / large))


def report_large_verify():
    options = f"--seed 42 large --bytes {VERIFY_SIZE}"
    run_shell(f"keyrand fill {options}")
    report_verify_against_fio(f"verify {options}")
    report_bad_verify("wrong key", "--seed 43", f"verify {options}")
    report_bad_verify("all stale", "--seed 42 --stream 1", f"verify {options}")


def main():
    os.environ["PATH"] = f"{os.environ['BUILD']}/bin:{os.environ['PATH']}"
    options = f"--seed 42 --bytes {SIZE}"
    read_zeros = f"dd if=/dev/zero bs=128K count={SIZE >> 17} status=none"
    pipe = "| dd bs=128K status=none"
    n = 1000000

    subprocess.run(f"{read_zeros} of=zeros; keyrand fill {options} filled",
                   shell=True, check=True, stdout=subprocess.DEVNULL)
    report_command("cat, 256 MiB", f"cat {options}",
                   {"openssl": f"{OPENSSL} -in zeros"})
    report_command("cat into a pipe", f"cat {options} {pipe}",
                   {"dd of zeros": f"{read_zeros} {pipe}"})
    report_command(
        "fill", f"fill {options} --overwrite filled",
        {"dd of zeros": f"{read_zeros} conv=notrunc,fsync of=zeros"})
    for threads in "", " -j 1":
        report_command(f"verify{threads}", f"verify {options}{threads} filled",
                       {"dd": "dd if=filled bs=128K status=none"})
    report_large_verify()
    report_command("sample normal_f32, raw",
                   f"sample normal_f32 --seed 42 -n {64 * n} --format raw", {},
                   64 * n, "ns")
    report_command("sample normal_f32, text",
                   f"sample normal_f32 --seed 42 -n {n}",
                   {"gsl-randist": f"gsl-randist 42 {n} gaussian 1"}, n, "ns")
    report_command("split", f"split --seed 42 -n {n}", {}, n, "ns")


with tempfile.TemporaryDirectory(dir="/dev/shm") as directory:
    os.chdir(directory)
    main()
