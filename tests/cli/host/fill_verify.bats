# SPDX-License-Identifier: GPL-2.0-only OR MIT
# fill and verify on regular files.
load ../common

# run_with_fault FAULT COMMAND KEY...: processes "file" under strace's --inject=FAULT.
# LeakSanitizer does not work under ptrace.
run_with_fault() {
	ASAN_OPTIONS=detect_leaks=0 env --default-signal strace -o /dev/null -P "$PWD/file" \
		--inject="$1" keyrand "${@:2}" file --bytes 4M -j 1
}

verify_with_fault() {
	run_with_fault "$1" verify "${@:2}"
}

# verify_with_signal SIGNAL KEY...: the signal arrives during the second read.
verify_with_signal() {
	verify_with_fault "pread64:signal=$1:when=2" "${@:2}"
}

@test "byte p of the file is byte p of the stream, for any thread count" {
	print_model_stream 42 0 700001 >expected
	for jobs in 1 2 7; do
		keyrand fill --seed 42 file$jobs --bytes 700001 -j $jobs
		cmp file$jobs expected
		assert_output 0 'expected: 700001 bytes verified' keyrand verify --seed 42 expected --bytes 700001 -j $jobs
	done
}

@test "fill changes only its range, and never truncates" {
	head -c 20000 /dev/zero >file
	keyrand fill --seed 42 file --offset 4095 --bytes 4099 --overwrite
	cmp file <(head -c 4095 /dev/zero && print_model_stream 42 4095 4099 && head -c 11806 /dev/zero)
	assert_output 0 '4099 bytes verified' keyrand verify --seed 42 file --offset 4095 --bytes 4099
	assert_output 1 'mismatch at offset 4094:' keyrand verify --seed 42 file --offset 4094 --bytes 4099
	assert_output 1 'mismatch at offset 8194:' keyrand verify --seed 42 file --offset 4095 --bytes 4100
}

@test "offsets can exceed 2^32" {
	keyrand fill --seed 42 file --offset $((2 ** 32 - 50)) --bytes 100
	tail -c 100 file | cmp - <(print_model_stream 42 $((2 ** 32 - 50)) 100)
	assert_output 0 '50 bytes verified' keyrand verify --seed 42 file --offset 4G --bytes 50
}

@test "fill requires --overwrite for a nonempty file, and a usage error changes nothing" {
	echo original >file
	assert_cli_error 'is not empty*--overwrite' fill --seed 1 file --bytes 4
	assert_cli_error '--bytes is required' fill --seed 1 file --overwrite
	assert_equal "$(<file)" original
	assert_cli_error '--bytes is required' fill --seed 1 new
	assert_cli_error "--bytes: '0' must be positive" fill --seed 1 new --bytes 0
	assert_cli_error '-j must be from 1' fill --seed 1 new --bytes 1 -j 0
	assert_cli_error '--jobs must be from 1' fill --seed 1 new --bytes 1 --jobs 4294967297
	assert_cli_error 'exceeds the remaining stream length' fill --seed 1 new --offset 4E --bytes 1
	[ ! -e new ]
	touch empty
	keyrand fill --seed 1 empty --bytes 4
}

@test "a directory and a missing file are errors, not mismatches, and fill rejects a FIFO" {
	mkfifo fifo
	for target in . fifo; do
		assert_cli_error 'not a regular file' fill --seed 1 $target --bytes 4 --overwrite
	done
	assert_cli_error 'not a regular file' verify --seed 1 . --bytes 4
	assert_cli_error 'No such file' fill --seed 1 absent/file --bytes 4
	assert_cli_error 'No such file' verify --seed 1 absent --bytes 4
}

@test "fill without a key prints a seed that verifies" {
	keyrand fill file --bytes 1000 2>messages
	keyrand verify --seed "$(sed 's/.*--seed //' messages)" file --bytes 1000
	assert_cli_error 'key is required' verify file --bytes 1000
}

@test "another seed is a mismatch, counted as cmp counts it" {
	print_model_stream 1 0 300000 >file
	mismatch_count=$(cmp -l file <(print_model_stream 2 0 300000) | wc -l) || true
	assert_output 1 "mismatch at offset 0: bad bytes: $mismatch_count, bad 512-byte sectors: 586," \
		keyrand verify --seed 2 file --bytes 300000 -j 2
}

@test "a truncated file is a mismatch, and an empty range is an error" {
	keyrand fill --seed 1 file --bytes 1M
	for size in 1048575 524288 4096 1000 0; do
		truncate -s $size file
		assert_output 1 "mismatch at offset $size: *too short; missing bytes: $((2 ** 20 - size))" \
			keyrand verify --seed 1 file --bytes 1M -j 3
	done
	assert_output 1 'mismatch at offset 5000: *too short' keyrand verify --seed 1 file --offset 5000 --bytes 1E
	assert_cli_error '--bytes is required' verify --seed 1 file
	assert_cli_error "--bytes: '0' must be positive" verify --seed 1 file --bytes 0
}

@test "a mismatch is reported with its offsets and counts, for any thread count" {
	keyrand fill --seed 1 file --bytes 3000001
	corrupt_bytes file 262143 2
	corrupt_bytes file 1000000 1000
	corrupt_bytes file 3000000 1
	for jobs in 1 4; do
		assert_output 1 'mismatch at offset 262143: bad bytes: 1003, bad 512-byte sectors: 6, last bad offset: 3000000' \
			keyrand verify --seed 1 file --bytes 3000001 -j $jobs
	done
	assert_output 1 'offset 262143: bad*offset 3000001: *too short' keyrand verify --seed 1 file --bytes 4M
}

@test "after a size limit, the printed command continues a fill, whatever the file's name" {
	for name in plain "it's \"a\" \$(name) \\ * !" $'new\nline\n' $'\xff\xfe' -dash '~'; do
		run_redirected_stderr messages prlimit --fsize=614400 \
			keyrand fill --generator threefry4x64 --path 3/4 --offset 5 --bytes 1M -j 3 -- "$name" || true
		assert_output 0 'stopped at offset 614400, with 434181 bytes to go: File too large' cat messages
		sh -c "$(get_continuation messages)"
		seed=$(sed -n 's/.*add --seed //p' messages)
		tail -c +6 -- "$name" |
			cmp - <(keyrand cat --generator threefry4x64 --path 3/4 --seed "$seed" --offset 5 --bytes 1M)
	done
}

@test "after SIGINT, the printed command continues a fill and a verify" {
	touch file
	assert_output 2 '' run_redirected_stderr messages \
		run_with_fault pwrite64:signal=INT:when=2 fill --seed 1 --stream 7
	assert_equal "$(get_stop_offset messages)" "$(stat -c %s file)"
	sh -c "$(get_continuation messages)"
	cmp file <(keyrand cat --seed 1 --stream 7 --bytes 4M)

	corrupt_bytes file 4194303 1
	run_redirected_stderr messages verify_with_signal INT --seed 1 --stream 7 --json >first || true
	sh -c "$(get_continuation messages)" >second || true
	assert_equal "$(jq -sc '[(map(.bytes_verified) | add), .[].extents[].offset, .[1].bytes_unchecked]' first second)" \
		'[4193792,4193792,0]'
	assert_equal "$(jq .bytes_unchecked first)" $((4194304 - $(get_stop_offset messages)))
}

@test "messages are never written to the target when stderr is closed" {
	echo original >file
	assert_output 2 '' sh -c 'keyrand fill file --bytes 4 2>&-'
	assert_equal "$(<file)" original
}

@test "an interrupted verify exits 1 if it has found a mismatch, and otherwise 2" {
	keyrand fill --seed 1 file --bytes 4M
	for signal in INT TERM HUP; do
		assert_output 2 'stopped at offset *: interrupted' verify_with_signal $signal --seed 1
		assert_output 1 'mismatch at offset 0:' verify_with_signal $signal --seed 2
	done
}

@test "verify reports a mismatch when the signal arrives twice, as from timeout(1)" {
	keyrand fill --seed 1 file --bytes 4M
	# The signal arrives during both the second read and the report.
	assert_output 1 '' env ASAN_OPTIONS=detect_leaks=0 \
		strace -o /dev/null -P "$PWD/file" -P "$PWD/report" \
		--inject=pread64:signal=TERM:when=2 --inject=write:signal=TERM \
		sh -c 'exec keyrand verify --seed 2 file --bytes 4M -j 1 >report 2>&1'
	assert_output 0 'mismatch at offset 0:*interrupted' cat report
}

@test "verify exits 1 for unreadable data, and for a mismatch that it cannot print" {
	keyrand fill --seed 1 file --bytes 4M
	for seed in 1 2; do
		assert_output 1 'stopped at offset *Input/output error; every sampled sector fails' \
			verify_with_fault pread64:error=EIO:when=2+ --seed $seed
	done
	assert_output 1 'cannot write' run_redirected /dev/full keyrand verify --seed 2 file --bytes 4M
	assert_output 2 'cannot write' run_redirected /dev/full keyrand verify --seed 1 file --bytes 4M
}

@test "a signal does not hide the I/O error of a transfer that is not bisected yet" {
	keyrand fill --seed 1 file --bytes 4M
	message='stopped at offset *Input/output error; interrupted*to continue'
	assert_output 1 "$message" verify_with_fault pread64:error=EIO:signal=INT:when=2 --seed 1
	assert_output 2 "$message" run_with_fault pwrite64:error=EIO:signal=INT:when=2 fill --seed 1 --overwrite
}

@test "an I/O error that does not recur is still a failure, and the data is processed" {
	touch file
	assert_output 2 'did not recur on a retry: 1, *offset 262144' run_with_fault pwrite64:error=EIO:when=2 fill --seed 1
	cmp file <(keyrand cat --seed 1 --bytes 4M)
	assert_output 1 '"extents": ??, "bytes_verified": 4194304,*"transient_errors": 1}*did not recur' \
		verify_with_fault pread64:error=EIO:when=2..4 --seed 1 --json
}

@test "after a failed sync, fill is continued from the start of its range" {
	touch file
	assert_output 2 'cannot sync*to continue*--offset 0 --bytes 4194304 ' run_with_fault fsync:error=EIO fill --seed 1
}

@test "verify still checks the data after a failed sync" {
	keyrand fill --seed 1 file --bytes 4M
	assert_output 1 'cannot sync*mismatch at offset 0:' verify_with_fault fdatasync:error=EIO --seed 2
	assert_output 2 'cannot sync' verify_with_fault fdatasync:error=EIO --seed 1
}

@test "fill rejects - and a dangling link" {
	ln -s unplugged link
	assert_cli_error "not '-'" fill --seed 1 - --bytes 4
	assert_cli_error 'dangling symbolic link' fill --seed 1 link --bytes 4 --overwrite
	assert_equal "$(ls)" link
	keyrand fill --seed 1 ./- --bytes 4
	keyrand verify --seed 1 ./- --bytes 4
}

@test "progress is shown only on a terminal" {
	command='timeout --foreground 1 keyrand verify --seed 1 /dev/zero --bytes 1P'
	assert_output 124 '0%, * of 1073741824 MiB, * MiB/s, *:??:?? left' script -qec "$command" /dev/null
	assert_output 124 '' script -qec "$command 2>messages" /dev/null
	[[ $(<messages) == *'stopped at offset '* && $(<messages) != *MiB* ]]
}

@test "memory does not grow with the file" {
	for command in fill verify; do
		/usr/bin/time -f %M -o small keyrand $command --seed 1 small.bin --bytes 4M -j 2
		/usr/bin/time -f %M -o large keyrand $command --seed 1 large.bin --bytes 40M -j 2
		(($(<large) < $(<small) + 2048))
	done
}
