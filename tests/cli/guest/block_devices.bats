# SPDX-License-Identifier: GPL-2.0-only OR MIT
# fill and verify on block devices and small filesystems.
load ../common

# attach_loop_device FILE [OPTION...]: attaches FILE to /dev/loop0.
attach_loop_device() {
	losetup "${@:2}" /dev/loop0 "$1"
}

# mount_small_tmpfs SIZE: mounts it on the directory "small".
mount_small_tmpfs() {
	mkdir small
	mount -t tmpfs -o "size=$1" none small
}

teardown() {
	losetup -D
	! mountpoint -q small || umount -l small
}

@test "a whole RAM disk is filled and verified, but only with --overwrite" {
	size=$(blockdev --getsize64 /dev/ram0)
	assert_cli_error 'block device*--overwrite' fill --seed 42 /dev/ram0
	cmp -n "$size" /dev/ram0 /dev/zero
	keyrand fill --seed 42 /dev/ram0 --overwrite -j 3
	cmp /dev/ram0 <(keyrand cat --seed 42 --bytes "$size")
	assert_output 0 "$size bytes verified" keyrand verify --seed 42 /dev/ram0 -j 3
	assert_output 1 'mismatch at offset 0:' keyrand verify --seed 43 /dev/ram0
}

@test "an unaligned range preserves the adjacent bytes, with sectors of 512 and 4096 bytes" {
	for sector in 512 4096; do
		keyrand cat --seed 1 --bytes 3M | tee disk >expected
		attach_loop_device disk --sector-size $sector
		for range in 5+7 4095+2 12288+100 20000+480 1048000+1100001 3145727+1; do
			range_options=(--offset "${range%+*}" --bytes "${range#*+}")
			keyrand fill --seed 2 /dev/loop0 --overwrite -j 2 "${range_options[@]}"
			keyrand verify --seed 2 /dev/loop0 "${range_options[@]}"
			keyrand cat --seed 2 "${range_options[@]}" | write_at expected "${range%+*}"
		done
		cmp disk expected
		losetup -d /dev/loop0
	done
}

@test "a range beyond the end of a device is neither written nor verified" {
	truncate -s $((2 ** 20 + 512)) disk
	attach_loop_device disk
	assert_cli_error 'has only 1049088 bytes' fill --seed 1 /dev/loop0 --overwrite --bytes 2M
	cmp -n 1049088 disk /dev/zero
	keyrand fill --seed 1 /dev/loop0 --overwrite
	assert_output 0 '1049087 bytes verified' keyrand verify --seed 1 /dev/loop0 --offset 1
	assert_output 1 'offset 1049088: *too short' keyrand verify --seed 1 /dev/loop0 --bytes 2M
	assert_cli_error '--offset 1049088 is not below the size' verify --seed 1 /dev/loop0 --offset 1049088
}

@test "corruption below the page cache is detected" {
	keyrand cat --seed 1 --bytes 2M | tee disk >original
	attach_loop_device disk
	# The device's cache lasts while it is open, and a mapped page is never dropped.
	run_python - <<-'END' >messages
		import mmap, subprocess
		with open("/dev/loop0", "rb") as device, open("disk", "r+b", 0) as disk:
		    cache = mmap.mmap(device.fileno(), 2**21, prot=mmap.PROT_READ)
		    original = cache[:]
		    disk.seek(1234567)
		    disk.write(bytes([original[1234567] ^ 1]))
		    assert device.read() == original
		    assert subprocess.call("keyrand verify --seed 1 /dev/loop0".split()) == 1
	END
	assert_output 0 'mismatch at offset 1234567: bad bytes: 1,' cat messages
}

@test "verify reads below the page cache of each stacked loop device" {
	keyrand cat --seed 1 --bytes 2M >disk
	attach_loop_device disk
	# Each loop device caches the one below it.
	losetup /dev/loop1 /dev/loop0
	losetup /dev/loop2 /dev/loop1
	keyrand verify --seed 1 /dev/loop2
	corrupt_bytes disk 1234567 1
	assert_output 1 'mismatch at offset 1234567: bad bytes: 1,' keyrand verify --seed 1 /dev/loop2
}

@test "verify reads below the page cache of a partitioned loop device" {
	truncate -s 3M disk
	attach_loop_device disk
	losetup --partscan /dev/loop1 /dev/loop0
	addpart /dev/loop1 1 2048 2048
	keyrand fill --seed 1 /dev/loop1p1 --overwrite
	corrupt_bytes disk $((2 ** 20 + 5000)) 1
	assert_output 1 'mismatch at offset 5000: bad bytes: 1,' keyrand verify --seed 1 /dev/loop1p1
}

@test "verify names a backing file whose page cache it cannot drop" {
	keyrand cat --seed 1 --bytes 1M >disk
	attach_loop_device disk
	rm disk
	assert_output 0 'disk (deleted)*not bypassed*bytes verified' keyrand verify --seed 1 /dev/loop0
}

@test "a mistyped device name is never created or verified as a regular file" {
	mkdir -p /dev/mapper
	ln -s /dev devices
	for path in /dev/sdzz /dev/mapper/absent devices/sdzz /dev/shm/../sdzz; do
		assert_cli_error 'is not a device' fill --seed 1 --overwrite $path --bytes 4M
		assert_cli_error 'is not a device' sample u32 --seed 1 --checkpoint $path
		[ ! -e $path ]
	done
	keyrand cat --seed 1 --bytes 4K >/dev/sdzz
	assert_cli_error 'is not a device' fill --seed 1 --overwrite /dev/sdzz --bytes 4K
	assert_cli_error 'is not a device' verify --seed 1 /dev/sdzz --bytes 4K
	rm /dev/sdzz
	keyrand fill --seed 1 /dev/shm/file --bytes 4K
	exec {file}</dev/shm/file
	rm /dev/shm/file
	keyrand verify --seed 1 /dev/stdin --bytes 4K <&"$file"
}

@test "fill rejects a device that another program has opened exclusively" {
	truncate -s 1M disk
	attach_loop_device disk
	assert_output 2 'is in use' run_python -c 'import os, sys
fd = os.open("/dev/loop0", os.O_RDONLY | os.O_EXCL)
sys.exit(os.system("keyrand fill --seed 1 /dev/loop0 --overwrite") >> 8)'
	cmp -n 1M disk /dev/zero
}

@test "a full disk is reported with the offset reached" {
	mount_small_tmpfs 1000K
	assert_output 2 'stopped at offset 1024000, with 1073152 bytes to go: No space left' \
		keyrand fill --seed 1 small/file --bytes 2M
	assert_output 0 verified keyrand verify --seed 1 small/file --bytes 1024000
	rm small/file
	assert_output 2 '' sh -c 'keyrand fill --seed 1 small/file --bytes 9M -j 4 2>messages'
	stop_offset=$(get_stop_offset messages)
	cmp -n "$stop_offset" small/file <(keyrand cat --seed 1)
}

@test "an interrupted fill has written every byte before the offset that it reports" {
	mount_small_tmpfs 600M
	keyrand fill --seed 1 small/file --bytes 1T -j 2 2>messages &
	until [ -s small/file ] || [ -s messages ]; do :; done
	kill $!
	wait $! || status=$?
	assert_output 0 '2: *interrupted' echo "$status: $(<messages)"
	stop_offset=$(get_stop_offset messages)
	assert_equal "$(stat -c %s small/file)" "$stop_offset"
	keyrand verify --seed 1 small/file --bytes "$stop_offset"
}

@test "a filesystem without direct reads is verified too" {
	mkdir small
	mount -t ramfs none small
	keyrand fill --seed 1 small/file --bytes 300001
	assert_output 1 'Invalid argument' dd if=small/file iflag=direct of=/dev/null
	assert_output 0 '300000 bytes verified' keyrand verify --seed 1 small/file --offset 1 --bytes 300000
	corrupt_bytes small/file 300000 1
	assert_output 1 'offset 300000: bad bytes: 1,*offset 300001: *too short' keyrand verify --seed 1 small/file --bytes 1M
}
