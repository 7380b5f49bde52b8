/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Adapts an rng to C++'s <random> and std::shuffle. See keyrand_adapters(3).
 *
 *	std::shuffle(deck.begin(), deck.end(), keyrand::urbg(rng));
 */
#ifndef KEYRAND_URBG_HPP
#define KEYRAND_URBG_HPP

#include <cstdio>
#include <cstdlib>
#include <limits>
#include <system_error>

#include <keyrand.h>

namespace keyrand {

/*
 * A UniformRandomBitGenerator with no state of its own. The rng must outlive
 * it, and its copies all draw from that one rng.
 */
template <class Word, auto draw> class basic_urbg {
public:
	using result_type = Word;

	explicit basic_urbg(keyrand_rng &source) noexcept : rng(&source)
	{
	}

	static constexpr Word min() noexcept
	{
		return 0;
	}

	static constexpr Word max() noexcept
	{
		return std::numeric_limits<Word>::max();
	}

	Word operator()() const
	{
		Word word = draw(rng);

		/*
		 * After keyrand_rng_keep_going(), a failed draw gives 0. A
		 * sampler that rejects that word would retry forever.
		 */
		if (word == 0 && keyrand_rng_error(rng))
			report_failure();
		return word;
	}

private:
	[[noreturn]] void report_failure() const
	{
#ifdef __cpp_exceptions
		throw std::system_error(-keyrand_rng_error(rng),
					std::generic_category(),
					keyrand_error());
#else
		/* fprintf() to stderr takes up to 10 KiB of stack. */
		std::fputs(keyrand_error(), stderr);
		std::fputc('\n', stderr);
		std::abort();
#endif
	}

	keyrand_rng *rng;
};

using urbg = basic_urbg<uint64_t, keyrand_u64>;
using urbg32 = basic_urbg<uint32_t, keyrand_u32>;

} /* namespace keyrand */

#endif /* KEYRAND_URBG_HPP */
