# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash

load ../common

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# Prints every path, except the system's logs, caches and other variable state.
list_system_files() {
	find / -xdev \( -path /srv -o -path /tmp -o -path /var/tmp -o -path /var/log \
		-o -path /var/cache -o -path /var/lib/systemd -o -path '/var/lib/dkms/mok.*' \
		-o -name '*-old' \) -prune -o -print | sort
}

assert_user_reads_seeded_stream() {
	setpriv --reuid=user --regid=user --clear-groups \
		sh -c '{ keyrand set --seed 42; head -c 16; } </dev/keyrand' | assert_seed_42_bytes
}

# assert_consumer_runs PREFIX DIRECTORY: builds the module in DIRECTORY as
# docs/install.md describes, and loads it.
assert_consumer_runs() {
	cp -R "$2" consumer
	echo "include $1/share/keyrand/consumer.mk" >>consumer/Kbuild
	make -C "/lib/modules/$(uname -r)/build" M="$PWD/consumer"
	dmesg --clear
	insmod consumer/*.ko
	rmmod consumer/*.ko
	dmesg | grep 'bytes 53 f0 ea 9c 3b 49 f5 77 ad 50 bf 12 d7 b3 42 57'
}

assert_no_files_remain() {
	diff /srv/fresh <(list_system_files)
	run -1 grep -r keyrand "/lib/modules/$(uname -r)"/modules.* /etc/ld.so.cache
}
