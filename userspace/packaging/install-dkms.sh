# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash disable=SC2154 # install.sh sets the variables
# Sourced by install.sh. Installs the module's source in /usr/src, and registers
# it with DKMS, or reverses both.

install_dkms() {
	local source_directory=/usr/src/keyrand-$VERSION

	if [ "$action" = uninstall ] && [ ! -e "$destdir$modules_load_file" ]; then
		return # The DKMS source belongs to a package, or to another PREFIX.
	elif is_system_install && [ "$action" = install ] && ! command -v dkms >/dev/null; then
		die "DKMS is not installed"
	fi
	if is_system_install && [ -d "/var/lib/dkms/keyrand/$VERSION" ]; then
		dkms remove "keyrand/$VERSION" --all
	fi
	install_file 644 Kbuild "$source_directory/Kbuild"
	# A build in the source tree leaves objects and hidden .cmd files.
	install_tree module "$source_directory/module" ! -name '*.o' ! -name '.*'
	install_tree uapi "$source_directory/uapi"
	install_file 755 "$packaging_directory/dkms-post-build" "$source_directory/dkms-post-build"
	install_template dkms.conf.in "$source_directory/dkms.conf" VERSION "$VERSION"
	install_module_support
	if is_system_install && [ "$action" = install ]; then
		dkms install "keyrand/$VERSION"
	fi
}
