// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The per-thread key sequences, across seeding, threads and fork(). */
#include <pthread.h>
#include <semaphore.h>

#include "reference.h"

#define THREAD_COUNT 8

static struct keyrand_key get_initial_state(uint64_t seed, uint64_t ordinal)
{
	return make_mlx_key(ordinal ? splitmix64(splitmix64(seed) ^ ordinal) :
				      seed);
}

/* A thread that executes one command for each send_command(). */
struct worker {
	pthread_t thread;
	sem_t command_ready, command_done;
	enum command {
		DRAW,
		SEED,
		SET_STATE,
		GET_STATE,
		STOP
	} command;
	struct keyrand_key key;
};

static void *run_worker(void *argument)
{
	struct worker *w = argument;

	while (!sem_wait(&w->command_ready) && w->command != STOP) {
		if (w->command == DRAW)
			w->key = draw_next_key();
		else if (w->command == SEED)
			keyrand_mlx_seed(w->key.key[0]);
		else if (w->command == SET_STATE)
			keyrand_mlx_set_state(&w->key);
		else
			keyrand_mlx_get_state(&w->key);
		sem_post(&w->command_done);
	}
	return NULL;
}

static struct worker workers[3];

static struct keyrand_key send_command(size_t worker_index,
				       enum command command, uint64_t seed)
{
	struct worker *w = &workers[worker_index];

	w->command = command;
	w->key = make_mlx_key(seed);
	assert_ok(sem_post(&w->command_ready));
	assert_ok(command == STOP ? pthread_join(w->thread, NULL) :
				    sem_wait(&w->command_done));
	return w->key;
}

static int start_workers(void **)
{
	for (struct worker *w = workers; w < workers + 3; w++)
		if (sem_init(&w->command_ready, 0, 0) ||
		    sem_init(&w->command_done, 0, 0) ||
		    pthread_create(&w->thread, NULL, run_worker, w))
			return -1;
	return 0;
}

static int stop_workers(void **)
{
	for (size_t worker_index = 0; worker_index < ARRAY_SIZE(workers);
	     worker_index++)
		send_command(worker_index, STOP, 0);
	return 0;
}

#define assert_worker_draws(worker_index, seed, ordinal, steps)           \
	assert_keys_equal(send_command(worker_index, DRAW, 0),            \
			  get_key_after(get_initial_state(seed, ordinal), \
					steps))

static void print_next_key(const void *)
{
	fprintf(stderr, "%llx", draw_next_key().key[0]);
}

static uint64_t draw_next_key_in_child(void)
{
	char text[256];

	assert_ok(run_in_child(print_next_key, NULL, text, sizeof(text)));
	return strtoull(text, NULL, 16);
}

/* This must run first, because a process cannot return to being unseeded. */
TEST(unseeded_process_reseeds_after_fork)
{
	uint64_t keys[6];

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		keys[i] = i % 3 < 2 ? draw_next_key_in_child() :
				      draw_next_key().key[0];
		for (size_t j = 0; j < i; j++)
			assert_int_not_equal(keys[i], keys[j]);
	}
}

TEST(seeded_process_continues_after_fork)
{
	keyrand_mlx_seed(9);
	draw_next_key();
	assert_int_equal(draw_next_key_in_child(),
			 get_key_after(make_mlx_key(9), 1).key[0]);
	assert_keys_equal(draw_next_key(), get_key_after(make_mlx_key(9), 1));
}

TEST(ordinals_follow_the_order_of_first_draws)
{
	keyrand_mlx_seed(42);
	assert_worker_draws(2, 42, 1, 0);
	assert_worker_draws(0, 42, 2, 0);
	assert_worker_draws(2, 42, 1, 1);
	assert_keys_equal(draw_next_key(), get_key_after(make_mlx_key(42), 0));
	assert_worker_draws(1, 42, 3, 0);
	assert_worker_draws(0, 42, 2, 1);
}

TEST(seeding_renumbers_the_other_threads)
{
	for (size_t round = 0; round < 3; round++) {
		/* Repeating a seed also restarts every sequence. */
		uint64_t seed = round ? UINT64_MAX : 1;

		keyrand_mlx_seed(seed);
		assert_worker_draws(round % 2, seed, 1, 0);
		assert_worker_draws(!(round % 2), seed, 2, 0);
		assert_keys_equal(draw_next_key(),
				  get_key_after(make_mlx_key(seed), 0));
	}
}

TEST(a_thread_that_seeded_itself_keeps_its_sequence)
{
	send_command(0, SEED, 5);
	assert_worker_draws(0, 5, 0, 0);
	assert_worker_draws(2, 5, 1, 0);
	send_command(1, SEED, 6);
	assert_worker_draws(0, 5, 0, 1);
	assert_worker_draws(2, 6, 1, 0);
	keyrand_mlx_seed(7);
	assert_worker_draws(1, 6, 0, 0);
	assert_worker_draws(0, 5, 0, 2);
	assert_worker_draws(2, 7, 1, 0);
}

TEST(state_can_be_restored_in_any_thread)
{
	struct keyrand_key saved;

	keyrand_mlx_seed(8);
	draw_next_key();
	assert_ok(keyrand_mlx_get_state(&saved));
	assert_keys_equal(saved, reference_split(make_mlx_key(8), 2, 0));
	assert_keys_equal(draw_next_key(), get_key_after(saved, 0));
	assert_ok(keyrand_mlx_set_state(&saved));
	assert_keys_equal(draw_next_key(), get_key_after(saved, 0));

	/*
	 * set_state assigns no ordinal and renumbers no thread. get_state
	 * assigns an ordinal.
	 */
	send_command(0, SET_STATE, saved.key[0]);
	assert_keys_equal(send_command(1, GET_STATE, 0),
			  get_initial_state(8, 1));
	assert_worker_draws(2, 8, 2, 0);
	assert_worker_draws(1, 8, 1, 0);
	keyrand_mlx_seed(1);
	assert_worker_draws(0, 8, 0, 1);
}

static void *draw_many_keys(void *first_keys)
{
	*(struct keyrand_key *)first_keys = draw_next_key();
	for (int i = 0; i < 200; i++)
		draw_next_key();
	return NULL;
}

static void run_concurrent_draws(struct keyrand_key first_keys[THREAD_COUNT],
				 size_t reseed_count)
{
	pthread_t threads[THREAD_COUNT];

	for (size_t i = 0; i < THREAD_COUNT; i++) {
		assert_ok(pthread_create(&threads[i], NULL, draw_many_keys,
					 &first_keys[i]));
		for (size_t seed = 0; seed < reseed_count; seed++)
			keyrand_mlx_seed(seed);
	}
	for (size_t i = 0; i < THREAD_COUNT; i++)
		assert_ok(pthread_join(threads[i], NULL));
}

static bool is_first_key(struct keyrand_key key, uint64_t seed, size_t ordinal)
{
	return key.key[0] ==
	       get_key_after(get_initial_state(seed, ordinal), 0).key[0];
}

TEST(racing_threads_get_each_ordinal_once)
{
	struct keyrand_key first_keys[THREAD_COUNT];

	for (uint64_t seed = 0; seed < 30; seed++) {
		keyrand_mlx_seed(seed);
		run_concurrent_draws(first_keys, 0);
		for (size_t ordinal = 1; ordinal <= THREAD_COUNT; ordinal++) {
			size_t match_count = 0;

			for (size_t i = 0; i < THREAD_COUNT; i++)
				match_count += is_first_key(first_keys[i], seed,
							    ordinal);
			assert_int_equal(match_count, 1);
		}
	}
}

TEST(consecutive_seeds_give_80_threads_distinct_sequences)
{
	struct keyrand_key first_keys[10 * THREAD_COUNT];

	for (size_t seed = 0; seed < 10; seed++) {
		keyrand_mlx_seed(seed);
		run_concurrent_draws(first_keys + seed * THREAD_COUNT, 0);
	}
	for (size_t i = 0; i < ARRAY_SIZE(first_keys); i++)
		for (size_t j = 0; j < i; j++)
			assert_int_not_equal(first_keys[i].key[0],
					     first_keys[j].key[0]);
}

/* The upgrade step of CHANGELOG.md, for the thread of ordinal n > 0. */
static int use_sequence_of_0_1_0(uint64_t seed, uint64_t n)
{
	uint64_t z = (seed ^ n) + 0x9E3779B97F4A7C15;
	struct keyrand_key state;

	z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
	z = (z ^ z >> 27) * 0x94D049BB133111EB;
	keyrand_mlx_key(&state, z ^ z >> 31);
	return keyrand_mlx_set_state(&state);
}

struct old_sequence {
	uint64_t seed, ordinal, keys[2];
};

static void *draw_old_sequence(void *argument)
{
	struct old_sequence *sequence = argument;

	if (!use_sequence_of_0_1_0(sequence->seed, sequence->ordinal))
		for (size_t i = 0; i < ARRAY_SIZE(sequence->keys); i++)
			sequence->keys[i] = draw_next_key().key[0];
	return NULL;
}

TEST(set_state_reproduces_the_sequence_of_0_1_0)
{
	/* From the known answers that 0.1.0 was tested against. */
	static const struct old_sequence expected[] = {
		{ 0, 1, { 0x9c909cf9fda926ac, 0x2b1a4faa40aeef31 } },
		{ 1, 3, { 0x26aa6d61299c0845, 0xb25399156b3d0448 } },
		{ UINT64_MAX,
		  0x238a,
		  { 0x130bb9e904410c56, 0x125c9da10c97ca6c } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(expected); i++) {
		struct old_sequence actual = { .seed = expected[i].seed,
					       .ordinal = expected[i].ordinal };
		pthread_t thread;

		keyrand_mlx_seed(actual.seed);
		assert_ok(pthread_create(&thread, NULL, draw_old_sequence,
					 &actual));
		assert_ok(pthread_join(thread, NULL));
		assert_memory_equal(&actual, &expected[i], sizeof(actual));
	}
}

TEST(draws_that_race_with_seeding_use_a_seed_that_was_set)
{
	struct keyrand_key first_keys[THREAD_COUNT];

	keyrand_mlx_seed(0);
	run_concurrent_draws(first_keys, 50);
	for (size_t i = 0; i < THREAD_COUNT; i++) {
		bool is_valid = false;

		for (size_t j = 0; j < 50 * THREAD_COUNT; j++)
			is_valid |=
				is_first_key(first_keys[i], j % 50, 1 + j / 50);
		assert_true(is_valid);
	}
}

#define with_workers(test) \
	cmocka_unit_test_setup_teardown(test, start_workers, stop_workers)

int main(void)
{
	const struct CMUnitTest mlx_sequence[] = {
		cmocka_unit_test(unseeded_process_reseeds_after_fork),
		cmocka_unit_test(seeded_process_continues_after_fork),
		with_workers(ordinals_follow_the_order_of_first_draws),
		with_workers(seeding_renumbers_the_other_threads),
		with_workers(a_thread_that_seeded_itself_keeps_its_sequence),
		with_workers(state_can_be_restored_in_any_thread),
		cmocka_unit_test(racing_threads_get_each_ordinal_once),
		cmocka_unit_test(
			draws_that_race_with_seeding_use_a_seed_that_was_set),
		cmocka_unit_test(
			consecutive_seeds_give_80_threads_distinct_sequences),
		cmocka_unit_test(set_state_reproduces_the_sequence_of_0_1_0),
	};

	return cmocka_run_group_tests(mlx_sequence, NULL, NULL);
}
