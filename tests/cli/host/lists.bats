# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Lists of weights, logits and probabilities, in text and .npy files.
load ../common

draw_indices() {
	keyrand sample categorical --seed 1 -n 2000 "$@"
}

# assert_weights LIST: each line of stdin, with its escapes expanded, parses as LIST.
assert_weights() {
	draw_indices --weights "$1" >expected
	while IFS= read -r text; do
		echo "$text"
		printf %b "$text" >list
		draw_indices --weights-file list | cmp - expected
	done
}

# Each line of stdin is PATTERN|TEXT, and TEXT is rejected with that message.
assert_lists_rejected() {
	while IFS='|' read -r pattern text; do
		printf %b "$text" >list
		assert_cli_error "list*$pattern" sample categorical --weights-file list
	done
}

@test "weights are the same in every layout" {
	assert_weights 0.5,2,0,10 <<-'END'
		0.5\n2\n0\n10\n
		0.5\r\n2\r\n0\r\n10
		0.5\r2\r0\r10\r
		\xef\xbb\xbf0.5,2,0,10\r\n
		\n  .5 ,  2.0 , 0 , 1E1 \n\n
		\n\t0.5\n\t2\t\n\t0\n\t10\n\n\n
		0.5;2;0;10;
		0.5\t2\t0\t10
		0.5,\t2,\t0,\t10
		0.5   2 0  10
		0.5,2.0, 0, 10
		0.5,\n2,\n0,\n10,\n
		,,,\n0.5,2,0,10\n,,,\n
		"0.5","2","0","10"
		[0.5, 2, 0, 10]
		[\n\t0.5,\n\t2,\n\n\t0,\n\t10\n]\n
		[0.5,2,\n0,10]
		[ 0.5  2.\n  0.  10. ]
		5.000000000000000000e-01\n+2\n0\n0xA
		0.5\n2\n0\n010
	END
	echo 0.5 2 0 10 | draw_indices --weights-file - | cmp - expected
	assert_weights 5,3 <<<$'5,3;\n5 3,'
	assert_weights 1,200,30,400 <<<'  1 200 30 400'
	assert_weights 1,200,30,400 <<<'[  1 200  30 400]'
}

@test "a long array that NumPy prints on several lines is a list" {
	run_python -c 'import numpy; print(numpy.arange(100, 120))' >list
	draw_indices --weights-file list | cmp - <(seq 100 119 | draw_indices --weights-file -)
}

@test "comments are skipped" {
	assert_weights 5,3,2 <<-'END'
		# weights\n\n5 # first\n3#second\n#\n# \xc3\xa9\n2\n# end
		#weights, from run 7\n5\n#4\n3\n## last one\n2
		#9,9,9\n5,3,2 # N/A is not used
		#=====\n#: note\n#*\n5 #run-7\n3 #top_k\n2
		[5, # first\n 3, #second\n 2] # all
	END
}

@test "a column may have a header" {
	assert_weights 5,3,2 <<-'END'
		weight\n5\n3\n2\n
		\xef\xbb\xbfWeight (kg) \r\n5\r\n3\r\n2\r\n
		"weight, kg"\n"5"\n"3"\n"2"\n
		# run 7\nV1 # R\n5\n3\n2
		weight,\n5,\n3,\n2,\n
		Sales 2024\n5\n3\n2
		"pm2.5"\n5\n3\n2
		top-10\n5\n3\n2
		weight (per 100 g)\n5\n3\n2
		% of total\n5\n3\n2
		information\n5\n3\n2
		\xd0\x92\xd0\xb5\xd1\x81\n5\n3\n2
		\xe6\x9d\x83\xe9\x87\x8d\n5\n3\n2
	END
	assert_cli_error 'logits\[0]' sample categorical --logits-file - <<<$'inf\n3'
	assert_equal "$(printf -- '-inf\n3\n' | draw_indices --logits-file - | sort -u)" 1
}

@test "a missing or malformed first value is not a header" {
	for cell in NaN nan NA n/a N.A. null None TRUE 'NaN%' '<NA>' - '?' '#N/A' '#n/a' Err:502 \
		'about 5' O.5 5kg \$5 $'\xe2\x88\x925' $'\xef\xbc\x95' $'\xc2\xbd'; do
		printf '%s\n3\n2\n' "$cell" >list
		assert_cli_error "list, line 1: '*' is not a number" sample categorical --weights-file list
	done
	assert_lists_rejected <<-'END'
		line 1: 'id,weight'*table|id,weight\n0,5\n1,3\n
		line 1: 'weight'*nor a column header|weight,5,3
		line 2: 'kg'*nor a column header|weight\nkg\n5\n3
		line 2: cell 1 is empty|weight\n\n3\n2
		line 1*table|"id","weight"\n0,5\n1,3\n
		line 2*ambiguous|weight\n5,3
		line 2*table|weight\n5 3 2
		line 1: 'weight' is not a number|weight\n
		line 1: 'Week 1'*if it is a header|Week 1\n5\n3
		line 2*table|weight,\n0,5\n1,3\n2,2
	END
}

@test "a decimal comma is accepted where it is the only interpretation" {
	assert_weights 0.5,0.25,1.125 <<-'END'
		0,5\n0,25\n1,125\n
		"0,5"\r\n"0,25"\r\n"1,125"\r\n
		"0,5","0,25","1,125"
		0,5;0,25;1,125
		0,5\t0,25\t1,125
		0,500;\n0,250;\n1,125;\n
		p\n5,0E-01\n2,5E-01\n1,125E+00
	END
	assert_weights 1.5,2.25,3.5 <<<'Gewicht\n1,5\n2,25\n3,5'
	assert_weights 1.5,2,3.5 <<<'1,5\n2\n3,5'
	assert_weights 1.5,2.05 <<<'1,5\n2,05'
}

@test "percentages are hundredths" {
	keyrand sample bernoulli_f64 --seed 1 -n 4000 --p 0.125,0.5,0,0.07 >expected
	for text in '12.5%\n50%\n0%\n7%' 'p\n12,5 %\n50 %\n0\n7 %\n' '12.5%,50%,0%,7%' \
		'12,5\xc2\xa0%\n50,0\xe2\x80\xaf%\n0,0%\n7,0%'; do
		printf %b "$text" | keyrand sample bernoulli_f64 --seed 1 -n 4000 --p-file - | cmp - expected
	done
}

@test "an empty cell is rejected with its number" {
	assert_lists_rejected <<-'END'
		line 1: cell 2 is empty|5\t\t3\t2
		line 1: cell 2 is empty|[5\t \t3\t2]
		line 1: cell 1 is empty|\t5\t3\t2\n
		line 3: cell 3 is empty|5\n3\n\n2\n
		line 2: cell 2 is empty|5\r\n \r\n3\r\n
		line 2: cell 2 is empty|5,\n,\n3,\n
		line 2: cell 2 is empty|[5,\n,\n3]
		line 2: cell 2 is empty|[5\n\n3]
		line 3: cell 2 is empty|5\n# comment\n\n3
		line 1: cell 2 is empty|5;;3
		line 3: cell 3 is empty|0,5\n0,3\n\n0,2
		line 1: '""' is empty|""\n5\n3
		line 1: cell 2 is empty|1,,2
		line 1: cell 3 is empty|1;2;;
		line 1: cell 1 is empty|,1,2
		line 1: cell 1 is empty|[,1,2]
	END
}

@test "a spreadsheet error cell is not a comment" {
	for cell in '#DIV/0!' '#N/A' '#¡DIV/0!' '#ДЕЛ/0!' '########' '##' '#n/a' '#div/0!' '#name?' '#nv'; do
		for text in "5,$cell,3,2" "5,3,$cell" "5\n$cell\n3" "5\t$cell\t3" "5 $cell 3" "$cell\n5\n3"; do
			printf %b "$text" >list
			assert_cli_error "list, line ?: '$cell' is not a number" sample categorical --weights-file list
		done
	done
	assert_lists_rejected <<-'END'
		line 1: '#nv' is not a number|5 #nv #nv
		line 1: '#' is not a number|5,#,3
		line 1: '5 #Note'*a comment starts with|5 #Note\n3
		line 1: '#bad' is not a number|5,#bad,3
		line 1: '1.#INF' is not a number|1.#INF,3
	END
}

@test "a separator that could be inside a number is rejected" {
	assert_lists_rejected <<-'END'
		line 1*ambiguous|1 200\t3 400\t560
		line 1*ambiguous|[1 200\t3 400\t560]
		line 1*ambiguous|1 200  3 400  560
		line 1*ambiguous|1 000 2 500
		line 1: '1 200'*ambiguous|1 200\n3 400\n560
		line 1*ambiguous|[0,5\n0,3\n0,2]
		each line could be one value|[1 200\n3 400\n560]
		each line could be one value|[\n  560\n  1 200\n]
		each line could be one value|[1,200,\n3,400,\n560]
		each line could be one value|[\r\n  2,\r\n  0,5,\r\n  0,3\r\n]
		line 2*table row with an empty cell|1,10\n2,\n3,30\n
		line 3*table row with an empty cell|1,10\r\n2,20\r\n3,\r\n
		line 1*ambiguous|1,000,2,500
		line 1*ambiguous|[1,000,2,500]
		line 1*ambiguous|1,200, 3,400, 560
		line 1*ambiguous|0,5, 0,25
		line 1*ambiguous|0,5 0,25
		line 1*spacing|1.200,5, 3.400,5
		line 1*spacing|1,200.5, 560
		line 1*spacing|560, 1,200
		line 1*spacing|1,5e-1, 12
		line 1*spacing|1 200  560
		line 1*spacing|560  1 200
		line 1*ambiguous|[1 000 2 500]
		line 1: '1,200'*thousands|"1,200",0,56
		line 1*table|2019,50%\n2020,30%
		line 2*table|# id,p\r\n0,1e-3\r\n# comment\r\n1,2e-3\r\n
		line 1*ambiguous|0,001
		line 1*thousands|1,200\t3,400\t560
		line 1: '1,200'*thousands|1,200\n3,400\n560
		line 2: '1,200'*thousands|weight\n"1,200"\n560
		line 1*ambiguous|[1,2;3,4]
		line 1*points and commas|1.200;0,5
		line 1: '0,5'*table|0,5\n1,3\n2,2
		line 1: '1,50%'*table|1,50%\n2,30%\n3,20%
		line 1*table|0 0.5\n1 0.25\n
		line 1*table|0,0.5\n1,0.25\n
		line 1*table|1,2,\n3,4,\n5
		line 3*percent sign|1\r\n2\r\n25%
	END
	assert_cli_error "--weights: '1,000,2,500' is ambiguous" sample categorical --weights 1,000,2,500
}

@test "--p rejects a pair of integers that could be one probability" {
	for p in 0,001 0,1 0,5 1,0; do
		assert_cli_error '--p*ambiguous*use a decimal point' sample bernoulli_f64 --p $p -n 1000
	done
	assert_cli_error 'ambiguous' sample bernoulli_f32 --p-file - <<<0,1
	for p in '[0,1]' '0, 1' 0,1.0 '0 1'; do
		assert_equal "$(keyrand sample bernoulli_f64 --seed 1 --p "$p" | xargs)" '0 1'
	done
	assert_equal "$(draw_indices --weights 0,1 | sort -u)" 1
}

@test "malformed text is rejected with its line" {
	assert_lists_rejected <<-'END'
		line 2: 'NaN' is not a number|1\nNaN
		line 3: 'x' is not a number|0,5\n0,3\nx
		line 2: ' \[2J' is not a number|1\n\x1b[2J
		line 1*not a number in plain ASCII|\xe2\x88\x921
		line 5: 'a_b' is not a number|# one\r\n1\r# two\n2 # three\r\na_b
		line 1*out of the range|1e999
		line 1*is not a number|"1""2"
		line 1*brackets must enclose|[1, 2
		line 1*brackets must enclose|1, 2]
		line 1*brackets must enclose|[1, 2]\n[3, 4]
		contains no number|# nothing\n
		UTF-16|\xff\xfe1\x00
	END
	printf '1\n0.%02000d\n' 1 >list
	assert_cli_error 'line 2*too long' sample categorical --weights-file list
	truncate -s 2G large
	assert_cli_error 'exceeds the size limit' sample categorical --weights-file large
	assert_cli_error 'binary' sample categorical --weights-file /dev/zero
	assert_cli_error 'Is a directory' sample categorical --weights-file .
}

@test "a value that underflows is rounded to 0" {
	printf '7.7e-53\n1\n1e-400\n' >list
	for name in bernoulli_f32 bernoulli_f64; do
		assert_equal "$(keyrand sample $name --seed 1 --p-file list | xargs)" '0 1 0'
	done
}

@test "logits and probabilities are read from files of any length" {
	{ yes -- -inf || true; } | head -n 200000 >logits
	echo 3 >>logits
	assert_equal "$(draw_indices --logits-file logits --temperature 2 | sort -u)" 200000
	seq 300000 | awk '{ print $1 % 7 == 0 }' >probabilities
	keyrand sample bernoulli_f32 --seed 1 --p-file probabilities | cmp - probabilities
}

@test "a .npy array of any numeric dtype, byte order and version is a list" {
	run_python - <<-'END'
		import numpy as np
		for order, name in ("<", "little"), (">", "big"):
		    for code in "f2", "f4", "f8", "i1", "i2", "i4", "i8":
		        np.save(f"logits-{name}-{code}", np.array([1, -2, 0, 3], order + code))
		logits = np.array([1., -2, 0, 3])
		np.save("logits-row", logits.reshape(1, 4))
		np.save("logits-column", np.asfortranarray(logits.reshape(4, 1)))
		for major in 2, 3:
		    with open(f"logits-version-{major}.npy", "wb") as file:
		        np.lib.format.write_array(file, logits, (major, 0))
		np.save("unsigned", np.array([200, 0, 100], "u1"))
		np.save("subnormal", np.array([2**-23, 0, 2**-24], "f2"))
		np.save("infinite", np.array([-np.inf, -7], "f2"))
		np.save("bool", np.array([True, False, True]))
		np.save("tiny", np.array([1, 7.7e-53, 1]))
	END
	draw_indices --logits 1,-2,0,3 >expected
	for file in logits-*.npy; do
		draw_indices --logits-file "$file" | cmp - expected
	done
	for file in unsigned.npy subnormal.npy; do
		draw_indices --weights-file $file | cmp - <(draw_indices --weights 2,0,1)
	done
	assert_equal "$(draw_indices --logits-file infinite.npy | sort -u)" 1
	for file in bool.npy tiny.npy; do
		assert_equal "$(keyrand sample bernoulli_f32 --seed 1 --p-file $file | xargs)" '1 0 1'
	done
}

@test "the output of --format npy is a list on standard input" {
	keyrand sample f64 --seed 2 -n 100000 | draw_indices --weights-file - >expected
	keyrand sample f64 --seed 2 -n 100000 --format npy | draw_indices --weights-file - | cmp - expected
}

@test "a .npy file that is not one complete list is rejected" {
	run_python - <<-'END'
		import numpy as np
		np.save("valid", np.ones(4))
		np.save("matrix", np.ones((2, 2)))
		np.save("empty", np.ones(0))
		np.save("nan", np.array([1, np.nan], "f2"))
		np.save("complex", np.ones(2, "c8"))
		np.save("object", np.array([1, None]))
		np.save("structured", np.ones(2, [("a", "f8")]))
	END
	head -c 7 valid.npy >no-header.npy
	head -c 50 valid.npy >short-header.npy
	head -c -1 valid.npy >short.npy
	cat valid.npy valid.npy >twice.npy
	while IFS='|' read -r name pattern; do
		assert_cli_error "$name.npy: *$pattern" sample categorical --weights-file "$name.npy"
	done <<-'END'
		matrix|shape is not one-dimensional
		empty|contains no number
		nan|index 1 is NaN
		complex|dtype is not a float
		object|dtype is not a float
		structured|dtype is not a float
		no-header|header is truncated
		short-header|header is truncated
		short|has 3 of 4 values
		twice|160 bytes follow
	END
}
