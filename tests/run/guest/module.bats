# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The newest kernel and glibc, with the module and without it.
load ../common

@test "with the module, a random device is a keyed /dev/keyrand" {
	assert_equal "$(run_seeded sh -c 'exec readlink /proc/self/fd/0 </dev/urandom')" /dev/keyrand
	assert_cases_pass cases
	assert_shell_redirections_work
}

@test "the newest glibc calls the vDSO, except under keyrand run" {
	assert_equal "$(probe-newest vdso)" vdso
	assert_equal "$(run_seeded probe-newest vdso)" syscall
}

@test "an unprivileged user can run under Yama's scope 1, and gets an error under 2" {
	install_for_all_users
	echo 1 >/proc/sys/kernel/yama/ptrace_scope
	run_as 65534 keyrand run --seed 42 sh -c 'head -c 16 /dev/urandom; :' |
		cmp - <(keyrand cat --seed 42 --path 0/0/1/0 --bytes 16)
	echo 2 >/proc/sys/kernel/yama/ptrace_scope
	assert_output 125 'forbids ptrace' run_as 65534 keyrand run --seed 42 true
}

@test "without the module, and with the newest glibc, the bytes are the same" {
	rmmod keyrand
	[ ! -e /dev/keyrand ]
	assert_cases_pass cases-newest
	assert_shell_redirections_work
}
