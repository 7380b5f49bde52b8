# SPDX-License-Identifier: GPL-2.0-only OR MIT
# cat, split, and the options that select a key.
load ../common

@test "cat matches the known-answer vectors, by --key and by --seed, on each backend" {
	for backend in $(keyrand info | sed -n 's/^backends: //p'); do
		KEYRAND_BACKEND=$backend assert_output 0 "backend: $backend" keyrand info
		KEYRAND_BACKEND=$backend run_python -m check_vectors read
	done
	[ "$backend" = scalar ]
}

@test "cat equals the model across its buffers, from an odd offset" {
	keyrand cat --seed 42 --offset 7 --bytes 600001 | cmp - <(print_model_stream 42 7 600001)
}

@test "cat stops at the end of the stream, and rejects a range beyond it" {
	end=$((1 << 62))
	keyrand cat --seed 1 --offset $((end - 20)) | cmp - <(print_model_stream 1 $((end - 20)) 20)
	keyrand cat --seed 1 --offset 4E | cmp - /dev/null
	keyrand cat --seed 1 --bytes 0 | cmp - /dev/null
	assert_cli_error '--bytes*remaining stream length, 20 bytes' cat --seed 1 --offset $((end - 20)) --bytes 21
	assert_cli_error '--bytes*exceeds the remaining stream length' cat --seed 1 --bytes 0xffffffffffffffff
	assert_cli_error '--offset*exceeds the stream length' cat --seed 1 --offset $((end + 1))
}

@test "split and --path match the known-answer child keys" {
	run_python -m check_vectors child
}

@test "--path I/J selects child J of child I" {
	child=$(keyrand split --seed 42 -n 4 | tail -n 1)
	grandchild=$(keyrand split --key "$child" -n 8 | tail -n 1)
	assert_equal "$(keyrand sample u64 --seed 42 --path 3/7)" "$(keyrand sample u64 --key "$grandchild")"
}

@test "split writes its first keys before it derives the rest" {
	keyrand split --seed 42 -n 1E | head -n 20000 >keys
	keyrand split --seed 42 -n 20000 | cmp - keys
	[ "$(sort -u keys | wc -l)" = 20000 ]
}

@test "seeds and indices that share their low bits produce different streams" {
	for n in 1 4294967297 9223372036854775809 18446744073709551615; do
		keyrand cat --seed $n --bytes 16 | cmp - <(print_model_stream $n 0 16)
		keyrand sample u64 --seed 1 --path $n
		keyrand sample u64 --seed 1 --stream $n
	done >values
	[ "$(sort -u values | wc -l)" = 8 ]
}

@test "2^64, -1, an empty string and 12x are rejected by option name" {
	for invalid in 18446744073709551616 0x10000000000000000 -1 '' 12x 0x 1.5 '1 2'; do
		assert_cli_error "--seed: '$invalid'" cat --seed "$invalid" --bytes 1
		for option in --stream --path --offset --bytes; do
			assert_cli_error "$option: '$invalid'" cat --seed 1 "$option" "$invalid"
		done
		assert_cli_error "-n: '$invalid'" split --seed 1 -n "$invalid"
	done
	for invalid in /1 1/ 1//2 1/-2 1,2; do
		assert_cli_error "--path: '$invalid' is not a path" cat --seed 1 --path $invalid
	done
}

@test "sizes accept units and hexadecimal, and are never octal" {
	for pair in 010=10 08=8 0x1E=30 0X1b=27 4K=4096 4k=4096 2KB=2000 1MiB=1048576 \
		'3 MB=3000000' $' 12\r=12'; do
		[ "$(keyrand cat --seed 1 --bytes "${pair%=*}" | wc -c)" = "${pair#*=}" ]
	done
	keyrand cat --seed 010 --offset 3T --bytes 9 | cmp - <(print_model_stream 10 $((3 << 40)) 9)
	assert_cli_error 'does not fit in 64 bits' cat --seed 1 --bytes 16E
	for invalid in 1.5K 1Ki 4KK 0x1K 1e6 K; do
		assert_cli_error "--bytes: '$invalid'" cat --seed 1 --bytes $invalid
	done
	assert_cli_error "--seed: '4K'" cat --seed 4K
}

@test "without a key, the seed on stderr repeats the run" {
	for command in 'cat --bytes 64' 'sample u64 --generator philox4x64 --stream 3 --path 1/2'; do
		read -ra words <<<"$command"
		keyrand "${words[@]}" >first 2>messages
		keyrand "${words[@]}" >second 2>/dev/null
		assert_output 1 differ cmp first second
		keyrand "${words[@]}" --seed "$(sed 's/.*--seed //' messages)" 2>&1 | cmp - first
	done
	assert_cli_error 'key is required' split -n 1
}

@test "unknown values and conflicting options are rejected" {
	assert_cli_error '--generator*mt19937' cat --seed 1 --generator mt19937
	assert_cli_error 'stream*threefry2x32' cat --seed 1 --generator threefry2x32 --stream 1
	KEYRAND_BACKEND=mmx assert_cli_error mmx cat --seed 1 --bytes 1
	KEYRAND_BACKEND=mmx assert_cli_error mmx fill --seed 1 file --bytes 1
	[ ! -e file ]
	KEYRAND_BACKEND=mmx assert_output 2 'backend: none*mmx*backends:*scalar' keyrand info
	for option in --seed=1 --stream=1 --generator=philox4x32; do
		assert_cli_error "${option%=*} cannot be combined with --key" cat --key "$KEY_42" $option
	done
	assert_cli_error '--seed is specified twice' cat --seed 1 --seed 2
	assert_cli_error '--key' cat --key "${KEY_42%?}"
}

@test "every generator is selected by its exact name" {
	assert_output 0 "generators: $(list_generators)"$'\n' keyrand info
	for name in $(list_generators); do
		assert_equal "$(keyrand split --seed 1 --generator "$name" -n 1 | cut -d : -f 1)" "$name"
		for invalid in "${name%?}" "${name}x"; do
			assert_cli_error "--generator: '$invalid' is not a generator" split --seed 1 --generator "$invalid" -n 1
		done
	done
}

@test "/dev/zero and a missing path are rejected as devices" {
	assert_cli_error '/dev/zero is not a keyrand device' cat --seed 1 --device /dev/zero --bytes 8
	assert_cli_error '/dev/zero is not a keyrand device' sample u32 --seed 1 --device /dev/zero
	assert_cli_error 'absent: No such file' cat --seed 1 --device absent
	assert_cli_error 'standard input is not a keyrand device' set --seed 1 </dev/zero
	assert_cli_error 'standard input is not a keyrand device' get </dev/null
	assert_output 2 'cause: /dev/zero is not a keyrand device' keyrand info --device /dev/zero
}
