# SPDX-License-Identifier: GPL-2.0-only OR MIT
# COMMAND behaves as it does without keyrand run.
# shellcheck disable=SC2016 # the inner shells expand their own variables
load ../common

# assert_transparent SETUP COMMAND: after the shell text SETUP, the shell text
# COMMAND prints the same with keyrand run as without.
assert_transparent() {
	assert_equal "$(bash -c "$1 keyrand run --seed 1 -- $2")" "$(bash -c "$1 $2")"
}

has_exited() {
	[[ $(ps -o stat= -p "$1") != [!Z]* ]]
}

# Starts a shell with a child under keyrand run, and sets the three pids.
start_tree() {
	keyrand run --seed 1 -- sh -c 'trap "kill \$!; exit 7" TERM; sleep 100 & echo $! >pid; wait' 3>&- &
	command_pid=$!
	wait_until test -s pid
	child_pid=$(<pid)
	tracer_pid=$(sed -n 's/^TracerPid:\t//p' "/proc/$child_pid/status")
}

assert_tree_exits() {
	local status=0

	wait "$command_pid" || status=$?
	assert_equal "$status" "$1"
	wait_until has_exited "$child_pid"
	wait_until has_exited "$tracer_pid"
}

@test "arguments after COMMAND are its own, with or without --" {
	arguments=(--seed 2 -h -- '' 'a b')
	expected=$(printf '[%s]' "${arguments[@]}")
	assert_equal "$(keyrand run --seed 1 printf '[%s]' "${arguments[@]}")" "$expected"
	assert_equal "$(keyrand --seed 1 run -- printf '[%s]' "${arguments[@]}")" "$expected"
}

@test "the environment, the descriptors and the children are unchanged" {
	assert_transparent 'env -i PATH="$PATH" A=1' env
	assert_transparent 'exec 7</dev/null;' 'ls /proc/self/fd'
	assert_transparent 'exec <&- 2>&-;' 'ls /proc/self/fd'
	assert_transparent '' "perl -e 'print wait'"
}

@test "signal masks and dispositions are inherited" {
	for options in --default-signal --ignore-signal --block-signal --ignore-signal=PIPE,CHLD; do
		assert_transparent "env $options" "grep -E '^(Sig[PBIC]|ShdPnd)' /proc/self/status"
	done
}

@test "the exit status is that of COMMAND, also after a fatal signal" {
	assert_output 3 '' run_seeded sh -c 'exit 3'
	for signal in 2 9 13 15; do
		assert_output 0 "-$signal" run_python -c \
			'import subprocess, sys; print(subprocess.call(sys.argv[1:]))' \
			env --default-signal keyrand run --seed 1 sh -c "kill -$signal \$\$"
	done
}

@test "errors exit with 125, 126 and 127" {
	touch plain
	assert_output 125 'missing argument COMMAND' keyrand run --seed 1 --
	assert_output 125 "unrecognized option '--sede'" keyrand run --sede 1 true
	assert_output 125 "--seed: 'x'" keyrand run --seed x true
	assert_output 125 '--offset does not apply to run' keyrand run --offset 1 true
	assert_output 126 "cannot execute './plain': Permission denied" run_seeded ./plain
	assert_output 127 "cannot execute 'no-such-command'" run_seeded no-such-command
}

@test "COMMAND handles a signal that is sent to keyrand's pid" {
	start_tree
	kill -TERM "$tracer_pid" "$command_pid"
	assert_tree_exits 7
}

@test "SIGKILL of keyrand leaves no process" {
	start_tree
	kill -KILL "$command_pid"
	assert_tree_exits 137
}

@test "SIGKILL of the tracer leaves no process" {
	start_tree
	kill -KILL "$tracer_pid"
	assert_tree_exits 137
}

@test "Ctrl-Z, fg and Ctrl-C work in an interactive shell" {
	type_keys() {
		echo "keyrand run --seed 1 sh -c 'touch started; read -r _; head -c 8 /dev/urandom >bytes; cat'"
		wait_until test -e started
		printf '\032'
		wait_until grep -q Stopped transcript
		printf 'fg\nline\n'
		wait_until test -s bytes
		printf '\003'
		wait_until grep -qF '^C' transcript
		sleep 0.5
		echo 'exit $?'
	}
	type_keys | assert_output 130 '' env --default-signal timeout 60 script -qefc 'bash --norc -i' transcript
	keyrand cat --seed 1 --path 0/1/1/0 --bytes 8 | cmp - bytes
}

@test "as process 1, COMMAND has no extra child to wait for" {
	unshare -Urpf --mount-proc true || skip "user namespaces are unavailable"
	assert_output 0 -1 unshare -Urpf --mount-proc keyrand run --seed 1 perl -e 'print wait'
	assert_output 125 '/proc must be mounted' unshare -Urpf keyrand run --seed 1 true
}
