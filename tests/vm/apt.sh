# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# Runs apt with private sources and package lists, in ./apt. It needs no root,
# installs nothing, and does not modify the host's apt or dpkg state.

debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

run_apt() {
	"$1" -c "$PWD/apt/apt.conf" "${@:2}"
}

# configure_apt ARCHITECTURE: uses the host's sources. The host's update hooks
# expect the host's package lists, so they are cleared.
configure_apt() {
	mkdir -p apt/lists/partial apt/cache
	cat >apt/apt.conf <<-END
		#clear APT::Architectures;
		#clear APT::Update;
		APT { Architecture "$1"; Architectures "$1"; Sandbox::User "$(id -un)"; };
		Dir { Cache "$PWD/apt/cache"; State::Lists "$PWD/apt/lists"; State::Status /dev/null; };
	END
	# An unrelated source may lack the architecture, so ignore errors.
	run_apt apt-get -qq update >&2 || true
}

# find_mirror LABEL: prints the URI of the host's mirror that has this label.
# Call configure_apt first.
find_mirror() {
	# shellcheck disable=SC2016 # a field of apt
	run_apt apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p
}

# select_archive ARCHIVE ARCHITECTURE: ARCHIVE is host for the host's sources,
# bookworm for Debian 12, or newest for the highest version in Debian.
select_archive() {
	local mirror security sources

	configure_apt "$2"
	[ "$1" != host ] || return 0
	mirror=$(find_mirror Debian)
	security=$(find_mirror Debian-Security)
	[ -n "$mirror" ] || die "apt has no reachable source with the label Debian"
	case $1 in
	newest) sources=("$mirror unstable" "$mirror stable-backports") ;;
	bookworm) sources=("$mirror bookworm" "${security:-${mirror%/}-security} bookworm-security") ;;
	esac
	printf "deb [signed-by=$debian_keyring] %s main\n" "${sources[@]}" >apt/sources.list
	# At equal priority the version decides, also for a backport.
	printf '%s\n' 'Package: *' 'Pin: release o=Debian*' 'Pin-Priority: 500' >apt/preferences
	cat >>apt/apt.conf <<-END
		Dir::Etc { SourceList "$PWD/apt/sources.list"; SourceParts /dev/null; };
		Dir::Etc { Preferences "$PWD/apt/preferences"; PreferencesParts /dev/null; };
	END
	run_apt apt-get -qq --error-on=any update >&2
}

# find_dependencies PATTERN PACKAGE...: prints the recursive dependencies whose
# names match PATTERN. It follows only the first of several alternatives.
find_dependencies() {
	run_apt apt-cache -o APT::Cache::ShowOnlyFirstOr=true depends --recurse --important "${@:2}" |
		grep -xE "$1" || die "apt has no ${*:2} that depends on $1"
}

# unpack_packages DIRECTORY PACKAGE...: preserves links such as lib -> usr/lib.
unpack_packages() {
	local package

	mkdir -p "$1"
	run_apt apt-get -qq download "${@:2}"
	for package in "${@:2}"; do
		dpkg --fsys-tarfile "$package"_*.deb | tar -xC "$1" --keep-directory-symlink
		rm "$package"_*.deb
	done
}

# use_archive_libc DIRECTORY...: wraps the programs in each DIRECTORY to run
# with the archive's glibc, which may be newer than the host's.
use_archive_libc() {
	local loader tool

	unpack_packages libc libc6
	loader=$(find "$PWD/libc" -type f -name 'ld-linux-*')
	find "$@" -type f -executable | while read -r tool; do
		[ "$(head -c 4 "$tool")" = $'\177ELF' ] || continue
		mv "$tool" "$tool.elf"
		# Some programs locate another through argv[0].
		# shellcheck disable=SC2016 # for that script to expand
		printf '#!/bin/bash\nexec %q --library-path %q --argv0 "$0" "$0.elf" "$@"\n' \
			"$loader" "${loader%/*}" >"$tool"
		chmod +x "$tool"
	done
}
