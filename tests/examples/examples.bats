#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Compares each example with a reference that gets its draws from the command.
# shellcheck disable=SC2154 # run sets stderr

load common

setup_file() {
	build_examples replay.c threads.c tokens.c mlx_linear.c deal.cpp gamma.c
}

# Prints replay's expected output: it fails on a century that is not a leap year.
print_expected_replay() {
	local i year

	for ((i = 0; i < 100; i++)); do
		year=$(keyrand sample range --lo 2000 --hi 2399 --seed "$1" --path $i -n 1)
		case $year in
		2[123]00) echo "case $i failed: year $year" && return ;;
		esac
	done
	echo "100 cases passed"
}

@test "replay: the seed determines the cases, and some seeds expose the bug" {
	local seed statuses=

	for seed in 1 2 3 4 18446744073709551615; do
		run --separate-stderr replay $seed
		assert_equal "$stderr" "seed $seed"
		assert_equal "$output" "$(print_expected_replay $seed)"
		statuses+=$status
	done
	[[ $statuses = *0* && $statuses = *1* ]]
}

@test "replay: the logged seed reproduces a failure" {
	for _ in {1..100}; do
		replay >failure 2>log || break
	done
	run -1 --separate-stderr replay "$(sed 's/^seed //' log)"
	assert_equal "$output" "$(<failure)"
}

@test "replay: an invalid seed is rejected" {
	for seed in '' -1 12x 18446744073709551616; do
		run -2 replay "$seed"
		[[ $output = *"SEED must be"* ]]
	done
}

@test "threads: the result matches the reference on 1, 2, 7 and 24 threads" {
	local item expected

	expected=$(for item in {0..23}; do
		keyrand sample f64 --seed 42 --path "$item" -n 20000
	done | awk '
		{ sum += 4 * sqrt(1 - $1 * $1) }
		NR % 20000 == 0 { total += sum; sum = 0 }
		END { printf "pi = %.17g from %d samples", total / NR, NR }')
	[[ $expected = "pi = 3.14"* ]]
	for n in 1 2 7 24; do
		assert_equal "$(threads $n 2 state$n)" "$expected"
		cmp state1 state$n
	done
}

@test "threads: a killed run resumes with another thread count" {
	local pid rounds

	threads 3 1000000 state 3>&- &
	pid=$!
	while [ ! -e state ] && kill -0 $pid; do sleep 0.01; done
	kill -KILL $pid
	wait $pid || true
	rounds=$(($(threads 1 1 state | cut -d ' ' -f 5) / 240000 + 2))
	assert_equal "$(threads 5 $rounds state)" "$(threads 2 $rounds uninterrupted)"
}

@test "threads: a state file may have CRLF, and a truncated one is rejected and kept" {
	threads 2 1 state
	sed 's/$/\r/' state >crlf
	assert_equal "$(threads 2 2 crlf)" "$(threads 2 2 uninterrupted)"
	for byte_count in 3 200; do
		head -c -$byte_count state | tee before >truncated
		run -1 threads 2 2 truncated
		cmp before truncated
	done
}

@test "threads: saving replaces no other file" {
	echo unrelated >state.new
	threads 2 1 state
	assert_equal "$(<state.new)" unrelated
	assert_equal "$(echo state*)" 'state state.new'
}

@test "tokens: a request id that overflows 64 bits is rejected" {
	run -2 tokens 1 99999999999999999999
	[[ $output = *REQUEST* ]]
}

@test "tokens: sentences and log-probabilities match the reference" {
	local request

	for request in {0..19}; do
		keyrand sample f64 --seed 42 --path "$request" -n 100 |
			/usr/bin/python3 -S "$BATS_TEST_DIRNAME/tokens_reference.py" 0.8
	done >expected
	assert_equal "$(tokens 0.8 {0..19})" "$(<expected)"
	assert_equal "$(tokens 0.8 {19..0})" "$(tac expected)"
	[ "$(sort -u expected | wc -l)" -gt 5 ]
}

@test "tokens: temperature 0 selects the most probable words" {
	assert_equal "$(tokens 0 1)" 'the cat sleeps . (0.000)'
}

@test "tokens: a negative or empty temperature is an error that names it" {
	run -1 tokens -1 1
	[[ $output = *temperature* ]]
	run -2 tokens '' 1
	[[ $output = *TEMPERATURE* ]]
}

@test "mlx_linear: the parameters match MLX's" {
	assert_equal "$(mlx_linear)" "$(grep -v '^#' "$BATS_TEST_DIRNAME/mlx_linear.txt")"
}

@test "deal: a hand has distinct cards, and its checkpoint resumes at the next hand" {
	local cards first second

	mapfile -t first < <(deal)
	mapfile -t second < <(deal "${first[1]}")
	cards=$(tr ' ' '\n' <<<"${first[0]}" | sort -u | grep -c '^[A2-9TJQK][cdhs]$')
	assert_equal "$cards" "$(wc -w <<<"${first[0]}")"
	[ "$cards" -ge 5 ]
	[ "${first[0]}" != "${second[0]}" ]
	assert_equal "$(deal "${first[1]}")" "$(printf '%s\n' "${second[@]}")"
	run -1 deal "${first[1]%?}"
}

@test "gamma: the means are near 5, and the restored rng repeats the second" {
	local means

	gamma >out
	# Five standard errors: the variance is 10.
	awk '$2 < 4.95 || $2 > 5.05 { exit 1 }' out
	mapfile -t means < <(cut -d ' ' -f 2 out)
	[ "${means[0]}" != "${means[1]}" ]
	assert_equal "${means[1]}" "${means[2]}"
}
