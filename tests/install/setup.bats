#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The scripts that set up and check a test run, with mock programs.
# shellcheck disable=SC2016 # the mocks expand their own variables

load common

setup() {
	tree=$(realpath "$BATS_TEST_DIRNAME/../..")
	cd "$BATS_TEST_TMPDIR" || return
	mkdir bin
	export PATH=$PWD/bin:$PATH OS_RELEASE=$PWD/os-release XDG_CACHE_HOME=$PWD/cache
	unset PERMITTED_SKIPS
}

# add_mock NAME SHELL-TEXT
add_mock() {
	printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
	chmod +x "bin/$1"
}

mock_apt() {
	printf '%s\n' ID=pop 'ID_LIKE="ubuntu debian"' >os-release
	add_mock dpkg-query 'case "$*" in *present*) echo installed ;; *) echo not-installed ;; esac'
	add_mock apt-get 'echo "apt-get $*"'
	add_mock sudo 'exec "$@"'
}

@test "apt installs the missing packages with their alternatives, and no others" {
	mock_apt
	run -0 "$tree/tests/install-packages" present absent new/old gone/present host-kernel </dev/null
	[[ ${lines[-1]} = *' -qq '*' satisfy absent new | old' ]]
	run -0 "$tree/tests/install-packages" present </dev/null
	[ -z "$output" ]
}

@test "on a terminal, apt's confirmation prompt is not suppressed" {
	mock_apt
	run -0 script -qec "'$tree/tests/install-packages' absent" /dev/null
	[[ $output = *'satisfy absent'* && $output != *' -qq'* && $output != *' -y'* ]]
}

@test "with dnf or pacman, the list uses that distribution's package names" {
	local packages=(gcc g++ libcmocka-dev libelf1t64/libelf1 host-kernel)

	echo ID=arch >os-release
	add_mock pacman 'exit 1'
	if ! command -v dnf; then
		run -0 "$tree/tests/install-packages" "${packages[@]}"
		[[ $output = *'pacman -S --needed cmocka gcc libelf linux linux-headers'*'not been tested'* ]]
	fi
	add_mock dnf 'exit 1'
	run -0 "$tree/tests/install-packages" "${packages[@]}"
	[[ $output = *'dnf install elfutils-libelf gcc gcc-c++ kernel-core '*libcmocka-devel* ]]
}

@test "the default guest is the distribution's own kernel" {
	while read -r expected release; do
		tr ' ' '\n' <<<"$release" >os-release
		[ "$("$tree/tests/vm/get-default-guest")" = "$expected" ]
	done <<-END
		distro ID=debian VERSION_CODENAME=forky
		distro ID=ubuntu ID_LIKE=debian
		latest ID=debian VERSION_CODENAME=bookworm
		host ID=fedora
	END
}

@test "make test fails with the reason if the module cannot be run" {
	echo ID=fedora >os-release
	run -2 env -u MAKEFLAGS -u KERNEL KERNEL_ROOT="$PWD" make -C "$tree" test BUILD="$PWD/build"
	[[ $output = *"no kernel in $PWD/lib/modules has both headers"*'make test-userspace'* ]]
	[[ $output != *' passed'* ]]
}

@test "KVM is used only if it boots the kernel, and the probe times out on a hang" {
	add_mock qemu-system-x86_64 'echo "VFS: Unable to mount root fs" >console'
	"$tree/tests/vm/probe-kvm" /dev/null
	rm -r cache
	add_mock qemu-system-x86_64 'exit 0'
	run -1 "$tree/tests/vm/probe-kvm" /dev/null
	rm -r cache
	# Simulate a QEMU that is blocked in the kernel, where no signal
	# terminates it.
	add_mock timeout 'echo $$ >../../../pid; exec sleep 100'
	run -1 "$tree/tests/vm/probe-kvm" /dev/null
	kill "$(<pid)"
}

@test "a skip that is not on the permitted list is a failure" {
	printf '%s\n' 'ok 1 - a' 'ok 2 - b # SKIP no AVX-512' 'ok 3 - c # SKIP no kernel' >suite.tap
	printf '%s\n' '# a comment' '' '^suite: .* no AVX-512$' >permitted
	run -0 "$tree/tests/summarize-results" . suite
	[ "${lines[-1]}" = '1 passed, 0 failed, 2 skipped' ]
	PERMITTED_SKIPS=permitted run -1 "$tree/tests/summarize-results" . suite
	[ "${lines[-1]}" = '1 passed, 1 failed, 1 skipped' ]
}

@test "make help lists the suites of each test target" {
	run -0 run_user_make -C "$tree" help
	[[ $output = *'make test-userspace'*' install'*'make test:'*' kunit-uml'*'make test-extra:'*' lintian'* ]]
}

@test "the fuzzers' and dieharder's scripts fail when a case fails" {
	add_mock fuzzer 'exit 1'
	run -1 "$tree/tests/fuzz/run-fuzzers" 1 bin/fuzzer
	add_mock dieharder 'echo "test|0|100|100|0.0|FAILED"'
	add_mock write_words 'echo philox4x32'
	run -1 "$tree/tests/statistics/run-dieharder" bin/write_words 8
}
