# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Standard streams: appended files, pipes and non-blocking descriptors.
load ../common

# run_appending FILE COMMAND...
run_appending() {
	"${@:2}" >>"$1"
}

# run_nonblocking FD COMMAND...: the descriptor is a non-blocking pipe that is
# not ready at first (empty for 0, full for 1 and 2), relayed to the caller's.
run_nonblocking() {
	run_python -c 'import os, subprocess, sys, time
fd = int(sys.argv[1])
reader, writer = os.pipe()
child_end, parent_end = (writer, reader) if fd else (reader, writer)
os.set_blocking(child_end, False)
filler_len = os.write(writer, bytes(1 << 20)) if fd else 0
process = subprocess.Popen(sys.argv[2:], **{("stdin", "stdout", "stderr")[fd]: child_end})
time.sleep(0.3)
assert not os.get_blocking(child_end)
os.close(child_end)
with open(parent_end, "rb" if fd else "wb") as pipe:
    if fd:
        sys.stdout.buffer.write(pipe.read()[filler_len:])
    else:
        pipe.write(sys.stdin.buffer.read())
sys.exit(process.wait())' "$@"
}

@test "nothing is appended to a complete .npy file, and nothing changes" {
	keyrand sample normal_f64 --seed 42 -n 600 --format npy --checkpoint state >values.npy
	sha256sum state values.npy >sums
	for format in npy raw text; do
		assert_output 2 'cannot append to a complete .npy' run_appending values.npy \
			keyrand sample normal_f64 --resume state -n 400 --format $format --checkpoint state
	done
	assert_output 2 'cannot append' run_appending values.npy keyrand cat --seed 1 --bytes 8
	sha256sum --quiet -c sums
}

@test "--format npy is rejected anywhere but at the start of a file" {
	echo data >file
	assert_output 2 'requires file offset 0*offset 5' run_appending file keyrand sample u32 --seed 1 --format npy
	assert_output 2 'requires file offset 0' sh -c '{ echo data; keyrand sample u32 --seed 1 --format npy; } >file'
	assert_equal "$(<file)" data
	keyrand sample u32 --seed 42 --format npy >>new.npy
	assert_equal "$(run_python -c 'import numpy; print(*numpy.load("new.npy"))')" $((0x9ceaf053))
}

@test "raw values can complete a .npy file whose header declares them" {
	keyrand sample u32 --seed 42 -n 10 --format npy >expected.npy
	head -c 128 expected.npy >parts.npy
	keyrand sample u32 --seed 42 -n 4 --format raw --checkpoint state >>parts.npy
	keyrand sample u32 --resume state -n 6 --format raw >>parts.npy
	cmp parts.npy expected.npy
}

@test "the random seed is never printed into binary output" {
	for command in 'cat --bytes 8' 'sample u32 --format raw' 'sample u32 --format npy'; do
		assert_output 2 '' sh -c "keyrand $command >file 2>&1"
		assert_output 0 'specify --seed' cat file
		assert_output 2 'specify --seed' bash -o pipefail -c "keyrand $command |& cat"
		sh -c "keyrand $command --seed 1 >file 2>&1 && keyrand $command >/dev/null 2>&1"
	done
}

@test "a short output or a slow reader does not enlarge the pipe, which counts against the user's quota" {
	run_python - <<-'END'
		import fcntl, subprocess, os, time
		for command, delay in (("cat --bytes 8", 0), ("cat --bytes 64M", 0),
		                       ("sample u32 -n 1M --format raw", 0), ("cat --bytes 80M", 0.2)):
		    reader, writer = os.pipe()
		    default_capacity = fcntl.fcntl(reader, fcntl.F_GETPIPE_SZ)
		    process = subprocess.Popen(["keyrand", *command.split(), "--seed=1"], stdout=writer)
		    os.close(writer)
		    while os.read(reader, 1 << 20):
		        assert fcntl.fcntl(reader, fcntl.F_GETPIPE_SZ) == default_capacity
		        time.sleep(delay)
		        delay = 0
		    assert process.wait() == 0
	END
}

@test "a non-blocking standard output receives all of the output" {
	keyrand fill --seed 1 file --bytes 4K
	for command in 'cat --seed 1 --bytes 3M' 'cat --seed 1 --bytes 1M --checkpoint state' \
		'sample f64 --seed 1 -n 50000' 'sample u32 --seed 1 -n 1M --format npy' \
		'split --seed 1 -n 9999' 'verify --seed 1 file --bytes 4K' info --version 'sample --help'; do
		read -ra words <<<"$command"
		run_nonblocking 1 keyrand "${words[@]}" >actual
		keyrand "${words[@]}" | cmp - actual
	done
}

@test "a non-blocking standard error receives the random seed" {
	assert_output 0 'add --seed ' run_nonblocking 2 keyrand fill file --bytes 1
}

@test "a non-blocking standard input is read to its end" {
	seq 50000 >lines
	keyrand cat --seed 42 --bytes 0 --checkpoint state
	for command in 'shuffle --seed 1' 'categorical --seed 1 -n 9 --weights-file -'; do
		read -ra words <<<"$command"
		run_nonblocking 0 keyrand sample "${words[@]}" <lines >actual
		keyrand sample "${words[@]}" <lines | cmp - actual
	done
	run_nonblocking 0 keyrand cat --resume - --bytes 8 <state | cmp - <(print_model_stream 42 0 8)
}
