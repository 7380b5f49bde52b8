# SPDX-License-Identifier: GPL-2.0-only OR MIT
# --checkpoint on mounts, on full filesystems and as other users.
load ../common

setup() {
	set -o pipefail
	install_for_all_users
	mkdir -p /run/checkpoints
	mount -t tmpfs -o size=8K,mode=755 none /run/checkpoints
	cd /run/checkpoints || return
}

teardown() {
	cd /
	umount -R /run/checkpoints
}

# assert_resumes FILE [PREFIX...]: two runs under PREFIX continue the stream.
assert_resumes() {
	{
		"${@:2}" keyrand cat --seed 42 --bytes 5 --checkpoint "$1"
		"${@:2}" keyrand cat --resume "$1" --bytes 5 --checkpoint "$1"
		keyrand cat --resume "$1" --bytes 5
	} | cmp - <(print_model_stream 42 0 15)
}

@test "a checkpoint that is a bind mount is saved, also over a longer checkpoint" {
	keyrand cat --seed 1 --generator threefry4x64 --bytes 0 --checkpoint source
	touch state
	mount --bind source state
	assert_resumes state
	[[ $(<source) == "keyrand1:$KEY_42:000000000000000a:"???????? ]]
	assert_equal "$(find . -type f | sort | xargs)" './source ./state'
	mount -o remount,bind,ro state
	assert_cli_error 'Read-only' sample u32 --resume state --checkpoint state
}

@test "a writable checkpoint is saved in an unwritable or sticky directory" {
	install -m 666 /dev/null state
	assert_resumes state run_as 1001
	chmod 1777 .
	assert_resumes state run_as 1001
	assert_equal "$(ls -A) $(stat -c %u:%a state)" 'state 0:666'
}

@test "a checkpoint keeps its owner, and a write-protected one is rejected" {
	chmod 777 .
	run_as 1001 keyrand cat --seed 1 --bytes 0 --checkpoint state
	assert_resumes state
	assert_equal "$(stat -c %u:%g state)" 1001:1001
	chmod 444 state
	assert_equal "$(run_as 1001 keyrand sample u32 --seed 1 --checkpoint state 2>&1)" \
		'keyrand: --checkpoint: cannot open state for writing: Permission denied'
}

@test "a full filesystem saves an existing checkpoint, and rejects a new one before any output" {
	keyrand cat --seed 1 --bytes 0 --checkpoint state
	touch empty
	head -c 4K /dev/zero >filler
	assert_resumes state
	assert_cli_error 'No space left' sample u32 --seed 1 --checkpoint absent
	assert_cli_error 'No space left' sample u32 --seed 1 --checkpoint empty
	assert_equal "$(find . -type f | sort | xargs)" './empty ./filler ./state'
}

@test "a checkpoint that cannot be saved on a full filesystem is printed, and resumes" {
	message=$(keyrand cat --seed 42 --bytes 8K --checkpoint state 2>&1 >values) || status=$?
	[[ $status == 2 && $message == *'No space left'* ]]
	keyrand cat --resume "$message" --bytes 8 | cmp - <(print_model_stream 42 8192 8)
}
