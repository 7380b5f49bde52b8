#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Files that a script makes are what it makes today.

@test "coefficients.h is the output of its script" {
	userspace/tools/generate_coefficients.py |
		diff - userspace/include/keyrand/detail/coefficients.h
}

@test "the chart is made from the table in docs/performance.md" {
	tests/bench/chart.py <docs/performance.md | diff - docs/speed.svg
}
