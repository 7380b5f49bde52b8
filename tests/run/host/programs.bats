# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Unmodified programs repeat their output, without privileges.
load ../common

# The user nobody may have no access to $BUILD or to the directories of bats.
setup_file() {
	export PUBLIC_DIRECTORY
	PUBLIC_DIRECTORY=$(mktemp -d -t keyrand-run.XXXXXX)
	install -m 755 "$BUILD"/{bin/keyrand,tests/run/cases} "$PUBLIC_DIRECTORY"
	chmod 755 "$PUBLIC_DIRECTORY"
}

teardown_file() {
	rm -r "$PUBLIC_DIRECTORY"
}

# run_unprivileged SEED COMMAND...
run_unprivileged() {
	local command=(env -C "$PUBLIC_DIRECTORY" ./keyrand run --seed "$1" -- "${@:2}")

	if ((EUID)); then "${command[@]}"; else run_as 65534 "${command[@]}"; fi
}

# assert_repeatable COMMAND...: the output is the same 20 times under one seed,
# and every line differs under another.
assert_repeatable() {
	run_unprivileged 42 "$@" >first
	for _ in {2..20}; do
		assert_equal "$(run_unprivileged 42 "$@")" "$(<first)"
	done
	run_unprivileged 43 "$@" >other
	[ -s other ]
	assert_equal "$(grep -cxFf first other)" 0
}

@test "static and dynamic C programs repeat" {
	for flag in -static -pie; do
		cc "$flag" -o "$PUBLIC_DIRECTORY/draw" "$TESTS/run/draw.c"
		assert_repeatable ./draw
	done
}

@test "Python's hash seed, random and uuid4 repeat" {
	unset PYTHONHASHSEED
	assert_repeatable /usr/bin/python3 -c \
		'import random, uuid; print(hash("a"), random.random(), uuid.uuid4(), sep="\n")'
}

@test "shuf and the shell repeat" {
	assert_repeatable shuf -i 1-1000000000 -n 3
	# shellcheck disable=SC2016 # for that shell to expand
	assert_repeatable bash -c 'echo $SRANDOM; cat /proc/sys/kernel/random/uuid'
}

@test "Perl's rand and hash order repeat" {
	# shellcheck disable=SC2016 # Perl's variables
	assert_repeatable perl -le 'print rand; %h = map { $_, 1 } "a" .. "z"; print keys %h'
}

@test "a Go program repeats" {
	cat >draw.go <<-'END'
		package main

		import (
			"crypto/rand"
			"fmt"
			"runtime"
		)

		// Each thread has its own stream, so main must stay on the first one.
		func init() { runtime.LockOSThread() }

		func main() {
			bytes := make([]byte, 16)
			if _, err := rand.Read(bytes); err != nil {
				panic(err)
			}
			fmt.Printf("%x\n", bytes)
		}
	END
	GOCACHE=$PWD/cache go build -o "$PUBLIC_DIRECTORY/draw-go" draw.go
	assert_repeatable ./draw-go
}

@test "pytest repeats the data of its tests" {
	printf '%s\n' 'import uuid' 'def test_id(): print("\nid", uuid.uuid4())' >"$PUBLIC_DIRECTORY/test_id.py"
	for seed in 42 42 43; do
		run_unprivileged "$seed" /usr/bin/python3 -B -m pytest -sq -p no:cacheprovider | grep '^id '
	done >ids
	assert_equal "$(uniq -c ids | awk '{ print $1 }' | xargs)" '2 1'
}

@test "the cases pass in six concurrent runs, on all CPUs and on one" {
	assert_cases_pass cases
	cpu=$(taskset -cp $$ | grep -o '[0-9]*$')
	for _ in 1 2 3; do
		run_unprivileged 42 ./cases &
		pids+=($!)
		taskset -c "$cpu" keyrand run --seed 42 cases &
		pids+=($!)
	done
	for pid in "${pids[@]}"; do
		wait "$pid"
	done
}

@test "an executable that the user cannot read is rejected" {
	install -m 111 /bin/true "$PUBLIC_DIRECTORY/secret"
	assert_output 125 'terminating process *Permission denied' run_unprivileged 42 ./secret
}
