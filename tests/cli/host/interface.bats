# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Help, options, output and completion.
load ../common

# get_completions WORD...: prints the completions of "keyrand WORD...".
get_completions() {
	# shellcheck source=userspace/cli/keyrand.bash
	source "$TESTS/../userspace/cli/keyrand.bash"
	COMP_WORDS=(keyrand "$@")
	COMP_CWORD=$#
	_keyrand keyrand "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
	echo "${COMPREPLY[*]}"
}

@test "each command has help that fits 80 columns, with an example" {
	for command in "${COMMANDS[@]}"; do
		assert_output 0 $'\n'"  $command " keyrand --help
		assert_output 0 "Usage: keyrand $command*Example:*keyrand $command" keyrand "$command" --help
		assert_equal "$(keyrand help "$command")" "$(keyrand "$command" -h)"
		(($(keyrand "$command" --help | wc -L) <= 80))
	done
	assert_output 0 'that one open file*{ keyrand set --seed 42; dd * } </dev/keyrand' keyrand set --help
}

@test "the manual documents every option and distribution of the help" {
	sed 's/\\-/-/g; s/\\f[BIR]//g' "$TESTS/../userspace/man/keyrand.1" >manual
	for command in "${COMMANDS[@]}"; do
		get_completions "$command" --
	done >words
	get_completions sample '' >>words
	(($(wc -w <words) > 60))
	tr ' ' '\n' <words | sort -u | while read -r word; do
		grep -qwe "$word" manual || assert_equal "$word" 'in the manual'
	done
}

@test "--version prints KEYRAND_VERSION" {
	version=$(sed -n 's/^#define KEYRAND_VERSION "\(.*\)"/\1/p' "$TESTS/../module/core/include/keyrand/core.h")
	assert_equal "$(keyrand --version)" "keyrand $version"
	assert_output 0 "version: $version" keyrand info
}

@test "an invalid command, option or argument is named in the error" {
	assert_cli_error 'Usage: keyrand'
	assert_cli_error "unknown command 'dog'" dog
	assert_cli_error "unrecognized option '--sede'" cat --sede 1
	assert_cli_error "'--seed' requires an argument" cat --seed
	assert_cli_error "cat: unexpected argument '42'" cat 42
	assert_cli_error '-n does not apply to cat' cat -n 1
	assert_cli_error '--offset does not apply to split' split --seed 1 -n 1 --offset 1
	assert_cli_error '--seed does not apply to get' get --seed 1
	assert_cli_error '--overwrite does not apply to verify' verify file --overwrite
	assert_cli_error '--resume does not apply to fill' fill file --resume state
	assert_cli_error '--seed does not apply to node remove' node remove name --seed 1
	assert_cli_error 'split requires -n' split --seed 1
	assert_cli_error 'missing argument FILE' fill --seed 1
	assert_cli_error "unknown action 'make'; expected add, remove or list" node make
}

@test "options are accepted in any order, and -- ends them" {
	POSIXLY_CORRECT=1 keyrand fill file --bytes=9 --seed 1
	keyrand --seed 1 fill --bytes 9 -- --file
	cmp file ./--file
}

@test "a closed pipe causes no message, and does not hide a mismatch" {
	for command in cat 'sample f64 -n 1P' 'split -n 1P'; do
		read -ra words <<<"$command"
		keyrand "${words[@]}" --seed 1 2>messages | head -c 1 >/dev/null
		[ ! -s messages ]
	done
	exec {pipe}> >(true)
	wait $!
	keyrand verify --seed 1 /dev/zero --bytes 1M >&"$pipe" || status=$?
	[ "$status" = 1 ]
}

@test "a failed write is an error" {
	for command in 'cat --seed 1' 'sample u32 --seed 1' 'split --seed 1 -n 1' info --help; do
		read -ra words <<<"$command"
		assert_output 2 'cannot write*No space left' run_redirected /dev/full keyrand "${words[@]}"
	done
	assert_output 2 'cannot write*Bad file' sh -c 'keyrand cat --seed 1 >&-'
	assert_output 2 'cannot write*too large' sh -c 'ulimit -f 1; keyrand cat --seed 1 >out'
}

@test "text is written to a terminal, and binary data is not" {
	for command in 'cat --bytes 9' 'sample u32 --format raw' 'sample u32 --format npy'; do
		assert_output 2 'cannot write binary data to a terminal' script -qec "keyrand $command --seed 42" /dev/null
	done
	assert_output 0 $((0x9ceaf053)) script -qec 'keyrand sample u32 --seed 42' /dev/null
}

@test "completion offers commands, distributions, options and their values" {
	assert_equal "$(get_completions '')" "${COMMANDS[*]}"
	assert_equal "$(get_completions --v)" --version
	assert_equal "$(get_completions sample '')" "$(list_distributions) shuffle"
	assert_equal "$(get_completions sample norm)" "$(compgen -W "$(list_distributions)" norm | xargs)"
	assert_equal "$(get_completions sample normal_f32 --std)" --stddev
	assert_equal "$(get_completions fill --o)" '--offset --overwrite'
	assert_equal "$(get_completions verify file --o)" --offset
	assert_equal "$(get_completions split --c)" --count
	assert_equal "$(get_completions cat --generator '')" "$(list_generators)"
	assert_equal "$(get_completions cat --generator philox)" "$(compgen -W "$(list_generators)" philox | xargs)"
	assert_equal "$(get_completions sample u32 --format = n)" npy
	assert_equal "$(get_completions sample u32 --format =)" 'text raw npy'
	assert_equal "$(get_completions node r)" remove
	[ -z "$(get_completions cat --resume '')" ]
}

@test "run-doc fails a block whose output, status or info string is wrong" {
	fence='```'
	for block in $'console\n$ echo 1\n2' $'console\n$ false' $'sh\nfalse | true' \
		$'console\n$ echo 1; false\n1' $'console\n$ false\n$ echo 1\n1' \
		$'console\n$ false | echo 1\n1' $'console\n$ false && true\n$ echo 1\n1' \
		$'console\n$ false; echo 1\n1' $'console\n$ true\n$ echo $?\n1' \
		$'python\npass' $'c unused.c\nint x;'; do
		printf '%s\n' "$fence$block" "$fence" >doc.md
		assert_output 1 'not ok 1' "$TESTS/cli/run-doc" doc.md
	done
	printf '%s\n' "${fence}console" '$ false' '$ echo $?' 1 '$ seq 3' 1 ... "$fence" >doc.md
	assert_output 0 'ok 1' "$TESTS/cli/run-doc" doc.md
}
