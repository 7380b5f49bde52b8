# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash disable=SC2154 # select_guest sets the variables
# Unpacks a distribution's kernel, which then boots and builds modules without
# being installed.

# shellcheck source=tests/vm/apt.sh
. "$vm_directory/apt.sh"

# Debian's headers name their compiler's version, which the host may lack.
use_available_compiler() {
	local compiler

	[ -e kdir/.kernelvariables ] || return 0
	compiler=$(sed -n 's/^CC = .*\(gcc-[0-9]*\)$/\1/p' kdir/.kernelvariables)
	command -v "$cross_prefix$compiler" >/dev/null || sed -i "s/^CC = .*/CC = ${cross_prefix}gcc/" kdir/.kernelvariables
}

fetch_kernel() {
	local packages release file

	select_archive "$archive" "$debian_arch"
	packages=$(find_dependencies 'linux-[a-z-]+-[0-9].*' "linux-headers-$flavour" "linux-image-$flavour")
	# The first versioned package is the metapackage's direct dependency.
	release=$(grep -vx "linux-headers-$flavour" <<<"$packages" | sed -n 's/^linux-headers-//p' | sed -n 1p)
	echo "Fetching Linux $release into $PWD."
	echo "$release" >release
	mkdir -p usr/lib
	ln -s usr/lib lib
	if [ -n "$cross_prefix" ]; then
		# Only the headers, with Kbuild's programs for this host.
		# shellcheck disable=SC2046 # a list of packages
		unpack_packages . $(grep ^linux-headers- <<<"$packages")
		select_archive "$archive" "$(dpkg --print-architecture)"
		packages=$(grep ^linux-kbuild- <<<"$packages")
	fi
	# shellcheck disable=SC2086 # a list of packages
	unpack_packages . $packages
	[ "$archive" != newest ] || use_archive_libc usr/lib/linux-kbuild-*
	rm -r apt

	ln -s "usr/src/linux-headers-$release" kdir
	sed -i --follow-symlinks "s|\([ =]\)/usr/src/|\1$PWD/usr/src/|" kdir/Makefile
	use_available_compiler
	[ -z "$cross_prefix" ] || return 0

	ln -sfn "$PWD/kdir" "lib/modules/$release/build"
	depmod -b . "$release"
	for file in "boot/vmlinuz-$release" "lib/modules/$release/vmlinuz"; do
		[ ! -e "$file" ] || ln -sf "$file" image
	done
	[ -e image ] || die "no package has the boot image of Linux $release: $(xargs <<<"$packages")"
}
