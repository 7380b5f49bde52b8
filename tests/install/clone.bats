#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The committed files suffice to build, and an installation does not depend on
# the source tree.

load common

@test "a clone builds and installs without tests/, and works after the checkout is deleted" {
	local tree=$BATS_TEST_DIRNAME/../.. prefix="$BATS_TEST_TMPDIR/my prefix"

	[ -e "$tree/.git" ] || skip "this tree is not a git repository"
	cd "$BATS_TEST_TMPDIR"
	git clone -q "file://$tree" 'my clone'
	rm -r 'my clone/tests'
	run_user_make -C 'my clone' -j"$(nproc)" install PREFIX="$prefix"
	[ -z "$(git -C 'my clone' status --porcelain -- . :!tests)" ]
	rm -rf 'my clone'

	"$prefix/bin/keyrand" cat --seed 42 --bytes 16 | assert_seed_42_bytes
	assert_example_runs "$prefix"
}
