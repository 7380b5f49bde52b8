# SPDX-License-Identifier: GPL-2.0-only OR MIT
# What verify reports about damaged files and pipes.
load ../common

# write_wrapped SIZE CAPACITY: makes "file" read as a drive that wraps at CAPACITY
# does after a fill of SIZE bytes.
write_wrapped() {
	for ((offset = 0; offset < $1; offset += $2)); do
		keyrand cat --seed 1 --offset $offset --bytes $(($1 - offset < $2 ? $1 - offset : $2)) | write_at medium 0
	done
	for ((offset = 0; offset < $1; offset += $2)); do
		head -c "$2" medium
	done >file
	truncate -s "$1" file
}

get_capacity() {
	{ keyrand verify --seed 1 file --json "$@" || true; } | jq .real_capacity
}

# print_alternating COUNT: prints COUNT sectors, which are 0x00 and 0xff in turn.
print_alternating() {
	run_python -c 'import sys
for _ in range(int(sys.argv[1]) // 50):
    sys.stdout.buffer.write((bytes(512) + b"\xff" * 512) * 25)' "$1"
}

@test "random mixes of damage are reported exactly, for every generator and thread count" {
	run_python -m check_extents 1 25
}

@test "a bit flip has at most 8 bits, and a partly misplaced sector is corrupt" {
	print_model_stream 1 0 4096 | tee file >original
	for offset in 0 1024 1025; do
		run_python -c "import sys; sys.stdout.buffer.write(bytes([open('original', 'rb').read()[$offset] ^ 255]))" |
			write_at file $offset
	done
	print_model_stream 1 8192 1023 | write_at file 2048
	assert_equal "$(get_extents --seed 1 file --bytes 4K)" 'offset 0, length 512: bit-flip
offset 1024, length 512: corrupt
offset 2048, length 512: misplaced: from offset 8192
offset 2560, length 512: corrupt'
}

@test "data from the last sector of the stream is located" {
	print_model_stream 1 $((2 ** 62 - 512)) 512 >file
	assert_equal "$(get_extents --seed 1 file --bytes 512)" "offset 0, length 512: misplaced: from offset $((2 ** 62 - 512))"
}

@test "a wraparound gives the real capacity, also with other damage" {
	for sizes in 4194304/1048576 4194304/1573376 3146240/2883584 4194304/262144; do
		size=${sizes%/*} capacity=${sizes#*/}
		write_wrapped "$size" "$capacity"
		assert_equal "$(get_capacity --bytes "$size")" "$capacity"
	done
	corrupt_bytes file 1000000 5000
	for offset in 0 2000384; do
		keyrand cat --seed 1 --offset 3000320 --bytes 4K | write_at file $offset
	done
	assert_output 1 'real capacity: 262144 bytes (0.25 MiB)' keyrand verify --seed 1 file --bytes 4M
	assert_equal "$(get_capacity --offset 1M --bytes 3M)" 262144
}

@test "shifted, swapped, copied or discarded data gives no real capacity" {
	keyrand cat --seed 1 --offset 1M --bytes 4M >file
	assert_equal "$(get_capacity --bytes 4M)" null
	keyrand cat --seed 1 --offset 3M --bytes 1M | write_at file 3M
	assert_equal "$(get_capacity --bytes 4M)" null
	{ keyrand cat --seed 1 --offset 2M --bytes 2M && keyrand cat --seed 1 --bytes 2M; } >file
	assert_equal "$(get_capacity --bytes 4M)" null
	keyrand cat --seed 1 --bytes 4M >file
	tail -c 4K file | write_at file 0
	assert_equal "$(get_capacity --bytes 4M)" null
	{ keyrand cat --seed 1 --bytes 1M && head -c 3M /dev/zero; } >file
	assert_equal "$(get_capacity --bytes 4M)" null
}

@test "the key is blamed only if nothing matches" {
	keyrand fill --seed 1 file --bytes 1048577
	assert_output 1 'offset 0, length 1048577: corrupt?keyrand: *key is probably wrong' \
		keyrand verify --seed 2 file --bytes 1048577
	assert_output 1 'stale: from stream 0?keyrand: *key is probably wrong' \
		keyrand verify --seed 1 --stream 1 file --bytes 1M
	keyrand fill --seed 2 file --offset 4K --bytes 512 --overwrite
	assert_output 1 '' run_redirected_stderr messages keyrand verify --seed 2 file --bytes 1M
	[ ! -s messages ]
	corrupt_bytes file 4100 100
	assert_output 1 'length 512: corrupt' run_redirected_stderr messages keyrand verify --seed 2 file --offset 4K --bytes 512
	[ ! -s messages ]
}

@test "a terminal shows 20 extents and the number of the others" {
	print_alternating 2000 >file
	script -qec 'keyrand verify --seed 1 file --bytes 1000K' /dev/null >report || true
	assert_equal "$(grep -c ': constant: ' report)" 20
	assert_output 0 'file: more extents: 1980; --json' cat report
	script -qec 'keyrand verify --seed 1 file --bytes 1000K --json 2>/dev/null' /dev/null >report || true
	assert_equal "$(jq '.extents | length' report)" 2000
}

@test "other text output has every extent, or says why not" {
	print_alternating 2000 >file
	mkdir temporary
	TMPDIR=temporary get_extents --seed 1 file --bytes 1000K | cmp - <(seq 0 1999 |
		awk '{ printf "offset %d, length 512: constant: 0x%02x\n", $1 * 512, $1 % 2 * 255 }')
	rmdir temporary
	TMPDIR=temporary assert_output 1 'cannot create*temporary*more extents: 976;' keyrand verify --seed 1 file --bytes 1000K
	assert_output 1 'cannot write the extents*more extents: 966;' \
		prlimit --fsize=410 keyrand verify --seed 1 file --bytes 1000K
}

@test "memory does not grow with the number of extents" {
	for format in --json -j1; do
		for count in 10000 1000000; do
			print_alternating $count | { /usr/bin/time -qf %M -o "peak$count" \
				keyrand verify --seed 1 - --bytes $((count * 512)) $format || true; } | grep -c constant >lines
			assert_equal "$(<lines)" $count
		done
		(($(<peak1000000) < $(<peak10000) + 1024))
	done
}

@test "JSON is valid whatever the file's name" {
	name=$'"quote\\ \n\xff'
	keyrand fill --seed 1 "$name" --bytes 1000
	assert_equal "$(keyrand verify --seed 1 "$name" --bytes 1000 --json | jq -c .)" \
		'{"extents":[],"bytes_verified":1000,"bytes_missing":0,"bytes_unchecked":0,"transient_errors":0}'
}

@test "a pipe, a FIFO, a socket and a redirected file are verified" {
	print_model_stream 1 0 300001 >file
	options=(--seed 1 --bytes 300001)
	dd if=file bs=77 status=none | assert_output 0 '-: 300001 bytes verified' keyrand verify "${options[@]}" -
	assert_output 0 '300001 bytes verified' keyrand verify "${options[@]}" <(head -c 9 file && sleep 0.3 && tail -c +10 file)
	assert_output 0 '-: 300001 bytes verified' keyrand verify "${options[@]}" - <file
	mkfifo fifo
	cat file >fifo &
	assert_output 0 'fifo: 300001 bytes verified' keyrand verify "${options[@]}" fifo
	run_python - <<-'END'
		import socket, subprocess
		reader, writer = socket.socketpair()
		reader.setblocking(False)
		process = subprocess.Popen("keyrand verify --seed 1 --bytes 300001 /dev/stdin".split(), stdin=reader)
		writer.sendall(open("file", "rb").read())
		assert process.wait() == 0
	END
}

@test "a short pipe is a mismatch, and a stalled one can be interrupted" {
	print_model_stream 1 0 1000 >file
	assert_output 1 'offset 1000: *missing bytes: 24' keyrand verify --seed 1 --bytes 1K <(cat file)
	assert_output 1 'offset 2048: *missing bytes: 1024' keyrand verify --seed 1 --offset 2K --bytes 1K <(cat file)
	assert_cli_error '--bytes is required' verify --seed 1 <(cat file)
	mkfifo fifo
	exec {writer}<>fifo
	cat file >&"$writer"
	assert_output 2 '' run_redirected_stderr messages \
		timeout --preserve-status 1 keyrand verify --seed 1 --bytes 1K fifo
	assert_output 0 'stopped at offset 1000, with 24 bytes to go: interrupted*input again from its start' cat messages
	print_model_stream 1 0 1024 >&"$writer"
	assert_output 0 'fifo: 24 bytes verified' sh -c "$(get_continuation messages)"
}

@test "a terminal is rejected as input" {
	assert_output 2 '- is a terminal' script -qec 'keyrand verify --seed 1 --bytes 1K -' /dev/null
}
