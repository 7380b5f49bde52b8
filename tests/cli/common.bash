# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# Shared by the command's tests. Each case runs in its own temporary directory.

TESTS=$(realpath "$BATS_TEST_DIRNAME/../..")
# shellcheck disable=SC2034 # for the files that load this one
KEY_42=philox4x32:000000000000002a:0000000000000000
# shellcheck disable=SC2034
COMMANDS=(cat sample split set get fill verify node info run)

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
}

run_python() {
	PYTHONPATH=$TESTS/cli /usr/bin/python3 -B "$@"
}

# print_model_stream SEED OFFSET BYTES: prints those bytes, computed by model.py.
print_model_stream() {
	run_python -m model "$@"
}

# list_generators: prints the names in generators.py, on one line.
list_generators() {
	run_python -c 'import generators; print(*generators.KEY_WORD_COUNTS)'
}

# list_distributions: prints the names in distributions.py, on one line.
list_distributions() {
	run_python -c 'import distributions; print(*distributions.NAMES)'
}

# assert_output STATUS PATTERN COMMAND...: COMMAND exits with STATUS, and its
# stdout or stderr contains the glob PATTERN.
assert_output() {
	local expected_status=$1 pattern=$2 status=0 output
	shift 2
	output=$("$@" 2>&1) || status=$?
	# shellcheck disable=SC2053 # a glob pattern
	[[ $status == "$expected_status" && $output == *$pattern* ]] && return
	printf '%s\nexpected status %s and output: %s\nactual status %s and output: %s\n' "$*" \
		"$expected_status" "$pattern" "$status" "$output" >&2
	return 1
}

# assert_cli_error PATTERN ARGUMENT...: keyrand exits with status 2, a message
# that contains PATTERN, and an empty stdout.
assert_cli_error() {
	assert_output 2 "$1" run_redirected "$BATS_TEST_TMPDIR/.stdout" keyrand "${@:2}" &&
		[ ! -s "$BATS_TEST_TMPDIR/.stdout" ]
}

# run_redirected FILE COMMAND...: redirects the stdout of COMMAND to FILE.
run_redirected() {
	"${@:2}" >"$1"
}

run_redirected_stderr() {
	"${@:2}" 2>"$1"
}

# assert_equal ACTUAL EXPECTED: the strings are equal and not empty.
assert_equal() {
	[[ -n $1 && $1 == "$2" ]] && return
	printf 'actual:\n%s\nexpected:\n%s\n' "$1" "$2" >&2
	return 1
}

# run_as UID COMMAND...: call install_for_all_users first.
run_as() {
	setpriv --reuid "$1" --regid "$1" --clear-groups "${@:2}"
}

# Copies keyrand to /run/bin, because other users may not have access to $BUILD.
install_for_all_users() {
	mkdir -p /run/bin
	install -m 755 "$BUILD/bin/keyrand" /run/bin
	PATH=/run/bin:$PATH
}

# wait_until COMMAND...: repeats COMMAND until it succeeds, for up to 20 seconds.
wait_until() {
	local deadline=$((SECONDS + 20))

	until "$@"; do
		((SECONDS < deadline)) || return 1
		sleep 0.02
	done
}

# corrupt_bytes FILE OFFSET BYTES: adds 1 to each byte, so that all of them change.
corrupt_bytes() {
	dd if="$1" bs=64K iflag=skip_bytes,count_bytes skip="$2" count="$3" status=none |
		LC_ALL=C tr '\000-\377' '\001-\377\000' | write_at "$1" "$2"
}

# get_stop_offset FILE: prints the number in a "stopped at offset" message.
get_stop_offset() {
	sed -n 's/.*stopped at offset \([0-9]*\),.*/\1/p' "$1" | grep .
}

# get_continuation FILE: prints the command in a "to continue" message.
get_continuation() {
	LC_ALL=C sed -n '/to continue, /,$ { s/^keyrand: to continue, [^:]*: //; p }' "$1"
}

# get_extents ARGUMENT...: prints the extents that verify reports, without the file's name.
get_extents() {
	{ keyrand verify "$@" 2>/dev/null || [ $? = 1 ]; } | sed -n 's/^[^:]*: \(offset .*\)/\1/p'
}

# write_at FILE OFFSET: overwrites part of FILE with stdin.
write_at() {
	dd of="$1" bs=64K oflag=seek_bytes seek="$2" conv=notrunc,fsync status=none
}

# Mounts an empty filesystem on /lib/modules. Use it only in a guest.
hide_kernel_modules() {
	mount -t tmpfs none /lib/modules
}
