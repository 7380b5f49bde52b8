#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Checks the dependency rules of docs/architecture.md in user space.

load common

read -ra core_objects <<<"${CORE_OBJECTS:?}"
read -ra library_objects <<<"${LIB_OBJECTS:?}"
read -ra command_objects <<<"${CLI_OBJECTS:?}"

@test "the core defines no public symbol and uses none from the library" {
	assert_core_only_computes "${core_objects[@]}"
}

@test "the core needs only string functions and compiler support routines" {
	list_external_symbols "${core_objects[@]}" | grep -x memcpy
	run -1 grep -vxE 'mem(cpy|move|set)|strlen|_GLOBAL_OFFSET_TABLE_|__.*' \
		<(list_external_symbols "${core_objects[@]}")
}

@test "the command uses only the library's public functions" {
	list_external_symbols "${command_objects[@]}" | grep -x keyrand_key_read
	run -1 grep '^kr_' <(list_external_symbols "${command_objects[@]}")
}

@test "no files of the library or the command depend on each other in a cycle" {
	run -0 sort_by_dependency "${library_objects[@]}" "${command_objects[@]}"
	[[ $output = *cli/main.o*lib/rng.o*core/stream.o* ]]
}

@test "the cycle check detects two files that call each other" {
	cd "$BATS_TEST_TMPDIR"
	echo 'void b(void); void a(void) { b(); }' >a.c
	echo 'void a(void); void b(void) { a(); }' >b.c
	cc -c a.c b.c
	run -1 sort_by_dependency a.o b.o
}

@test "grep finds the definition of every function of the library" {
	nm -Dj --defined-only --without-symbol-versions "$BUILD/lib/libkeyrand.so" |
		grep '^keyrand_' >"$BATS_TEST_TMPDIR/names"
	assert_definitions_are_greppable userspace/{lib,include} module/core/include \
		<"$BATS_TEST_TMPDIR/names"
	# A declaration is not a definition.
	run -1 assert_definitions_are_greppable userspace/include <<<keyrand_normal_f32
}
