# SPDX-License-Identifier: GPL-2.0-only OR MIT
# set, get and --device, with the module loaded.
load ../common

@test "set changes the key of the open file, and dd seeks in it" {
	{ keyrand set --seed 42 && dd bs=1K skip=1000000000 count=1 status=none; } </dev/keyrand |
		cmp - <(print_model_stream 42 1024000000000 1024)
}

@test "set changes no other open file" {
	exec {keyed}</dev/keyrand {other}</dev/keyrand
	before=$(keyrand get <&"$other")
	keyrand set --seed 42 --offset 0x1234 <&"$keyed"
	assert_output 0 "keyrand1:$KEY_42:0000000000001234:" keyrand get <&"$keyed"
	assert_output 0 "pos:?4660*keyrand-key:?$KEY_42" cat "/proc/self/fdinfo/$keyed"
	assert_equal "$(keyrand get <&"$other")" "$before"
	[[ $(keyrand get </dev/keyrand) != *$KEY_42* ]]
	assert_cli_error 'key is required' set <&"$keyed"
}

@test "set fails, and shows the correct usage, when no other process holds the open file" {
	install_for_all_users
	for script in 'keyrand set --seed 1 </dev/keyrand' 'keyrand set --seed 1 3</dev/keyrand <&3' \
		'exec 3</dev/keyrand; keyrand set --seed 1 </dev/keyrand' \
		'exec </dev/keyrand; keyrand set --seed 1 </dev/stdin'; do
		assert_output 2 'no effect*{ keyrand set * } </dev/keyrand' run_as 1001 bash -c "$script; exit"
	done
}

@test "set works with any process that holds the open file" {
	install_for_all_users
	for script in '(keyrand set --seed 42; head -c 8) </dev/keyrand' \
		'exec 3</dev/keyrand; keyrand set --seed 42 <&3; head -c 8 <&3' \
		'{ setpriv --reuid 1001 keyrand set --seed 42; head -c 8; } </dev/keyrand' \
		'{ unshare --user keyrand set --seed 42; head -c 8; } </dev/keyrand'; do
		for shell in bash sh; do
			"$shell" -ec "$script" | cmp - <(print_model_stream 42 0 8)
		done
	done
}

@test "an interrupted verify that has found no mismatch exits 2" {
	keyrand node add unbounded --seed 1
	assert_output 2 'stopped at offset *: interrupted' \
		timeout --preserve-status 3 keyrand verify --seed 1 /dev/keyrand-unbounded --bytes 1P
	keyrand node remove unbounded
}

@test "get makes an unseeded read repeatable" {
	{ keyrand get >start && head -c 1000; } </dev/keyrand >data
	keyrand cat --resume start --bytes 1000 | cmp - data
}

@test "a checkpoint round-trips between the library and the device" {
	keyrand sample normal_f32 --seed 42 --checkpoint state
	{ keyrand set --resume state && dd bs=3 count=1 status=none && keyrand get >state; } </dev/keyrand |
		cmp - <(print_model_stream 42 4 3)
	keyrand sample normal_f32 --resume state -n 5 --device /dev/keyrand --checkpoint state >parts
	keyrand sample normal_f32 --resume state -n 5 >>parts
	keyrand sample normal_f32 --seed 42 --offset 7 -n 10 | cmp - parts
}

@test "--device matches the known-answer vectors of each generator" {
	run_python -m check_vectors read --device /dev/keyrand
}

@test "--device matches the known-answer samples and positions" {
	run_python -m check_vectors sample --device /dev/keyrand
}

@test "--device without a key prints the device's seed" {
	keyrand cat --device /dev/keyrand --offset 3 --bytes 1M >data 2>messages
	keyrand cat --seed "$(sed 's/.*--seed //' messages)" --offset 3 --bytes 1M | cmp - data
}

@test "with only devtmpfs, one user's set does not affect another user's open file" {
	install_for_all_users
	assert_equal "$(stat -f -c %T /dev) $(stat -c %a /dev/keyrand)" 'tmpfs 666'
	mkfifo first second
	# The reader stops midway, until the other user has set a key and read.
	run_as 1001 sh -c '{ keyrand set --seed 1; head -c 100; echo >&4; read -r _ <&5; head -c 100; } </dev/keyrand' \
		4>first 5<second >one &
	run_as 1002 sh -c 'read -r _ <&4; { keyrand set --seed 2; head -c 200; } </dev/keyrand; echo >&5' \
		4<first 5>second >two
	wait $!
	cmp one <(print_model_stream 1 0 200)
	cmp two <(print_model_stream 2 0 200)
}

@test "the example in each command's help works" {
	for command in "${COMMANDS[@]}"; do
		keyrand "$command" --help | tail -n 1
	done >examples
	bash -e -o pipefail examples >/dev/null
	keyrand node remove test
}
