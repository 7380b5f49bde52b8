# SPDX-License-Identifier: GPL-2.0-only OR MIT
# info reports each cause for a missing device.
load ../common

teardown() {
	rm -f /dev/keyrand /run/.containerenv
	umount -q /lib/modules || true
	[ ! -e /sys/module/keyrand ] || rmmod keyrand
	insmod "$KEYRAND_KO"
}

@test "info shows the backend that the module parameter selects" {
	assert_output 0 "device: /dev/keyrand*device backend: $(</sys/module/keyrand/parameters/backend)" keyrand info
	rmmod keyrand
	insmod "$KEYRAND_KO" backend=scalar
	assert_output 0 "device backend: scalar?device generators: $(list_generators)" keyrand info
}

@test "info distinguishes a module that is not installed, for another kernel, or not loaded" {
	rmmod keyrand
	hide_kernel_modules
	assert_output 0 'cause: the module is not installed?remedy: install keyrand-dkms' keyrand info
	install -D /dev/null /lib/modules/5.10.0-9/updates/dkms/keyrand.ko.xz
	assert_output 0 "cause: *another kernel, 5.10.0-9, and this is $(uname -r)?remedy: *dkms autoinstall" keyrand info
	install -D "$KEYRAND_KO" "/lib/modules/$(uname -r)/extra/keyrand.ko"
	assert_output 0 'cause: the module is installed but not loaded?remedy: *modprobe keyrand' keyrand info
	touch /run/.containerenv
	assert_output 0 'looks like a container*on the host' keyrand info
}

@test "without the module, only commands that require it fail, with the cause" {
	rmmod keyrand
	assert_cli_error 'cause: the module*remedy:' cat --seed 1 --device /dev/keyrand
	assert_cli_error 'cause: the module*remedy:' node add test --seed 1
	assert_cli_error 'cause: the module*remedy:' node list
	keyrand cat --seed 1 --bytes 32 | cmp - <(print_model_stream 1 0 32)
}

@test "info prints a working mknod command for a missing device node" {
	rm /dev/keyrand
	assert_output 0 'module is loaded, but /dev/keyrand is missing*--device /dev/keyrand' keyrand info
	mknod /dev/keyrand c 10 1
	assert_output 0 'a stale node' keyrand info
	rm /dev/keyrand
	keyrand info | grep -o "mknod [^']*" | sh
	keyrand get </dev/keyrand
}

@test "a link from /dev/keyrand to /dev/zero is rejected" {
	rm /dev/keyrand
	ln -s zero /dev/keyrand
	assert_output 0 'cause: /dev/keyrand is not a keyrand device' keyrand info
	assert_cli_error 'not a keyrand device' cat --seed 1 --device /dev/keyrand --bytes 8
	assert_cli_error 'not a keyrand device' node add test --seed 1
}

@test "info reports the permissions of an unreadable device as the cause" {
	install_for_all_users
	chmod 600 /dev/keyrand
	assert_output 0 'cause: *no permission*remedy: *chmod' run_as 1001 keyrand info
}
