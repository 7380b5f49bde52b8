#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Tests of tests/vm/run and make run, on the fastest guest.
# shellcheck disable=SC2016 # commands are for the guest to expand
# shellcheck disable=SC2154 # common.bash and run set variables

load common

setup() {
	require_guest uml
}

@test "the command's stdout, stderr and exit status are forwarded unchanged" {
	run -3 --separate-stderr run_in_guest uml 'echo out; echo err >&2; exit 3'
	[ "$output" = out ]
	[ "$stderr" = err ]
}

@test "binary output is forwarded unchanged" {
	run_in_guest uml 'cat /bin/bash' | cmp - /bin/bash
}

@test "the command runs as root in the current directory, with the module and the built programs" {
	run -0 run_in_guest uml 'id -u; pwd; test -c /dev/keyrand; command -v keyrand'
	[ "$output" = "0"$'\n'"$(pwd -P)"$'\n'"$(realpath "$BUILD")/bin/keyrand" ]
}

@test "the host's files are visible, under /tmp too, and never written" {
	local shared=$BATS_TEST_TMPDIR/shared

	echo host >"$shared"
	run -0 run_in_guest uml "cat '$shared'; echo guest >'$shared'; touch /etc/keyrand-test
		echo scratch >/tmp/keyrand-test && cat /tmp/keyrand-test"
	[ "${lines[0]}" = host ]
	[[ $output = *'Read-only file system'*scratch ]]
	[ "$(<"$shared")" = host ]
	[ ! -e /tmp/keyrand-test ]
}

@test "options set the memory and the module's parameters" {
	run -0 run_in_guest --memory 128 --param backend=scalar uml '
		awk "/MemTotal/ { print (\$2 > 100000 && \$2 < 140000) }" /proc/meminfo
		cat /sys/module/keyrand/parameters/backend'
	[ "$output" = $'1\nscalar' ]
	run_in_guest --no-module uml '! test -e /dev/keyrand && insmod "$KEYRAND_KO"'
}

@test "a background process does not delay shutdown" {
	run_in_guest --timeout 60 uml 'sleep 1000 </dev/keyrand &'
}

@test "make run passes CMD as it was typed" {
	local text=$'a "b" \'c\' $d $(error e) $( `f` \\g #h %i;\n\tj'

	run -0 --separate-stderr run_user_make run CMD="cat <<'END'"$'\n'"$text"$'\nEND'
	[ "$output" = "$text" ]
}

@test "make run builds and loads a user's module, and does not modify its directory" {
	local directory="$BATS_TEST_TMPDIR/my \$module"

	mkdir "$directory"
	cp userspace/examples/module/keyrand_example.c "$directory/mine.c"
	printf '%s\n' 'obj-m := mine.o' 'include /nonexistent/keyrand/consumer.mk' >"$directory/Makefile"
	echo 'built for another kernel' >"$directory/mine.o"
	run -0 --separate-stderr run_user_make run MODULE="$directory" CMD='
		rmmod mine keyrand && modprobe mine seed=43 && dmesg -t | grep "^mine: bytes"'
	[ "${lines[0]}" = "mine: bytes$seed_42_bytes" ]
	[ "${lines[1]}" = "mine: bytes$(keyrand cat --seed 43 --bytes 16 | od -An -tx1)" ]
	[ "$(cd "$directory" && echo *)" = 'Makefile mine.c mine.o' ]
	[ "$(<"$directory/mine.o")" = 'built for another kernel' ]

	run -2 run_user_make run MODULE="$directory/absent" CMD=true
	[[ $output = *"absent' has neither a Kbuild nor a Makefile"* ]]
}

@test "User Mode Linux has two CPUs, and modprobe knows its built-in modules" {
	run -0 run_in_guest uml 'modprobe loop && nproc'
	[ "$output" = 2 ]
}

@test "make run fails if CMD fails" {
	run -2 run_user_make run CMD='echo ran; false'
	[[ $output = *ran$'\n'* ]]
}

@test "without a command there is a shell on the terminal" {
	{
		sleep 3
		echo 'test -t 0 && echo $((6 * 7)); exit 5'
	} | {
		run -5 timeout 60 script -qec 'tests/vm/run uml' /dev/null
		[[ $output = *42* ]]
	}
}

@test "the error message names an invalid argument" {
	run -125 run_in_guest 5.4 true
	[[ $output = *"unknown kernel '5.4'"* ]]
	run -125 run_in_guest uml echo two words
	[[ $output = *'as one argument'* ]]
	run -125 run_in_guest --memory 1G uml true
	[[ $output = *"--memory takes MiB, not '1G'"* ]]
	run -125 run_in_guest --param backend=none uml true
	[[ $output = *'backend "none"'* ]]
	run -2 run_user_make run KERNEL=5.4
	[[ $output = *'KERNEL=5.4 is none of'* ]]
}

@test "a guest that the host cannot run is a skip with a reason" {
	run -77 setarch i686 tests/vm/run uml true
	run -0 setarch i686 tests/vm/run --tap uml true
	[ "$output" = 'ok - uml # SKIP User Mode Linux needs an x86-64 host' ]
}

@test "a cache entry is filled once for concurrent callers, and again after a failure" {
	export XDG_CACHE_HOME=$BATS_TEST_TMPDIR
	local fill_command=(bash -ec '. tests/vm/lib.sh; fill_cache entry eval "$1"' -)

	run -1 "${fill_command[@]}" 'touch partial; false'
	"${fill_command[@]}" 'sleep 1; echo once >>../count' &
	"${fill_command[@]}" 'sleep 1; echo once >>../count'
	wait $!
	[ "$(<"$XDG_CACHE_HOME/keyrand/count")" = once ]
	[ ! -e "$XDG_CACHE_HOME/keyrand/entry/partial" ]
}
