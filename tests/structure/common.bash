# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# Functions on the symbol tables of object files.

bats_require_minimum_version 1.5.0

# shellcheck disable=SC2034
PUBLIC_INCLUDES=(-Iuserspace/include -Imodule/core/include -Iuapi)

setup() {
	cd "$BATS_TEST_DIRNAME/../.." || return
}

# Usage: list_defined_symbols OBJECT...
list_defined_symbols() {
	nm -gj --defined-only "$@" | sort -u
}

# Usage: list_external_symbols OBJECT...
# Prints the symbols that are still undefined once the objects are linked together.
list_external_symbols() {
	comm -23 <(nm -uj "$@" | sort -u) <(list_defined_symbols "$@")
}

# Usage: sort_by_dependency OBJECT...
# Prints each object before those whose symbols it uses, and fails on a cycle.
sort_by_dependency() {
	nm -gA "$@" | awk '
		{ object = $1; sub(/:[0-9a-f]*$/, "", object) }
		$(NF - 1) == "U" { uses[object, $NF]; next }
		{ definer[$NF] = object }
		END {
			for (use in uses) {
				split(use, field, SUBSEP)
				if (field[2] in definer)
					print field[1], definer[field[2]]
			}
		}' | tsort
}

# Usage: assert_core_only_computes OBJECT...
assert_core_only_computes() {
	list_defined_symbols "$@" | grep -x kr_stream_read
	run -1 grep '^keyrand_' <(list_defined_symbols "$@")
	run -1 grep -E '^(kr|keyrand)_' <(list_external_symbols "$@")
}

# Usage: assert_definitions_are_greppable DIRECTORY... <NAMES
# A definition has its name in column 0 or after its type there, and then a body.
assert_definitions_are_greppable() {
	local name count=0

	while read -r name; do
		grep -rPzq --include='*.[ch]' "\n(\w[\w *]*[ *])?$name\([^;{]*\)\n\{" "$@" ||
			{ echo "no definition of $name" && return 1; }
		count=$((count + 1))
	done
	[ "$count" -gt 0 ]
}
