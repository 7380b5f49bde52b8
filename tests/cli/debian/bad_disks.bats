# SPDX-License-Identifier: GPL-2.0-only OR MIT
# fill and verify on faulty, counterfeit and unusual disks.
load ../common

MIB=$((1 << 20))
DEVICE=/dev/dm-0

setup_file() {
	modprobe -a loop dm-mod dm-zero dm-delay dm-flakey ext4
}

teardown() {
	! mountpoint -q mounted || umount mounted
	dmsetup remove_all --noudevsync
	losetup -D
	rm -f disk
}

# attach_disk SIZE [OPTION...]: attaches the new file "disk" to /dev/loop0.
attach_disk() {
	truncate -s "$1" disk
	losetup "${@:2}" /dev/loop0 disk
}

# print_table END:TARGET...: prints consecutive segments that end at those bytes.
# The target "disk" maps to the same offset of /dev/loop0, and "wrap" to offset 0.
print_table() {
	local start=0 end target

	for segment; do
		end=$(((${segment%%:*}) / 512)) target=${segment#*:}
		target=${target/#disk/linear /dev/loop0 $start}
		echo "$start $((end - start)) ${target/#wrap/linear /dev/loop0 0}"
		start=$end
	done
}

create_device() {
	print_table "$@" | dmsetup create --noudevsync device
}

has_completed_requests() {
	awk '{ exit !($1 + $5) }' /sys/block/dm-0/stat
}

# run_until_removed REMOVE ARGUMENT...: calls REMOVE while keyrand runs on a slow
# $DEVICE. Prints keyrand's messages, and returns its status.
run_until_removed() {
	create_device "1024*MIB:delay /dev/loop0 0 200"
	keyrand "${@:2}" --seed 1 $DEVICE &
	wait_until has_completed_requests
	$1
	wait $!
}

replace_with_errors() {
	dmsetup wipe_table --noudevsync --force device >/dev/null
}

shrink_device() {
	print_table 4096:disk | dmsetup load device
	dmsetup resume --noudevsync device
}

@test "each kind of damage is reported with its exact extent, with sectors of 512 and 4096 bytes" {
	for sector in 512 4096; do
		attach_disk 16M --sector-size $sector
		create_device MIB:disk MIB+4096:error 3*MIB-sector:disk 3*MIB+sector:error 16*MIB:disk
		assert_output 2 "could not be written: 2
$DEVICE: offset $MIB, length 4096: unwritable: Input/output error
$DEVICE: offset $((3 * MIB - sector)), length $((2 * sector)): unwritable: Input/output error" \
			keyrand fill --seed 1 --stream 2 $DEVICE --overwrite
		keyrand cat --seed 1 --stream 2 --offset 8K --bytes 4K | write_at disk $((MIB + 4096))
		keyrand cat --seed 1 --stream 1 --offset 4092K --bytes 8K | write_at disk 4092K
		head -c 4K /dev/zero | write_at disk 4100K
		corrupt_bytes disk 9000000 1
		corrupt_bytes disk 12000000 40
		overwritten="offset 1052672, length 4096: misplaced: from offset 8192"
		remainder="offset 4190208, length 8192: stale: from stream 1
offset 4198400, length 4096: constant: 0x00
offset 8999936, length 512: bit-flip
offset 11999744, length 512: corrupt"
		for jobs in 1 5; do
			assert_equal "$(get_extents --seed 1 --stream 2 $DEVICE -j $jobs)" \
				"offset $MIB, length 4096: unreadable: Input/output error
$overwritten
offset $((3 * MIB - sector)), length $((2 * sector)): unreadable: Input/output error
$remainder"
		done
		assert_equal "$(get_extents --seed 1 --stream 2 /dev/loop0)" "offset $MIB, length 4096: constant: 0x00
$overwritten
offset $((3 * MIB - sector)), length $((2 * sector)): constant: 0x00
$remainder"
		teardown
	done
}

@test "an unaligned range ends inside bad sectors" {
	attach_disk 1M --sector-size 4096
	create_device 4096:error 8192:disk 12288:error MIB:disk
	range=(--seed 1 --offset 4090 --bytes 4103)
	assert_output 2 'offset 4090, length 6: unwritable*offset 8192, length 1: unwritable' \
		keyrand fill "${range[@]}" $DEVICE --overwrite
	assert_output 1 '"offset": 4090, "length": 6, "kind": "unreadable", "errno": 5},
  {"offset": 8192, "length": 1, "kind": "unreadable", "errno": 5}
], "bytes_verified": 4096,' keyrand verify "${range[@]}" $DEVICE --json
}

@test "fill reads only the partial sectors at the ends of its range, also when it probes" {
	attach_disk 4M
	write_only='flakey /dev/loop0 4096 0 1 1 error_reads'
	create_device 4096:error "2*MIB:$write_only"
	assert_output 2 "could not be written: 1?$DEVICE: offset 0, length 4096: unwritable" keyrand fill --seed 1 $DEVICE --overwrite
	cmp -n $((2 * MIB - 4096)) -i 2M:0 disk <(keyrand cat --seed 1 --offset 4K)
	dmsetup remove --noudevsync device

	create_device 512:disk "4096:$write_only" MIB:disk
	keyrand fill --seed 1 $DEVICE --overwrite --offset 5 --bytes 5000
	cmp -n 8K disk <(head -c 5 /dev/zero && keyrand cat --seed 1 --offset 5 --bytes 507 && head -c 3584 /dev/zero &&
		keyrand cat --seed 1 --offset 4K --bytes 909 && head -c 3187 /dev/zero)
}

@test "64 MiB that wrap onto 16 MiB have a real capacity of 16 MiB" {
	attach_disk 16M
	create_device {16,32,48,64}*MIB:wrap
	keyrand fill --seed 1 $DEVICE --overwrite
	assert_output 1 "$DEVICE: offset 0, length $((16 * MIB)): misplaced: from offset $((48 * MIB))
$DEVICE: offset $((16 * MIB)), length $((16 * MIB)): misplaced: from offset $((48 * MIB))
$DEVICE: offset $((32 * MIB)), length $((16 * MIB)): misplaced: from offset $((48 * MIB))
$DEVICE: addresses wrap around; real capacity: $((16 * MIB)) bytes" keyrand verify --seed 1 $DEVICE
	assert_output 1 "\"real_capacity\": $((16 * MIB))}" keyrand verify --seed 1 $DEVICE --json
}

@test "a drive that discards writes past its capacity is recognized" {
	attach_disk 4M
	create_device 4*MIB:disk 16*MIB:zero
	keyrand fill --seed 1 $DEVICE --overwrite
	assert_output 1 "offset $((4 * MIB)), length $((12 * MIB)): constant: 0x00*from offset $((4 * MIB)) on;*usable capacity" \
		keyrand verify --seed 1 $DEVICE
}

@test "a device that fails everywhere stops both commands at its first sector" {
	create_device '1<<40:error'
	message='stopped at offset 0,*Input/output error; every sampled sector fails'
	assert_output 2 "$message" keyrand fill --seed 1 $DEVICE --overwrite
	assert_output 1 "$message" keyrand verify --seed 1 $DEVICE
}

@test "long bad regions at both ends, around one good sector, are not a failed device" {
	attach_disk 1G --sector-size 4096
	create_device 3*MIB:error 3*MIB+4096:disk 200*MIB+8192:error 204*MIB:disk 206*MIB:error
	extents="offset 0, length $((3 * MIB)): un*able: Input/output error
$DEVICE: offset $((3 * MIB + 4096)), length $((197 * MIB + 4096)): un*able: Input/output error
$DEVICE: offset $((204 * MIB)), length $((2 * MIB)): un*able: Input/output error"
	assert_output 2 "$extents" keyrand fill --seed 1 $DEVICE --overwrite
	assert_output 1 "$extents" keyrand verify --seed 1 $DEVICE
	assert_equal "$(get_extents --seed 1 $DEVICE --bytes 2M)" "offset 0, length $((2 * MIB)): unreadable: Input/output error"
}

@test "a device that vanishes stops both commands, with the cause" {
	attach_disk 1G
	for removal in 'replace_with_errors:every sampled sector fails' 'shrink_device:removed or has shrunk'; do
		assert_output 2 "${removal#*:}" run_until_removed "${removal%:*}" fill --overwrite
		dmsetup remove --noudevsync device
		assert_output 1 "${removal#*:}*to continue" run_until_removed "${removal%:*}" verify
		dmsetup remove --noudevsync device
	done
}

@test "a zoned device is filled in order, and a second fill names the cause" {
	modprobe null_blk zoned=1 zone_size=2 zone_nr_conv=1 memory_backed=1 gb=1
	keyrand fill --seed 1 /dev/nullb0 --overwrite --bytes 5M -j 4
	keyrand fill --seed 1 /dev/nullb0 --overwrite --offset 5M --bytes 3M
	keyrand verify --seed 1 /dev/nullb0 --bytes 8M
	assert_cli_error "zoned device*zone at offset $((2 * MIB)) *blkzone reset" fill --seed 2 /dev/nullb0 --overwrite
	keyrand verify --seed 1 /dev/nullb0 --bytes 8M
	rmmod null_blk
}

@test "sectors may be larger than a page, also below a filesystem" {
	attach_disk 32M --sector-size 16384 || skip 'this kernel limits sectors to the page size'
	keyrand fill --seed 1 /dev/loop0 --overwrite --offset 5000 --bytes 50000
	keyrand verify --seed 1 /dev/loop0 --offset 5000 --bytes 50000
	mkfs.ext4 -q -F -b 16384 -O ^has_journal /dev/loop0
	mkdir mounted
	mount /dev/loop0 mounted || skip "this kernel's ext4 limits blocks to the page size"
	keyrand fill --seed 1 mounted/file --bytes 55000
	keyrand verify --seed 1 mounted/file --offset 5000 --bytes 50000
}
