# SPDX-License-Identifier: GPL-2.0-only OR MIT
# keyrand node, and standard programs that read a node as a file.
load ../common

NODE=/dev/keyrand-test
BYTES=100000

setup_file() {
	EXPECTED=$BATS_FILE_TMPDIR/expected
	export EXPECTED
	print_model_stream 42 0 $BYTES >"$EXPECTED"
	keyrand node add test --seed 42 --bytes $BYTES
}

teardown_file() {
	keyrand node remove test
}

@test "cmp and sha256sum read a node to its end" {
	cmp $NODE "$EXPECTED"
	assert_equal "$(sha256sum <$NODE)" "$(sha256sum <"$EXPECTED")"
	assert_output 0 "$(sha256sum <"$EXPECTED" | cut -c -64)  $NODE" sha256sum $NODE
}

@test "shuf accepts a node as its random source" {
	assert_equal "$(shuf -i 1-1000 --random-source $NODE)" "$(shuf -i 1-1000 --random-source "$EXPECTED")"
}

@test "fio reads a node at random offsets, and verifies the data" {
	fio_command=(fio --name node --filename "$NODE" --readonly --bs 512)
	assert_output 0 'err= 0*io=64.0KiB' "${fio_command[@]}" --rw randread --size 64K
	# A pattern has at most 512 bytes.
	fio_command+=(--rw read --size 512 --verify pattern --verify_pattern "'pattern'")
	print_model_stream 42 0 512 >pattern
	assert_output 0 'err= 0*io=512B' "${fio_command[@]}"
	corrupt_bytes pattern 300 1
	assert_output 1 'bad pattern block offset 300' "${fio_command[@]}"
}

@test "Python seeks in a node" {
	run_python - $NODE <<-'END'
		import sys, model
		with open(sys.argv[1], "rb") as node:
		    assert node.seek(0, 2) == 100000
		    node.seek(99990)
		    assert node.read() == model.read_stream(42, 99990, 10)
	END
}

@test "cat, sample and verify use a node's key, and stop at its end" {
	keyrand cat --device $NODE 2>&1 | cmp - "$EXPECTED"
	keyrand sample u32 --device $NODE --seed 42 --offset 99992 -n 2 --format raw | cmp - <(tail -c 8 "$EXPECTED")
	assert_cli_error 'remaining stream length, 100000 bytes' cat --device $NODE --bytes 100001
	assert_cli_error 'ends before offset 100001' cat --device $NODE --offset 100001
	assert_cli_error 'key cannot be changed' cat --device $NODE --seed 43
	assert_cli_error 'key cannot be changed' set --seed 43 <$NODE
	assert_output 0 '100000 bytes verified' keyrand verify --seed 42 $NODE --bytes $BYTES
	assert_output 1 'offset 100000: *too short' keyrand verify --seed 42 $NODE --bytes 1M
}

@test "list shows nodes until they are removed" {
	child=$(keyrand split --seed 1 --generator threefry4x64 -n 1)
	keyrand node add A-b_9 --seed 1 --generator threefry4x64 --path 0
	assert_equal "$(keyrand node list)" "$(printf 'A-b_9\t%s\t-\ntest\t%s\t%s' "$child" "$KEY_42" $BYTES)"
	cmp -n 1000 /dev/keyrand-A-b_9 <(keyrand cat --key "$child")
	keyrand node remove A-b_9
	[ ! -e /dev/keyrand-A-b_9 ]
	assert_equal "$(keyrand node list | cut -f 1)" test
}

@test "an invalid node command is rejected with its cause, and changes nothing" {
	for name in '' a/b .. 'a b' é "$(printf %032d 0)"; do
		assert_cli_error 'invalid node name' node add "$name" --seed 1
	done
	assert_cli_error 'already exists' node add test --seed 1
	assert_cli_error "node 'other' does not exist" node remove other
	assert_cli_error 'key is required' node add other
	assert_cli_error "--bytes: '0' must be positive" node add other --seed 1 --bytes 0
	assert_cli_error 'exceeds the remaining stream length' node add other --seed 1 --bytes 5E
	assert_equal "$(keyrand node list | cut -f 1,2)" "test	$KEY_42"
}

@test "any user reads and lists nodes, and only root changes them" {
	install_for_all_users
	run_as 1001 cat $NODE | cmp - "$EXPECTED"
	assert_output 0 "$KEY_42" run_as 1001 keyrand node list
	assert_output 2 'only root' run_as 1001 keyrand node add other --seed 1
	assert_output 2 'only root' run_as 1001 keyrand node remove test
}
