#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make module and make install-module, against a distribution's headers.

load common

setup() {
	tree=$(realpath "$BATS_TEST_DIRNAME/../..")
	kernel=$("$tree/tests/vm/kernel" "$TEST_GUEST")
	cd "$BATS_TEST_TMPDIR" || return
}

# make_module DIRECTORY [ARGUMENT...]
make_module() {
	run_user_make -C "$1" -j"$(nproc)" KDIR="$kernel/kdir" PAHOLE=/nonexistent "${@:2}"
}

@test "with another CC, a space in the checkout's path and no pahole, the module installs" {
	local release

	release=$(<"$kernel/release")
	copy_product 'My Drivers/keyrand'
	make_module 'My Drivers/keyrand' install-module DESTDIR="$PWD/stage" BUILD="$PWD/build" \
		CC='/nonexistent/clang -O1' AR=/nonexistent/ar
	cd stage
	grep -aq "vermagic=$release " "lib/modules/$release/extra/keyrand.ko"
	grep keyrand_key_read "lib/modules/$release/extra/keyrand.symvers"
	grep -x keyrand usr/local/lib/modules-load.d/keyrand.conf
	[ ! -e usr/local/bin ]
	make_module "$tree" uninstall-module DESTDIR="$PWD"
	[ -z "$(find . -mindepth 1 ! -type d)" ]
}

@test "a build directory that Kbuild cannot use is reported with its path and a remedy" {
	for directory in 'My Drivers' 'a:b' "it's" 'c#' 'copy(1)'; do
		copy_product "$directory"
		run -2 make_module "$directory" module
		[[ $output = *"cannot build in '$PWD/$directory/build/module'"*space*BUILD=* ]]
	done
}

@test "a generator whose key text would overflow its buffer does not compile" {
	copy_product .
	sed -i 's/"threefry4x64"/"threefry4x64_r20"/' module/core/generators.def
	run -1 cc -fsyntax-only -Imodule/core/include -Iuapi module/core/generator.c
	[[ $output = *'threefry4x64_r20 exceeds KR_GENERATOR_NAME_SIZE'* ]]
}

@test "a kernel that is too old is rejected with the minimum version" {
	mkdir -p include/linux
	echo 'struct iov_iter;' >include/linux/uio.h
	run -2 run_user_make -f "$tree/Kbuild" srctree="$PWD" KERNELRELEASE=5.10.0-9
	[[ $output = *'keyrand needs Linux 6.1 or later'*'this is 5.10.0-9'* ]]
}

@test "a kernel with backports under an old version number builds" {
	mkdir -p include/linux
	printf '%s\n' '#include_next <linux/version.h>' '#undef LINUX_VERSION_CODE' \
		'#define LINUX_VERSION_CODE KERNEL_VERSION(5, 14, 0)' >include/linux/version.h
	make_module "$tree" module BUILD="$PWD/build" KCFLAGS=-Werror \
		NOSTDINC_FLAGS="-nostdinc -I$PWD/include"
	[ -s build/module/keyrand.ko ]
}
