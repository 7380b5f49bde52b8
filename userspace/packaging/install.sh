#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Usage: install.sh install|uninstall {userspace|consumer|module|dkms}...
# Run by install.mk. Each install_* function removes its files instead if the
# action is uninstall, so that both actions use the same list of files.
set -euo pipefail
shopt -s nullglob
umask 022
PATH+=:/usr/sbin:/sbin

action=$1
packaging_directory=userspace/packaging
destdir=$KEYRAND_DESTDIR
prefix=${KEYRAND_PREFIX%/}
libdir=$KEYRAND_LIBDIR
includedir=$KEYRAND_INCLUDEDIR
datadir=$KEYRAND_DATADIR
modules_load_file=$prefix/lib/modules-load.d/keyrand.conf

die() {
	echo "make $action: $*" >&2
	exit 1
}

# Also removes the empty parent directories that belong to keyrand.
remove_file() {
	local path=$1

	rm -f -- "$destdir$path"
	while path=${path%/*} && [[ $path = *keyrand* ]]; do
		rmdir -- "$destdir$path" 2>/dev/null || break
	done
}

# install_file MODE SOURCE PATH
install_file() {
	case $action in
	install) install -D -m "$1" -T -- "$2" "$destdir$3" ;;
	uninstall) remove_file "$3" ;;
	esac
}

# install_link TARGET PATH
install_link() {
	case $action in
	install) ln -sfT -- "$1" "$destdir$2" ;;
	uninstall) remove_file "$2" ;;
	esac
}

# install_tree SOURCE DIRECTORY [FIND-TEST...]: includes subdirectories.
install_tree() {
	local file

	while read -r file; do
		install_file 644 "$1/$file" "$2/$file"
	done < <(find "$1" -type f "${@:3}" -printf '%P\n')
}

# install_template TEMPLATE PATH [NAME VALUE]...: with each @NAME@ replaced.
install_template() {
	local text path=$2

	text=$(<"$packaging_directory/$1")
	shift 2
	for (( ; $#; )); do
		text=${text//"@$1@"/"$2"}
		shift 2
	done
	install_file 644 <(printf '%s\n' "$text") "$path"
}

# Escapes a path, so that pkg-config reads it as one word.
escape_for_pkg_config() {
	# shellcheck disable=SC2001 # older shells have no & in a replacement
	sed 's/[][:space:]"#'\''\\[]/\\&/g' <<<"$1"
}

# Whether this changes the running system, and not a staging directory.
is_system_install() {
	[ -z "$destdir" ] && [ "$(id -u)" = 0 ]
}

install_documentation() {
	local page name

	for page in userspace/man/*.[1-8]; do
		install_file 644 "$page" "$KEYRAND_MANDIR/man${page##*.}/${page##*/}"
	done
	# Link each function in a page's NAME section to that page.
	for page in userspace/man/*.3; do
		while read -r name; do
			[ -e "userspace/man/$name.3" ] ||
				install_link "${page##*/}" "$KEYRAND_MANDIR/man3/$name.3"
		done < <(sed -n '/^\.SH NAME/,/\\-/p' "$page" | grep -o 'keyrand_\w*')
	done
	for page in *.md docs/*.md; do
		install_file 644 "$page" "$datadir/doc/keyrand/$page"
	done
	install_tree userspace/examples "$datadir/doc/keyrand/examples" \
		\( -name '*.[ch]' -o -name '*.cpp' -o -name Kbuild -o -name Makefile \)
}

# Its paths are relative, so that a staged or moved installation works.
install_cmake_package() {
	local directory=$libdir/cmake/keyrand

	install_template keyrand-config.cmake.in "$directory/keyrand-config.cmake" \
		VERSION "$VERSION" SONAME "$SONAME" \
		LIBDIR "$(realpath -m --relative-to="$destdir$directory" "$destdir$libdir")" \
		INCLUDEDIR "$(realpath -m --relative-to="$destdir$directory" "$destdir$includedir")"
	install_template keyrand-config-version.cmake.in "$directory/keyrand-config-version.cmake" \
		VERSION "$VERSION"
}

install_userspace() {
	local rpath=''

	install_file 755 "$BUILD/bin/keyrand" "$KEYRAND_BINDIR/keyrand"
	install_file 644 userspace/cli/keyrand.bash "$datadir/bash-completion/completions/keyrand"
	install_file 644 "$BUILD/lib/libkeyrand.a" "$libdir/libkeyrand.a"
	install_file 755 "$BUILD/lib/libkeyrand.so.$VERSION" "$libdir/libkeyrand.so.$VERSION"
	install_link "libkeyrand.so.$VERSION" "$libdir/$SONAME"
	install_link "$SONAME" "$libdir/libkeyrand.so"
	for tree in userspace/include module/core/include uapi; do
		install_tree "$tree" "$includedir"
	done
	# Outside the loader's default directories, programs need an rpath.
	# shellcheck disable=SC2016 # a variable of pkg-config
	case $libdir in
	/usr/lib* | /usr/local/lib* | /lib*) ;;
	*) rpath=' -Wl,-rpath,${libdir}' ;;
	esac
	install_template keyrand.pc.in "$libdir/pkgconfig/keyrand.pc" VERSION "$VERSION" \
		RPATH "$rpath" PREFIX "$(escape_for_pkg_config "$prefix")" \
		LIBDIR "$(escape_for_pkg_config "$libdir")" \
		INCLUDEDIR "$(escape_for_pkg_config "$includedir")"
	install_cmake_package
	install_documentation
	if [ -z "$rpath" ] && is_system_install; then ldconfig; fi
}

install_consumer() {
	for tree in module/include module/core/include uapi; do
		install_tree "$tree" "$includedir/keyrand-kernel"
	done
	install_template consumer.mk.in "$datadir/keyrand/consumer.mk" INCLUDEDIR "$includedir"
}

# The files that accompany the module, whether make or DKMS builds it.
install_module_support() {
	install_consumer
	install_file 644 "$packaging_directory/modules-load.conf" "$modules_load_file"
}

install_module() {
	local directories=("$destdir"/lib/modules/*/extra/keyrand.ko) release

	if [ "$action" = install ]; then
		[ -f "$KDIR/Makefile" ] || die "no kernel headers in $KDIR"
		directories=("$(cut -d '"' -f 2 "$KDIR/include/generated/utsrelease.h")/extra/")
	fi
	for release in "${directories[@]%/extra/*}"; do
		release=${release##*/}
		install_file 644 "$MODULE_BUILD/keyrand.ko" "/lib/modules/$release/extra/keyrand.ko"
		install_file 644 "$MODULE_BUILD/Module.symvers" "/lib/modules/$release/extra/keyrand.symvers"
		if is_system_install; then depmod "$release"; fi
	done
	install_module_support
}

# shellcheck source=userspace/packaging/install-dkms.sh
. "$packaging_directory/install-dkms.sh"

for path in "$KEYRAND_BINDIR" "$libdir" "$includedir" "$datadir" "$KEYRAND_MANDIR"; do
	[[ $path = /* ]] || die "PREFIX and the directories in it must be absolute, but '$path' is not"
done
for part in "${@:2}"; do
	"install_$part"
done
