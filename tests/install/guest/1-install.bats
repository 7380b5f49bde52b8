#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The first boot of a fresh system.

load system

@test "the packages install, and DKMS builds the module" {
	[ ! -e /dev/keyrand ]
	list_system_files >/srv/fresh
	dpkg --install /srv/*.deb
	dkms status keyrand | grep "$(uname -r), x86_64: installed"
}

@test "an unprivileged user reads a seeded stream without a reboot" {
	assert_user_reads_seeded_stream
}

@test "an example program builds from the installed files" {
	assert_example_runs /usr
}

@test "the example module builds from the installed files, and logs the expected bytes" {
	assert_consumer_runs /usr /usr/share/doc/keyrand/examples/module
}
