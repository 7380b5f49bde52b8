#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT

@test "make deb builds the four packages" {
	run ls "$BUILD"
	[ "$(sed -n 's/_.*\.deb$//p' <<<"$output" | LC_ALL=C sort | xargs)" = \
		'keyrand keyrand-dkms libkeyrand-dev libkeyrand0' ]
}

@test "lintian reports no error, warning or info tag" {
	lintian --allow-root --display-info --fail-on error,warning,info "$BUILD"/*.deb
}
