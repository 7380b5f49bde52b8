# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash disable=SC2034 # the sourcing scripts use the variables
# The table of guests and the cache, for the scripts in this directory.

vm_directory=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/keyrand
os_release=${OS_RELEASE:-/etc/os-release}
PATH=$PATH:/usr/sbin:/sbin

die() {
	echo "${0##*/}: $*" >&2
	exit 125
}

# Prints the ID of the host's distribution, such as debian or fedora.
get_distribution() {
	sed -n 's/^ID=//p' "$os_release" | tr -d '"'
}

is_apt_based() {
	grep -qsE '^ID(_LIKE)?=.*\b(debian|ubuntu)\b' "$os_release"
}

# select_guest NAME: sets these variables.
#   origin        packaged, built or host
#   arch          the kernel's ARCH
#   debian_arch   Debian's name for that architecture
#   cross_prefix  CROSS_COMPILE, if the guest cannot run the host's programs
#   archive       for a packaged kernel, the argument of select_archive in apt.sh
#   flavour       for a packaged kernel, the suffix of its metapackages
#   fragments     for a built kernel, its files in config/
#   image         for a built kernel, the path of the boot image
select_guest() {
	origin=packaged arch=x86_64 debian_arch=amd64 cross_prefix='' archive=newest
	fragments='' image=arch/x86/boot/bzImage
	[ "$(uname -m)" != aarch64 ] || arch=arm64 debian_arch=arm64
	flavour=$debian_arch
	case $1 in
	host) origin=host ;;
	distro)
		archive=host
		[ "$(get_distribution)" = debian ] || flavour=generic
		;;
	latest) ;;
	latest-rt) flavour=rt-$debian_arch ;;
	6.12) archive=bookworm flavour=6.12-$debian_arch ;;
	6.1) archive=bookworm ;;
	i386) archive=bookworm flavour=686-pae arch=i386 debian_arch=i386 cross_prefix=i686-linux-gnu- ;;
	debug) arch=x86_64 debian_arch=amd64 fragments='qemu x86_64 block debug' ;;
	uml | uml-clang) arch=um debian_arch=amd64 image=linux fragments='um block' ;;
	uml-debug) arch=um debian_arch=amd64 image=linux fragments='um block debug' ;;
	arm64)
		arch=arm64 debian_arch=arm64 cross_prefix=aarch64-linux-gnu-
		image=arch/arm64/boot/Image fragments='qemu arm64'
		;;
	s390x)
		arch=s390 debian_arch=s390x cross_prefix=s390x-linux-gnu-
		image=arch/s390/boot/bzImage fragments='qemu s390'
		;;
	*) die "unknown kernel '$1'; 'make help' lists the kernels" ;;
	esac
	[ -z "$fragments" ] || origin=built
}

# Prints the release and the image of an installed kernel that has headers: the
# running kernel, or else the newest. KERNEL_ROOT replaces / in the search.
find_host_kernel() {
	local modules=${KERNEL_ROOT:-}/lib/modules release file

	for release in "$(uname -r)" $(find "$modules/" -maxdepth 1 -printf '%P\n' 2>/dev/null | sort -rV); do
		for file in "$modules/$release/vmlinuz" "${KERNEL_ROOT:-}/boot/vmlinuz-$release"; do
			if [ -r "$file" ] && [ -e "$modules/$release/build/Makefile" ]; then
				echo "$release $file"
				return
			fi
		done
	done
}

# Prints why this host cannot run the selected guest, if it cannot.
get_skip_reason() {
	if [ "$arch" = um ] && [ "$(uname -m)" != x86_64 ]; then
		echo "User Mode Linux needs an x86-64 host"
	elif [ -z "$cross_prefix" ] && [ "$debian_arch" = amd64 ] && [ "$(uname -m)" != x86_64 ]; then
		echo "this guest runs the host's programs, and they are not x86-64"
	elif [ "$origin" = host ]; then
		[ -n "$(find_host_kernel)" ] ||
			echo "no kernel in ${KERNEL_ROOT:-}/lib/modules has both headers (build/) and a readable vmlinuz"
	elif ! is_apt_based; then
		echo "this kernel comes from apt, which this distribution does not use"
	elif [ "$origin" = packaged ] && [ "$archive" != host ] && [ "$(get_distribution)" != debian ]; then
		echo "this kernel comes from Debian's archive, and the host is not Debian"
	fi
}

# fill_cache NAME FUNCTION [ARGUMENT...]: prints the path of the cache entry
# NAME. On first use, FUNCTION runs in that directory, under a lock. The entry
# is marked complete only if FUNCTION succeeds.
fill_cache() {
	local directory=$cache_directory/$1
	shift
	mkdir -p "$directory"
	[ -e "$directory/.complete" ] || (
		flock 9
		[ ! -e "$directory/.complete" ] || exit 0
		find "$directory" -mindepth 1 -delete
		cd "$directory" || exit
		"$@" >&2
		touch .complete
	) 9>"$directory.lock"
	echo "$directory"
}

compute_digest() {
	sha256sum | cut -c -12
}
