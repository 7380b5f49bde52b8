# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Tests that require Debian's kernel. The module is not loaded.
load ../common

setup_file() {
	modprobe -a loop dm-mod ext4
}

# get_physical_block IMAGE FILE INDEX: prints the block of the ext4 IMAGE that stores
# block INDEX of FILE.
get_physical_block() {
	debugfs -R "bmap $2 $3" "$1" 2>/dev/null
}

@test "on ext4, fill rejects the mounted device and verify bypasses the page cache" {
	mkfs.ext4 -q -b 4096 -O ^has_journal disk 4M
	disk=$(losetup --find --show disk)
	mkdir mounted
	mount "$disk" mounted
	assert_cli_error 'is in use' fill --seed 1 "$disk" --overwrite
	keyrand fill --seed 1 mounted/file --bytes 5001
	keyrand verify --seed 1 mounted/file --bytes 5001
	cp mounted/file original

	# fill has synced, so the block is on the disk.
	corrupt_bytes disk $(($(get_physical_block disk file 1) * 4096 + 904)) 1
	cmp mounted/file original
	assert_output 1 'mismatch at offset 5000: bad bytes: 1,' keyrand verify --seed 1 mounted/file --bytes 5001
	umount mounted
}

@test "verify reads below a loop device on ext4, also through device mapper and a filesystem" {
	mkfs.ext4 -q -b 4096 -O ^has_journal disk 16M
	mkdir outer inner
	mount "$(losetup --find --show disk)" outer
	head -c 4M /dev/zero >outer/image
	loop=$(losetup --find --show outer/image)
	dmsetup create --noudevsync linear --table "0 8192 linear $loop 0"
	mapped=/dev/dm-$(dmsetup info -c --noheadings -o minor linear)

	for device in "$loop" "$mapped"; do
		keyrand fill --seed 1 "$mapped" --overwrite
		corrupt_bytes disk $(($(get_physical_block disk image 1) * 4096 + 904)) 1
		assert_output 1 'mismatch at offset 5000: bad bytes: 1,' keyrand verify --seed 1 "$device"
	done

	mkfs.ext4 -q -F -b 4096 -O ^has_journal -E nodiscard "$mapped"
	mount "$mapped" inner
	keyrand fill --seed 1 inner/file --bytes 8K
	block=$(get_physical_block outer/image file 1)
	corrupt_bytes disk $(($(get_physical_block disk image "$block") * 4096 + 904)) 1
	assert_output 1 'mismatch at offset 5000: bad bytes: 1,' keyrand verify --seed 1 inner/file --bytes 8K
	umount -l inner outer
}

@test "info prints the remedy for a module of another kernel, and for an unsigned one" {
	installed=/lib/modules/$(uname -r)/updates/keyrand.ko
	hide_kernel_modules
	sed 's/vermagic=[0-9]/vermagic=0/' "$KEYRAND_KO" | install -D /dev/stdin "$installed"
	assert_output 0 'cause: *another kernel, 0.*remedy: *dkms autoinstall' keyrand info

	cp "$KEYRAND_KO" "$installed"
	mount -t securityfs none /sys/kernel/security
	echo integrity >/sys/kernel/security/lockdown
	assert_output 1 'Operation not permitted' insmod "$installed"
	assert_output 0 'cause: *lockdown*trusted signature?remedy: *install-dkms*mokutil --import' keyrand info
	mount -t tmpfs none /var/lib
	mkdir -p "/var/lib/dkms/keyrand/kernel-$(uname -r)-$(uname -m)"
	assert_output 0 'remedy: *install dkms and openssl' keyrand info
	touch /var/lib/dkms/mok.pub
	assert_output 0 'remedy: *is rejected, enrol*mokutil --import /var/lib/dkms/mok.pub' keyrand info
	assert_equal "$(keyrand sample u32 --seed 42)" $((0x9ceaf053))
}
