# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
# Completion for keyrand(1). The words come from the command's own help.

# Prints the first word of each line in one section of a help text.
_keyrand_list_section() {
	sed -n "/^$1:/,/^\$/s/^  \\([^ ]*\\).*/\\1/p"
}

_keyrand() {
	local program=${1/#\~/$HOME} current=$2 previous=$3
	local command=${COMP_WORDS[1]} words=

	# Bash splits --option=value at the equals sign.
	if [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	elif [[ $current == = ]]; then
		current=
	fi

	# If words is empty, Bash completes a file name.
	case "$COMP_CWORD $command $previous $current" in
	1\ -*) words='--help --version' ;;
	1\ * | '2 help '*) words=$("$program" --help | _keyrand_list_section Commands) ;;
	*" $previous -"*)
		words=$("$program" "$command" --help 2>/dev/null |
			sed -n 's/^  \(-., \)\?\(--[a-z0-9_-]*\).*/\2/p')
		;;
	*' --generator '*) words=$("$program" info | sed -n 's/^generators: //p') ;;
	*' --format '*) words='text raw npy' ;;
	'2 sample '*) words=$("$program" sample --help | _keyrand_list_section Distributions) ;;
	'2 node '*) words='add remove list' ;;
	'3 node remove '*) words=$("$program" node list 2>/dev/null | cut -f 1) ;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _keyrand keyrand
