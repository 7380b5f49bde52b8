#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Checks the dependency rules of docs/architecture.md in the module.

load common

# Usage: list_module_objects REGEX
list_module_objects() {
	local directory=$BUILD/guest/uml/module

	grep -E "$1" "$directory/keyrand.mod" | sed "s|^[^/]|$directory/&|"
}

@test "the core defines no exported symbol and uses none from the rest of the module" {
	mapfile -t objects < <(list_module_objects 'module/core/[a-z_/0-9]*\.o$')
	assert_core_only_computes "${objects[@]}"
}

@test "no files of the module depend on each other in a cycle" {
	mapfile -t objects < <(list_module_objects .)
	run -0 sort_by_dependency "${objects[@]}"
	[[ $output = *module/main.o*driver/read.o*core/stream.o* ]]
}

@test "grep finds the definition of every exported function" {
	mapfile -t objects < <(list_module_objects .)
	list_defined_symbols "${objects[@]}" | grep '^keyrand_' >"$BATS_TEST_TMPDIR/names"
	assert_definitions_are_greppable module/api <"$BATS_TEST_TMPDIR/names"
}
