#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The README's two commands, each run first on a fresh Debian sid system.
# shellcheck disable=SC2154 # common.bash sets variables

load ../vm/common

setup() {
	grep -qx ID=debian /etc/os-release || skip "the sid root comes from a Debian host's mirror"
	[ -e .git ] || skip "this tree is not a git repository"
}

@test "make demo installs what it needs in a fresh sid root, and boots sid's kernel" {
	run -0 tests/install/run-in-sid 'make demo' 3>&-
	[[ $output = *"$example_log"*'make run KERNEL=distro'* ]]
}

@test "make test installs what it needs in a fresh sid root, and runs the module" {
	run -0 tests/install/run-in-sid 'make test' 3>&-
	grep -E '^[0-9]+ passed, 0 failed' <<<"$output" | sed 's/^/# /' >&3
	[[ $output = *'# suite device-distro'*'ok '*' every_open_starts_at_byte_0'* ]]
	[[ $output = *'ok - scalar keyrand_stack: stack_depth_is_under_1_kib'* ]]
}
