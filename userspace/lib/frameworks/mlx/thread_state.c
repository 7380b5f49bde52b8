// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The key sequence of each thread, for MLX calls whose key is NULL.
 *
 * Each call of keyrand_mlx_seed() starts an epoch. At its first draw in an
 * epoch, a thread takes the next ordinal and derives its state from that and
 * the seed, unless the thread has set its state explicitly.
 */
#include <pthread.h>

#include "../../seed.h"
#include "../../validate.h"
#include <core/mlx_layout.h>
#include "thread_state.h"

static struct {
	pthread_mutex_t lock;
	/* 0 until there is a seed. It is also read without the lock. */
	u64 epoch __aligned(8);
	u64 seed;
	u64 next_ordinal;
	bool has_explicit_seed;
} process = { .lock = PTHREAD_MUTEX_INITIALIZER };

static thread_local struct {
	/* Word 0 of a threefry2x32 key. */
	u64 state;
	u64 epoch;
	bool has_explicit_state;
} thread;

static struct keyrand_key make_threefry_key(u64 key_word)
{
	return (struct keyrand_key){ .generator = KEYRAND_THREEFRY2X32,
				     .key = { key_word } };
}

/* SplitMix64's output function. */
static u64 mix_bits(u64 x)
{
	x += 0x9E3779B97F4A7C15;
	x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
	x = (x ^ x >> 27) * 0x94D049BB133111EB;
	return x ^ x >> 31;
}

static void lock_process(void)
{
	pthread_mutex_lock(&process.lock);
}

static void unlock_process(void)
{
	pthread_mutex_unlock(&process.lock);
}

static void start_epoch(u64 seed, u64 next_ordinal)
{
	process.seed = seed;
	process.next_ordinal = next_ordinal;
	WRITE_ONCE(process.epoch, process.epoch + 1);
}

/*
 * A child process must not repeat its parent's random seed. It has one thread.
 */
static void unlock_in_child(void)
{
	if (!process.has_explicit_seed) {
		process.epoch = 0;
		thread.epoch = 0;
	}
	unlock_process();
}

[[gnu::constructor(101)]] static void register_fork_handlers(void)
{
	pthread_atfork(lock_process, unlock_process, unlock_in_child);
}

/* Brings thread.state up to date with the current epoch. */
static int update_thread_state(const char *function_name)
{
	u64 seed = 0, ordinal;
	int err = kr_check_generator(KEYRAND_THREEFRY2X32, function_name);

	if (err || thread.has_explicit_state ||
	    (thread.epoch && thread.epoch == READ_ONCE(process.epoch)))
		return err;

	lock_process();
	if (!process.epoch) {
		err = kr_get_random_seed(&seed, function_name);
		if (!err)
			start_epoch(seed, 0);
	}
	if (!err) {
		ordinal = process.next_ordinal++;
		/*
		 * Unmixed, (seed, ordinal) = (0, 3) and (1, 2) would collide.
		 */
		thread.state =
			ordinal ? mix_bits(mix_bits(process.seed) ^ ordinal) :
				  process.seed;
		thread.epoch = process.epoch;
	}
	unlock_process();
	return err;
}

static int take_next_key(u64 *key_word, const char *function_name)
{
	struct keyrand_key children[2];
	int err = update_thread_state(function_name);

	if (err)
		return err;
	kr_mlx_derive_children(thread.state, children, 2);
	thread.state = children[0].key[0];
	*key_word = children[1].key[0];
	return 0;
}

static int check_mlx_key(const struct keyrand_key *key,
			 const char *function_name)
{
	if (kr_check_key(key, function_name))
		return -EINVAL;
	if (key->generator != KEYRAND_THREEFRY2X32)
		return kr_report_invalid(
			function_name,
			"the key's generator must be threefry2x32, got %s",
			kr_generators[key->generator].name);
	return 0;
}

/*
 * Checks the size of an array of n elements that consume width bytes each, and
 * gets the key's word. This must be a call's last check, since it can advance
 * the sequence.
 */
int kr_mlx_resolve_key(u64 *key_word, const struct keyrand_key *key, u64 n,
		       size_t width, const char *function_name)
{
	if (!kr_mlx_size_is_valid(n, width))
		return kr_report_invalid(
			function_name,
			"n is too large: an MLX array must have under 2^32 words, got n = %llu",
			n);
	if (!key)
		return take_next_key(key_word, function_name);
	if (check_mlx_key(key, function_name))
		return -EINVAL;
	*key_word = key->key[0];
	return 0;
}

void keyrand_mlx_seed(uint64_t seed)
{
	lock_process();
	process.has_explicit_seed = true;
	start_epoch(seed, 1);
	unlock_process();
	thread.state = seed;
	thread.has_explicit_state = true;
}

int keyrand_mlx_next_key(struct keyrand_key *key)
{
	u64 key_word;
	int err;

	if (kr_check_pointer(key, __func__))
		return -EINVAL;
	err = take_next_key(&key_word, __func__);
	if (err)
		return err;
	*key = make_threefry_key(key_word);
	return 0;
}

int keyrand_mlx_get_state(struct keyrand_key *state)
{
	int err;

	if (kr_check_pointer(state, __func__))
		return -EINVAL;
	err = update_thread_state(__func__);
	if (err)
		return err;
	*state = make_threefry_key(thread.state);
	return 0;
}

int keyrand_mlx_set_state(const struct keyrand_key *state)
{
	if (kr_check_pointer(state, __func__) || check_mlx_key(state, __func__))
		return -EINVAL;
	thread.state = state->key[0];
	thread.has_explicit_state = true;
	return 0;
}
