# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The command cross-compiled for other architectures, under qemu-user.
load ../common

# use_architecture ARCH: makes "keyrand" run the build for ARCH.
use_architecture() {
	printf '#!/bin/bash\nexec qemu-%q %q "$@"\n' "$1" "$BUILD/guest/$1/bin/keyrand" >keyrand
	chmod +x keyrand
	PATH=$PWD:$PATH
}

check_architecture() {
	keyrand sample normal_f64 --seed 42 -n 5000 --checkpoint native.state >native
	use_architecture "$1"
	run_python -m check_distributions
	keyrand sample normal_f64 --seed 42 -n 5000 --checkpoint state | cmp - native
	cmp state native.state
	keyrand fill --seed 42 file --offset 5G --bytes 100
	tail -c 100 file | cmp - <(print_model_stream 42 $((5 << 30)) 100)
	keyrand verify --seed 42 file --offset 5G --bytes 100
	keyrand cat --seed 42 --stream 3 --offset 9G --bytes 100 | write_at file $((5 << 30))
	assert_equal "$(get_extents --seed 42 file --offset 5G --bytes 100)" \
		'offset 5368709120, length 100: stale: from stream 3, offset 9663676416'
	assert_output 125 'only on x86-64 and arm64' keyrand run --seed 1 true
	assert_cli_error 'out of memory' sample permutation --seed 1 -n $((2 ** 61 + 1))
}

@test "a big-endian build writes the same text, raw, npy and checkpoint" {
	check_architecture s390x
}

@test "a 32-bit build writes the same output, also past 4 GiB" {
	check_architecture i386
}
