# SPDX-License-Identifier: GPL-2.0-only OR MIT
# sample: its values, formats and parameters.
load ../common

# get_peak_memory ARGUMENT...: prints keyrand's maximum resident set size, in KiB.
get_peak_memory() {
	/usr/bin/time -f %M -o peak keyrand "$@" >/dev/null && cat peak
}

@test "each distribution matches its formula, as npy, raw and text that round-trips" {
	run_python -m check_distributions
}

@test "sample matches the known-answer vectors and their final positions" {
	run_python -m check_vectors sample
}

@test "a default in the help is the value of the omitted parameter" {
	keyrand sample --help | grep -E '^  \w+ +(\[--[^ ]+ [-0-9.]+\] ?)+$' | tr -d '[]' >defaults
	grep -q 'normal_f32 *--mean 0 --stddev 1' defaults
	while read -ra words; do
		keyrand sample "${words[@]}" --seed 1 -n 9 | cmp - <(keyrand sample "${words[0]}" --seed 1 -n 9)
	done <defaults
}

@test "floats print as %.9g and %.17g do, at every magnitude" {
	run_python - <<-'END'
		import array, subprocess
		def check_format(command, code, digits):
		    words = ["keyrand", "sample", "--seed=3", *command.split()]
		    raw = subprocess.check_output(words + ["--format=raw"])
		    text = subprocess.check_output(words, text=True)
		    values = array.array(code, raw)
		    assert values and text == "".join("%.*g\n" % (digits, x) for x in values), command
		for name, code, digits in ("f32", "f", 9), ("f64", "d", 17):
		    check_format(f"{name} -n 100000", code, digits)
		    for power in [-44, -30, 30, *range(-7, 20)]:
		        check_format(f"uniform_{name} --lo -1e{power} --hi 1e{power} -n 2000", code, digits)
		        check_format(f"uniform_{name} --lo 1e{power} --hi 1e{power}", code, digits)
		    check_format(f"uniform_{name} --lo 0 --hi 0", code, digits)
	END
}

@test "text has a decimal point in a locale that has a comma" {
	localedef -i de_DE -f ISO-8859-1 "$PWD/de_DE"
	assert_equal "$(env LOCPATH="$PWD" LC_ALL=de_DE printf %.1f 1)" 1,0
	assert_equal "$(env LOCPATH="$PWD" LC_ALL=de_DE keyrand sample uniform_f64 --lo 1.5 --hi 1.5 --seed 1)" 1.5
}

@test "a float parameter is rounded once" {
	# Just above halfway to the next float, and exactly halfway as a double.
	x=1.00000005960464477539062500001
	assert_equal "$(keyrand sample uniform_f32 --lo $x --hi $x --seed 1)" 1.00000012
}

@test "-n defaults to 1, and -n 0 writes an empty array" {
	assert_equal "$(keyrand sample u32 --seed 42)" $((0x9ceaf053))
	keyrand sample u32 --seed 42 -n 0 | cmp - /dev/null
	keyrand sample f64 --seed 42 -n 0 --format npy >empty.npy
	run_python -c 'import numpy; assert numpy.load("empty.npy").shape == (0,)'
	assert_equal "$(keyrand sample bernoulli_f64 --p 1,0,1 --seed 42 | xargs)" '1 0 1'
}

@test "output is continuous across chunk boundaries" {
	keyrand sample u32 --seed 42 -n 150001 --format raw | cmp - <(print_model_stream 42 0 600004)
	keyrand sample bernoulli_f32 --p 1,0,0 --seed 1 -n 600000 | cmp - <(yes $'1\n0\n0' | head -n 600000)
	keyrand sample permutation --seed 1 -n 100000 | sort -n | cmp - <(seq 0 99999)
}

@test "memory does not grow with -n" {
	for format in text raw npy; do
		small=$(get_peak_memory sample normal_f32 --seed 1 --format $format -n 100K)
		large=$(get_peak_memory sample normal_f32 --seed 1 --format $format -n 4M)
		((large < small + 2048))
	done
}

@test "shuffle orders lines as permutation does, and keeps their bytes" {
	seq 0 99 | keyrand sample shuffle --seed 5 | cmp - <(keyrand sample permutation -n 100 --seed 5)
	{ printf 'a\0b\r\n\n' && head -c 300000 /dev/zero && printf '\nlast'; } >lines
	keyrand sample shuffle --seed 5 <lines >shuffled
	cmp <(sort shuffled) <(sort lines)
	keyrand sample shuffle --seed 5 </dev/null | cmp - /dev/null
	assert_cli_error 'cannot read standard input' sample shuffle --seed 5 <.
}

@test "shuffle keeps a UTF-8 byte order mark first" {
	bom=$'\xef\xbb\xbf'
	{ printf %s "$bom" && seq 0 99; } | keyrand sample shuffle --seed 5 >shuffled
	{ printf %s "$bom" && keyrand sample permutation -n 100 --seed 5; } | cmp - shuffled
	printf %s "$bom" | keyrand sample shuffle --seed 5 | cmp - <(printf %s "$bom")
}

@test "shuffle rejects UTF-16 and UTF-32, with or without a byte order mark" {
	for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32 UTF-32LE UTF-32BE; do
		for text in 'a\nb\nc\n' 'a\r\nb\r\nc' '\xd0\xb6\n\xd1\x8f\n'; do
			printf %b "$text" | iconv -f UTF-8 -t $encoding >lines
			assert_cli_error 'standard input is UTF-16 or UTF-32' sample shuffle --seed 5 <lines
		done
	done
}

@test "shuffle rejects CR line endings, which would make one line" {
	for text in 'a\rb\rc\r' 'a\rb' 'a\rb\rc\n'; do
		assert_cli_error 'CR line endings' sample shuffle --seed 5 < <(printf %b "$text")
	done
	printf 'a\r\n' | keyrand sample shuffle --seed 5 | cmp - <(printf 'a\r\n')
}

@test "temperature 0 selects the first largest logit, and consumes 8 bytes per draw" {
	keyrand sample categorical --logits 1,7,-inf,7,2 --temperature 0 --seed 42 -n 50 \
		--checkpoint state >indices
	assert_equal "$(uniq -c indices | xargs)" '50 1'
	keyrand cat --resume state --bytes 8 | cmp - <(print_model_stream 42 400 8)
}

@test "a float parameter that underflows is rounded to 0" {
	assert_equal "$(keyrand sample uniform_f32 --lo 7.7e-53 --hi 7.7e-53 --seed 1)" 0
	assert_equal "$(keyrand sample normal_f64 --mean 3 --stddev 1e-400 --seed 1)" 3
}

@test "an invalid parameter is named before any output" {
	while IFS='|' read -r pattern arguments; do
		read -ra words <<<"$arguments"
		assert_cli_error "$pattern" sample "${words[@]}" --seed 1 --format npy
	done <<-'END'
		: stddev must*-1|normal_f32 --stddev -1
		: stddev must*-1|normal_f64 --stddev -1 -n 0
		--mean: 'nan' is not a number|normal_f64 --mean nan
		--mean*use a decimal point|normal_f64 --mean 0,5
		--hi*32-bit float|uniform_f32 --hi 1e39
		--rate*32-bit float|exponential_f32 --rate 1e-60
		: lo (2)*hi (1)|uniform_f64 --lo 2
		--rate: '0' must be positive|exponential_f64 --rate 0
		: rate must*-1|exponential_f64 --rate -1
		: p must*1.5|bernoulli_f32 --p 1.5
		: p\[1] must*-1|bernoulli_f64 --p 0.5,-1
		multiple of 2|bernoulli_f64 --p 0.5,1 -n 3
		below requires --bound|below
		--bound: '0'|below --bound 0
		range requires --hi|range --lo 1
		: lo (2)*hi (1)|range --lo 2 --hi 1
		--hi*signed 64-bit|range --lo 0 --hi 9223372036854775808
		--lo: '0.5' is not an integer|range --lo 0.5 --hi 1
		permutation requires -n|permutation
		out of memory|permutation -n 1E
		categorical requires --weights|categorical
		: weights\[1]*-1|categorical --weights 1,-1
		weights are 0|categorical --weights 0,0
		logits are -inf|categorical --logits -inf,-inf
		: logits\[1]* inf|categorical --logits 1,inf
		: temperature must*-1|categorical --logits 1,2 --temperature -1
		-n: '1E' exceeds the remaining stream length|u64 -n 1E
		-n: '4E' exceeds the remaining stream length|normal_f64 -n 4E
		as in normal_f32|normal
		unknown distribution 'undefined'|undefined
	END
	assert_cli_error "--format: 'csv'" sample u32 --format csv
	assert_cli_error 'missing argument DIST' sample
}

@test "another distribution's parameter is rejected by name" {
	assert_cli_error '--mean does not apply to uniform_f32' sample uniform_f32 --mean 1
	assert_cli_error '--lo does not apply to f64' sample f64 --lo 1
	assert_cli_error '--n does not apply to normal_f32' sample normal_f32 --n 5
	assert_cli_error '--format does not apply to shuffle' sample shuffle --format raw
	assert_cli_error '--bytes does not apply to u32' sample u32 --bytes 4
	assert_cli_error '--temperature cannot be combined with --weights' sample categorical --weights 1 --temperature 2
	assert_cli_error '--logits cannot be combined with --weights-file' sample categorical --logits 1 --weights-file w
	assert_cli_error '--logits-file cannot be combined with --logits' sample categorical --logits 1 --logits-file w
	assert_cli_error '--p-file cannot be combined with --p' sample bernoulli_f32 --p 1 --p-file p
}
