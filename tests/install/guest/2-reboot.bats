#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The next boot of that system.

load system

@test "an unprivileged user reads a seeded stream after a reboot" {
	assert_user_reads_seeded_stream
}

@test "removing the packages leaves no file" {
	cp -R /var/lib/dkms/keyrand/kernel-*/module /srv/built
	dpkg --purge keyrand keyrand-dkms libkeyrand-dev libkeyrand0
	[ ! -e /dev/keyrand ]
	assert_no_files_remain
}

@test "make install-module supports modprobe and a consumer module, and uninstalls" {
	# Compiling again would take minutes in this guest, so reuse DKMS's
	# build.
	run_user_make -C /srv/source -o module install-module MODULE_BUILD=/srv/built PREFIX=/usr
	modprobe keyrand
	assert_consumer_runs /usr /srv/source/userspace/examples/module
	rmmod keyrand
	run_user_make -C /srv/source uninstall-module PREFIX=/usr
	rmdir "/lib/modules/$(uname -r)/extra"
	assert_no_files_remain
}

@test "make install-dkms builds the module with DKMS, and uninstalls" {
	run_user_make -C /srv/source install-dkms PREFIX=/usr
	modprobe keyrand
	[ -c /dev/keyrand ]
	# keyrand info recommends DKMS under Secure Boot, because it signs the
	# module.
	[ "$(modinfo -F signer keyrand)" = 'DKMS module signing key' ]
	[ -s /var/lib/dkms/mok.pub ]
	rmmod keyrand
	run_user_make -C /srv/source uninstall PREFIX=/usr
	assert_no_files_remain
}
