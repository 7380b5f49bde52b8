# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The bytes of each source, and the errors for what cannot be supplied.
load ../common

@test "shell redirections and pipelines read the device's stream" {
	assert_shell_redirections_work
}

@test "AT_RANDOM counts one exec for a script, and continues across exec" {
	cat >script <<-'END'
		#!/usr/bin/python3
		import ctypes, sys
		getauxval = ctypes.CDLL(None).getauxval
		getauxval.restype = ctypes.c_void_p
		sys.stdout.buffer.write(ctypes.string_at(getauxval(25), 16))
	END
	chmod +x script
	assert_bytes 2/0 16 ./script
	assert_bytes 2/2 16 env env ./script
	assert_bytes 0/1/2/0 16 sh -c '/bin/true; ./script; :'
}

@test "every generator and form of KEY is accepted" {
	for generator in $(list_generators); do
		key=$(keyrand split --seed 7 --generator "$generator" -n 1)
		keyrand run --key "$key" --path 5 head -c 99 /dev/urandom |
			cmp - <(keyrand cat --key "$key" --path 5/1/0 --bytes 99)
	done
}

@test "without a KEY, the printed seed repeats the run" {
	keyrand run head -c 16 /dev/urandom >first 2>message
	seed=$(sed -n 's/.*to repeat this run, add --seed //p' message)
	keyrand cat --seed "$seed" --path 1/0 --bytes 16 | cmp - first
}

@test "a daemon keeps its key after COMMAND exits, and holds no pipe of the caller" {
	mkfifo start result
	assert_output 0 started run_seeded sh -c \
		'(read -r _ <start; exec head -c 16 /dev/urandom >result) >/dev/null 2>&1 3>&- & echo started'
	echo >start
	cmp result <(keyrand cat --seed 42 --path 0/0/1/0 --bytes 16)
}

@test "a 32-bit program or system call terminates its process with a message" {
	[ "$(uname -m)" = x86_64 ] || skip "the programs are for x86"
	cc -m32 -nostdlib -static -o exit32 -x assembler - <<-'END'
		.globl _start
		_start: movl $1, %eax; xorl %ebx, %ebx; int $0x80
	END
	./exit32 || skip "this kernel has no 32-bit ABI"
	message='terminating process *: 32-bit system calls are not supported'
	assert_output 125 "$message" run_seeded ./exit32
	assert_output 0 "$message?child 125" run_seeded sh -c './exit32; echo child $?'
	assert_output 125 "$message" run_seeded probe abi i386
	assert_output 125 "$message" run_seeded probe abi x32
}

@test "keyrand info gives the same cause for a missing device as it does natively" {
	[ ! -e /dev/keyrand ] || skip "this host has /dev/keyrand"
	assert_equal "$(run_seeded keyrand info | grep '^cause:')" "$(keyrand info | grep '^cause:')"
}

@test "COMMAND does not run if it cannot be traced" {
	assert_output 125 'already traced' run_seeded keyrand run --seed 1 touch ran
	assert_output 125 'forbids ptrace' probe deny ptrace keyrand run --seed 1 touch ran
	assert_output 125 'seccomp' probe deny seccomp probe deny prctl keyrand run --seed 1 touch ran
	assert_output 125 'cannot access its memory' probe deny process_vm_writev keyrand run --seed 1 touch ran
	assert_output 125 "descriptor 0 is a random device" run_seeded touch ran </dev/urandom
	[ ! -e ran ]
}
