# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Converts the vectors of operations that the module exports into initialisers
# of struct vector, whose members are named after the parameters.

function format_hex_list(list) {
	gsub(/,/, ", 0x", list)
	return "0x" list
}

$1 ~ /^(block\.|stream\.|keyrand\.|numpy\.raw$|jax\.bits$)/ ||
$1 ~ /^(mlx\.(key|bits|split|next_key)|rml\.(u64|uniform_int|permutation))$/ {
	file = FILENAME
	sub(/.*\//, "", file)
	printf "{ .location = \"%s:%d\", .op = \"%s\"", file, FNR, $1

	elements = ""
	count = 0
	for (i = 2; i <= NF; i++) {
		if (split($i, pair, "=") == 2) {
			if (pair[1] == "key" || pair[1] == "ctr")
				printf ", .%s = { %s }", pair[1], format_hex_list(pair[2])
			else if (pair[1] != "impl")
				printf ", .%s = %s", pair[1], format_hex_list(pair[2])
		} else if ($i != "->") {
			elements = elements (count++ ? "," : "") $i
		}
	}
	if (count)
		printf ", .len = %d, .size = %d, .elements = (const u64[]){ %s }",
		       count, length($NF) / 2, format_hex_list(elements)
	print " },"
}
