# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash

bats_require_minimum_version 1.5.0

# Checks that stdin is the first 16 bytes of seed 42, as cuRAND computes them.
assert_seed_42_bytes() {
	[ "$(od -An -tx4 --endian=little)" = ' 9ceaf053 77f5493b 12bf50ad 5742b3d7' ]
}

# assert_example_runs PREFIX [static]: builds an installed example with only the
# flags from pkg-config, and runs it.
assert_example_runs() {
	local flags

	flags=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config ${2:+--static} --cflags --libs keyrand)
	cp "$1/share/doc/keyrand/examples/tokens.c" .
	eval "cc ${2:+-static} -o tokens tokens.c $flags"
	# At a temperature near 0, each token is the most probable one.
	[[ $(./tokens 0.001 7) = 'the cat sleeps . ('* ]]
}

# Runs make without the variables of the make that runs the tests.
run_user_make() {
	env -i PATH="$PATH" HOME="$HOME" make -s "$@"
}

# copy_product DIRECTORY: copies the files that make install needs.
copy_product() {
	mkdir -p "$1"
	cp -R "$BATS_TEST_DIRNAME"/../../{Makefile,Kbuild,module,uapi,userspace} "$1"
}
