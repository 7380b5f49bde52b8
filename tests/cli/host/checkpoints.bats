# SPDX-License-Identifier: GPL-2.0-only OR MIT
# --checkpoint and --resume: other data, failures, readers and concurrent runs.
load ../common

# get_position FILE: prints the position in a checkpoint, in decimal.
get_position() {
	echo $((0x$(cut -d : -f 5 "$1")))
}

# start_blocked_run FILE: resumes FILE and holds its lock until descriptor
# $reader is read. The run writes 1 MiB, and its first byte is in "first".
start_blocked_run() {
	exec {reader}< <(keyrand cat --resume "$1" --checkpoint "$1" --bytes 1M)
	dd bs=1 count=1 status=none <&"$reader" >first
}

is_larger() {
	(($(stat -c %s "$1") > $2))
}

@test "--checkpoint rejects a file that contains other data, under any name" {
	seq 5 >weights
	ln -s weights symlink
	ln weights hardlink
	head -c 10M /dev/zero >large
	chmod 444 large
	keyrand cat --seed 1 --bytes 0 --checkpoint state
	echo "saved $(<state)" >log
	{ cat state && head -c 100000 /dev/zero | tr '\0' '\n' && echo data; } >padded
	{ cat state && printf '\0data'; } >binary
	sha256sum weights large log padded binary >sums
	for path in weights symlink hardlink large log padded binary; do
		assert_cli_error "--checkpoint: *$path" sample categorical --seed 1 --weights-file weights --checkpoint $path
	done
	assert_cli_error 'not a checkpoint' cat --resume log --bytes 1 --checkpoint log
	# shellcheck disable=SC2094 # the case under test
	assert_cli_error 'not a checkpoint' sample shuffle --seed 1 --checkpoint weights <weights
	sha256sum --quiet -c sums
}

@test "--checkpoint accepts an absent file, an empty file and any checkpoint" {
	touch empty
	echo >blank
	keyrand cat --seed 1 --generator threefry4x64 --bytes 0 --checkpoint other
	printf '\xef\xbb\xbf%s\r\n' "$(<other)" >edited
	for path in absent empty blank other edited; do
		keyrand sample u32 --seed 42 --checkpoint $path
		[[ $(<$path) == "keyrand1:$KEY_42:0000000000000004:"???????? ]]
	done
}

@test "--checkpoint keeps data that another program writes during the run" {
	assert_output 2 "contains other data*checkpoint is keyrand1:$KEY_42" bash -o pipefail -c \
		'keyrand cat --seed 42 --bytes 1M --checkpoint file | { head -c 1 >/dev/null; echo data >file; wc -c; }'
	assert_equal "$(<file)" data
}

@test "--checkpoint rejects - and an option as its path" {
	assert_cli_error "not '-'" sample u32 --seed 1 --checkpoint -
	assert_cli_error "not '--seed=1'" sample u32 --checkpoint --seed=1
	[ -z "$(ls)" ]
	keyrand sample u32 --seed 1 --checkpoint ./-
	assert_equal "$(get_position ./-)" 4
}

@test "a file size limit that excludes the checkpoint is detected before any output" {
	keyrand cat --seed 1 --bytes 0 --checkpoint existing
	for limit in 0 20; do
		for path in absent existing; do
			output=$(prlimit --fsize=$limit keyrand sample u32 --seed 1 --checkpoint $path 2>&1) || true
			[[ $output == 'keyrand: --checkpoint: '*'File too large' ]]
		done
	done
	assert_equal "$(ls -A) $(get_position existing)" 'existing 0'
}

@test "a reader that leaves bytes in the pipe never advances the checkpoint" {
	keyrand cat --seed 1 --bytes 0 --checkpoint state
	for bytes in 11 4K 64K 1M; do
		for path in state absent state absent; do
			assert_output 2 "$path is not updated*Broken pipe" bash -o pipefail -c \
				"keyrand cat --seed 1 --bytes $bytes --checkpoint $path | head -c 10 >/dev/null"
		done
	done
	assert_equal "$(ls -A) $(get_position state)" 'state 0'
}

@test "the checkpoint is saved when a pipe or a socket has been read, and not before" {
	run_python - <<-'END'
		import os, socket, subprocess
		def open_socket_pair():
		    return [end.detach() for end in socket.socketpair()]
		for open_channel in os.pipe, open_socket_pair:
		    for read_count, expected_status in (10, 2), (100, 0):
		        reader, writer = open_channel()
		        process = subprocess.Popen("keyrand cat --seed 1 --bytes 100 --checkpoint state".split(), stdout=writer)
		        os.close(writer)
		        os.read(reader, 1)
		        try:
		            raise AssertionError(f"exited with {process.wait(0.3)} before the read")
		        except subprocess.TimeoutExpired:
		            assert not os.path.exists("state")
		        os.read(reader, read_count - 1)
		        os.close(reader)
		        assert process.wait(20) == expected_status
		        assert os.path.exists("state") == (expected_status == 0)
		    os.remove("state")
	END
}

@test "concurrent runs on one checkpoint draw consecutive parts of the stream" {
	keyrand cat --seed 42 --bytes 0 --checkpoint state
	ln -s state link
	printf '%s\n' state link state link state link |
		xargs -P 6 -I {} keyrand cat --resume {} --checkpoint {} --bytes 4M >>values
	keyrand cat --seed 42 --bytes 24M | cmp - values
	assert_equal "$(get_position state)" $((24 << 20))
}

@test "a run that cannot acquire the lock is rejected before any output" {
	keyrand cat --seed 42 --bytes 0 --checkpoint state
	start_blocked_run state
	assert_cli_error 'state is in use' sample u32 --resume state --checkpoint state
	cat first - <&"$reader" | cmp - <(keyrand cat --seed 42 --bytes 1M)
}

@test "a checkpoint on standard input that another run has replaced is rejected" {
	keyrand cat --seed 42 --bytes 0 --checkpoint state
	exec {stale}<state
	keyrand sample u32 --resume state --checkpoint state
	assert_cli_error 'another run has replaced state' sample u32 --resume - --checkpoint state <&"$stale"
	# shellcheck disable=SC2094 # the case under test
	keyrand cat --resume - --checkpoint state --bytes 4 <state | cmp - <(print_model_stream 42 4 4)
}

@test "flock(1) on the checkpoint does not block the command that it runs" {
	keyrand cat --seed 42 --bytes 0 --checkpoint state
	flock state keyrand cat --resume state --checkpoint state --bytes 4 | cmp - <(print_model_stream 42 0 4)
}

@test "an appending run that fails or is interrupted can be repeated" {
	command=(keyrand sample u32 --resume state --checkpoint state)
	keyrand sample u32 --seed 42 -n 10 --checkpoint state >values
	cp values before
	status=0
	prlimit --fsize=5000 "${command[@]}" -n 1M >>values || status=$?
	assert_equal $status 2
	cmp values before
	for signal in INT TERM HUP; do
		prlimit --fsize=2000000000 env --default-signal "${command[@]}" -n 1T >>values &
		wait_until is_larger values 1000
		kill -s $signal $!
		wait $! || status=$?
		assert_equal "$(kill -l "$status")" $signal
		cmp values before
	done
	"${command[@]}" -n 10 >>values
	keyrand sample u32 --seed 42 -n 20 | cmp - values
}

@test "--resume finds a checkpoint pasted from a log, as its argument and in a file" {
	keyrand cat --seed 42 --offset 0xabc --bytes 0 --checkpoint state
	line=$(<state)
	for text in "$line" " ${line^^}"$'\r' "keyrand: the checkpoint is $line" \
		"Jan  8 12:00:01 keyrand1: saved '$line'." "{\"state\": \"$line\\n\"}" \
		$'start\r\n\e[32m'"$line"$'\e[0m\r\ndone' "$line: saved" "$(printf %0300d 0) $line"; do
		printf %s "$text" >log
		keyrand cat --resume "$text" --bytes 8 | cmp - <(print_model_stream 42 0xabc 8)
		keyrand cat --resume log --bytes 8 | cmp - <(print_model_stream 42 0xabc 8)
		keyrand cat --resume - --bytes 8 <log | cmp - <(print_model_stream 42 0xabc 8)
	done
}

@test "--resume rejects pasted text that is truncated, altered or ambiguous" {
	keyrand cat --seed 42 --bytes 0 --checkpoint state
	keyrand cat --seed 43 --bytes 0 --checkpoint other
	line=$(<state)
	assert_cli_error '--resume: *truncated or altered' cat --resume "saved ${line%?}" --bytes 1
	assert_cli_error '--resume: *truncated or altered' cat --resume "saved ${line}0" --bytes 1
	assert_cli_error '--resume: *checksum' cat --resume "saved ${line/2a/2b}" --bytes 1
	assert_cli_error 'more than one checkpoint' cat --resume "$line $(<other)" --bytes 1
}

@test "--resume prefers a file to the text of its name" {
	keyrand cat --seed 1 --bytes 0 --checkpoint state
	keyrand cat --seed 42 --bytes 0 --checkpoint "$(<state)"
	keyrand cat --resume "$(<state)" --bytes 8 | cmp - <(print_model_stream 42 0 8)
}

@test "shuffle rejects a checkpoint on the standard input that contains its lines" {
	keyrand cat --seed 1 --bytes 0 --checkpoint state
	for path in - /dev/stdin; do
		assert_cli_error 'contains the lines to shuffle' sample shuffle --resume $path <state
	done
}
