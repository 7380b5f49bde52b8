#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Compares section 3 of the installed manual with the library and its headers.

load common

render_page() {
	mandoc -Tascii -Owidth=200 "$1" | sed 's/.\x08//g'
}

# Usage: extract_section NAME PAGE
extract_section() {
	render_page "$2" | sed -n "/^$1/,/^[A-Z]/s/^ //p"
}

@test "manual: each exported function has a page that declares it" {
	local name

	nm -D --defined-only --without-symbol-versions "$STAGE/lib/libkeyrand.so" |
		awk '$2 == "T" && $3 !~ /^keyrand_rng_(refill|take)$/ { print $3 }' >functions
	[ "$(wc -l <functions)" -gt 100 ]
	while read -r name; do
		grep -Eq "^\.BI? .*[ *]$name\(" "$STAGE/share/man/man3/$name.3" ||
			echo "$name"
	done <functions >undocumented
	diff /dev/null undocumented
}

@test "manual: the prototypes match the headers" {
	local page

	for page in "$BATS_TEST_DIRNAME"/../../userspace/man/*.3; do
		extract_section SYNOPSIS "$page" | grep -Ev 'urbg|pkg-config'
	done >synopses.c
	cc -Werror -I"$STAGE/include" -aux-info declared -fsyntax-only synopses.c
	# Each is declared twice: by a header, and without conflict by a page.
	grep -oP 'keyrand_\w+(?= \()' declared | sort | uniq -u |
		grep -Ev '^keyrand_(rng_refill|rng_take|gsl_(check|set|get|get_double))$' >declared_once || true
	grep -q keyrand_mlx_seed synopses.c
	diff /dev/null declared_once
}

@test "manual: every referenced keyrand page is installed" {
	cd "$STAGE/share/man"
	grep -ohP 'keyrand\w* \([134]\)' man?/* | sed -E 's,(.*) \((.)\),man\2/\1.\2,' |
		sort -u | xargs stat -L -c %n
}

@test "manual: the program in keyrand(3) prints the same samples as the command" {
	extract_section EXAMPLES "$STAGE/share/man/man3/keyrand.3" >file.c
	sh -ec "$(extract_section SYNOPSIS "$STAGE/share/man/man3/keyrand.3" | grep pkg-config)"
	./a.out >actual
	keyrand sample normal_f32 --seed 42 -n 1 >expected
	keyrand sample range --lo 1 --hi 6 --seed 42 --offset 4000 -n 1 >>expected
	assert_equal "$(tr ' ' '\n' <actual)" "$(<expected)"
}
