#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# make install and uninstall, into temporary directories.

load common

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	version=$(keyrand --version | grep -oE '[0-9]+(\.[0-9]+)+')
}

run_project_make() {
	run_user_make -C "$BATS_TEST_DIRNAME/../.." -o userspace -o module BUILD="$BUILD" "$@"
}

@test "DESTDIR, PREFIX and LIBDIR determine each path, and all files are world-readable" {
	umask 077
	run_project_make install DESTDIR="$PWD/stage" PREFIX=/usr LIBDIR=/usr/lib64 KDIR=/nonexistent >log
	grep 'Skipping the module: no kernel headers' log
	cd stage/usr
	ls -L bin/keyrand lib64/libkeyrand.{a,so,so.0,"so.$version"} \
		include/{keyrand.h,linux/keyrand.h,keyrand/{core.h,mlx.h,gsl.h,urbg.hpp}} \
		share/man/{man1/keyrand.1,man3/keyrand{,_u32}.3,man4/keyrand.4} \
		share/bash-completion/completions/keyrand
	objdump -p lib64/libkeyrand.so | grep 'SONAME *libkeyrand.so.0$'
	[ -z "$(find . ! -perm -444 -o -xtype l -o -lname '/*')" ]

	export PKG_CONFIG_PATH=$PWD/lib64/pkgconfig
	[ "$(pkg-config --modversion keyrand)" = "$version" ]
	[ "$(pkg-config --variable=libdir keyrand)" = /usr/lib64 ]
	run -1 grep -e rpath -e stage lib64/pkgconfig/keyrand.pc
}

@test "a PREFIX with spaces and shell syntax is used literally, and the module is skipped" {
	local prefix="$PWD/it's a & \"b\" \`c\`;#d"

	run_project_make install PREFIX="$prefix" >log
	grep 'Skipping the module, which would go outside PREFIX' log
	"$prefix/bin/keyrand" cat --seed 42 --bytes 16 | assert_seed_42_bytes
	assert_example_runs "$prefix"
	ldd tokens | grep -F "$prefix/lib/libkeyrand.so.0"
	assert_example_runs "$prefix" static
	run_project_make uninstall PREFIX="$prefix"
	[ -z "$(find "$prefix" ! -type d)" ]
}

@test "a relative PREFIX is rejected before anything is installed" {
	run -2 run_project_make install DESTDIR="$PWD/stage/" PREFIX=here
	[[ $output = *"must be absolute"* ]]
	[ ! -e stage ]
}

@test "a private PREFIX receives consumer.mk and the kernel's headers" {
	run_project_make install PREFIX="$PWD/private"
	grep -F "$PWD/private/include/keyrand-kernel" private/share/keyrand/consumer.mk
	ls private/include/keyrand-kernel/{keyrand.h,keyrand/core.h,linux/keyrand.h}
}

@test "headers in subdirectories are installed and uninstalled" {
	copy_product source
	mkdir -p source/{module/core,userspace}/include/keyrand/detail/nested
	echo core >source/module/core/include/keyrand/detail/nested/core.h
	echo library >source/userspace/include/keyrand/detail/nested/library.h
	run_user_make -C source -o userspace BUILD="$BUILD" install PREFIX="$PWD/prefix"
	[ "$(cat prefix/include/keyrand/detail/nested/{core,library}.h)" = $'core\nlibrary' ]
	diff -r source/module/core/include/keyrand prefix/include/keyrand-kernel/keyrand
	run_user_make -C source uninstall PREFIX="$PWD/prefix"
	[ -z "$(find prefix -name '*keyrand*')" ]
}

@test "the DKMS source has every file in module/, except build products" {
	copy_product source
	mkdir source/module/nested
	touch source/module/nested/{table.def,file.c,file.o,.file.o.cmd}
	run_user_make -C source install-dkms DESTDIR="$PWD/stage"
	find source/module \( -name '*.o' -o -name '.*.cmd' \) -delete
	diff -r source/module "stage/usr/src/keyrand-$version/module"
}

@test "find_package defines shared and static targets, after the prefix has moved" {
	run_project_make install PREFIX="$PWD/first"
	mv first 'my prefix'
	cp 'my prefix/share/doc/keyrand/examples/tokens.c' .
	cat >CMakeLists.txt <<-END
		cmake_minimum_required(VERSION 3.25...4.4)
		project(tokens C)
		find_package(keyrand 99 QUIET)
		if(keyrand_FOUND)
		  message(FATAL_ERROR "keyrand $version satisfies version 99")
		endif()
		find_package(keyrand ${version%.*} REQUIRED)
		find_package(keyrand $version EXACT REQUIRED)
		add_executable(shared tokens.c)
		target_link_libraries(shared keyrand::keyrand)
		add_executable(static tokens.c)
		target_link_libraries(static keyrand::keyrand_static)
	END
	cmake -B build -DCMAKE_PREFIX_PATH="$PWD/my prefix"
	env -u MAKEFLAGS cmake --build build
	for program in shared static; do
		[[ $(build/$program 0.001 7) = 'the cat sleeps . ('* ]]
	done
	ldd build/shared | grep -F 'my prefix/lib/libkeyrand.so.0'
	run -1 grep libkeyrand <(ldd build/static)
}

@test "DKMS's hook saves Module.symvers, and creates no directory for DKMS to collide with" {
	local hook=$BATS_TEST_DIRNAME/../../userspace/packaging/dkms-post-build

	echo exports >Module.symvers
	"$hook" "$PWD/x86_64/module"
	[ ! -e x86_64 ]
	mkdir -p x86_64/module
	"$hook" "$PWD/x86_64/module"
	cmp Module.symvers x86_64/module/Module.symvers
}

@test "installing twice and uninstalling removes keyrand's files and no others" {
	for _ in 1 2; do
		run_project_make install-userspace install-dkms DESTDIR="$PWD"
	done
	grep -x "PACKAGE_VERSION=\"$version\"" "usr/src/keyrand-$version/dkms.conf"
	grep -x 'BUILD_EXCLUSIVE_KERNEL_MIN="6.1"' "usr/src/keyrand-$version/dkms.conf"
	touch usr/local/include/linux/other.h
	run_project_make uninstall DESTDIR="$PWD"
	[ "$(find . -mindepth 1 \( ! -type d -o -name '*keyrand*' \))" = ./usr/local/include/linux/other.h ]
}

@test "uninstalling from one PREFIX leaves another's DKMS source" {
	run_project_make install-dkms DESTDIR="$PWD" PREFIX=/usr
	run_project_make install DESTDIR="$PWD" KDIR=/nonexistent
	run_project_make uninstall DESTDIR="$PWD"
	[ -e "usr/src/keyrand-$version/dkms.conf" ]
}
