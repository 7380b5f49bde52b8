// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Uses an rng with std::shuffle and <random>. It deals a hand of cards and
 * prints a checkpoint, from which another run deals the next hand.
 *
 *	c++ -std=c++23 deal.cpp -o deal $(pkg-config --cflags --libs keyrand)
 *	./deal [CHECKPOINT]
 */
#include <algorithm>
#include <array>
#include <err.h>
#include <numeric>
#include <print>
#include <random>

#include <keyrand/urbg.hpp>

static void deal_hand(keyrand_rng &rng)
{
	keyrand::urbg engine(rng);
	std::binomial_distribution<int> extra_cards(8, 0.5);
	std::array<int, 52> deck;

	std::ranges::iota(deck, 0);
	std::ranges::shuffle(deck, engine);
	for (int i = 5 + extra_cards(engine); i-- > 0;)
		std::print("{}{}{}", "A23456789TJQK"[deck[i] % 13],
			   "cdhs"[deck[i] / 13], i ? ' ' : '\n');
}

int main(int argc, char **argv)
{
	char checkpoint[KEYRAND_TEXT_MAX];
	keyrand_cursor cursor;
	keyrand_rng rng;

	if (keyrand_rng_seed(&rng, 42) ||
	    (argc > 1 && (keyrand_cursor_parse(&cursor, argv[1]) ||
			  keyrand_rng_restore(&rng, &cursor))))
		errx(1, "%s", keyrand_error());

	deal_hand(rng);

	if (keyrand_rng_freeze(&rng, &cursor) ||
	    keyrand_cursor_format(&cursor, checkpoint, sizeof(checkpoint)))
		errx(1, "%s", keyrand_error());
	std::println("{}", checkpoint);
	return 0;
}
