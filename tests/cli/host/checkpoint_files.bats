# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The checkpoint file: resuming from it, its text, and how it is replaced.
load ../common

@test "a checkpoint resumes at an unaligned position, across sample and cat" {
	keyrand sample normal_f32 --seed 42 --checkpoint state
	keyrand cat --resume state --bytes 3 --checkpoint state | cmp - <(print_model_stream 42 4 3)
	keyrand sample u32 --resume state -n 9 --format raw | cmp - <(print_model_stream 42 7 36)
}

@test "a run in parts equals a single run, including rejected candidates" {
	command=(keyrand sample below --bound 0x8000000000000001)
	"${command[@]}" --seed 7 --path 2 -n 33 --checkpoint state >parts
	"${command[@]}" --resume state -n 67 --checkpoint state >>parts
	"${command[@]}" --resume - -n 100 <state >>parts
	"${command[@]}" --seed 7 --path 2 -n 200 | cmp - parts
}

@test "a checkpoint or key with CRLF, a BOM, spaces or upper case is accepted" {
	keyrand cat --seed 42 --offset 0xabc --bytes 0 --checkpoint state
	line=$(<state)
	for text in "$line" "$line\r\n" "\xef\xbb\xbf$line\n" "\n  $line \t\n\n" "${line^^}"; do
		printf %b "$text" >saved
		keyrand cat --resume saved --bytes 8 | cmp - <(print_model_stream 42 0xabc 8)
	done
	keyrand cat --key " ${KEY_42^^}"$'\r' --bytes 8 | cmp - <(print_model_stream 42 0 8)
}

@test "a truncated or altered checkpoint is rejected, and so is a key" {
	keyrand cat --seed 42 --bytes 0 --checkpoint state
	line=$(<state)
	for text in "${line%?}" "${line:0:40}" "${line/2a/2b}" "$line\n$line" ''; do
		printf %b "$text" >saved
		assert_cli_error 'saved: ' cat --resume saved --bytes 8
	done
	echo "$KEY_42" >saved
	assert_cli_error 'saved: *key' cat --resume saved --bytes 8
	assert_cli_error '--key: *checkpoint' cat --key "$line" --bytes 8
	iconv -t UTF-16 state >saved
	assert_cli_error 'UTF-16' cat --resume saved
	assert_cli_error 'binary' cat --resume /dev/zero
	assert_cli_error 'exceeds the size limit' cat --resume <(yes)
	assert_cli_error 'absent: No such file' cat --resume absent
	for option in --seed=1 --offset=1 --path=1; do
		assert_cli_error "${option%=*} cannot be combined with --resume" cat --resume state $option
	done
}

@test "a checkpoint is replaced atomically, through a symbolic link, and keeps its mode" {
	mkdir dir
	keyrand cat --seed 7 --bytes 0 --checkpoint dir/state
	original=$(<dir/state)
	chmod 640 dir/state
	ln dir/state before
	ln -s dir/state link
	keyrand sample u32 --seed 42 --checkpoint link
	[[ -L link && $(<before) == "$original" && $(stat -c %a dir/state) == 640 ]]
	[[ $(<dir/state) == "keyrand1:$KEY_42:0000000000000004:"???????? ]]
	assert_equal "$(ls -A dir)" state
}

@test "a checkpoint is unchanged unless all output is written" {
	mkdir dir
	keyrand cat --seed 7 --bytes 0 --checkpoint dir/state
	original=$(<dir/state)
	command=(keyrand sample u32 --seed 1 --checkpoint dir/state)
	assert_output 2 'dir/state is not updated*No space' run_redirected /dev/full "${command[@]}"
	assert_output 2 'dir/state is not updated*Broken pipe' run_redirected >(true) "${command[@]}" -n 1G
	assert_equal "$(ls -A dir) $(<dir/state)" "state $original"
}

@test "a checkpoint that could not be saved is rejected before any output" {
	mkfifo fifo
	ln -s nowhere dangling
	assert_cli_error 'cannot create' sample u32 --seed 1 --checkpoint absent/state
	assert_cli_error 'not a regular file' sample u32 --seed 1 --checkpoint fifo
	assert_cli_error 'not a regular file' sample u32 --seed 1 --checkpoint .
	assert_cli_error 'dangling symbolic link' sample u32 --seed 1 --checkpoint dangling
	assert_cli_error 'No such file' sample u32 --seed 1 --checkpoint ''
	assert_output 2 'is also standard output' run_redirected out keyrand sample u32 --seed 1 --checkpoint out
}
