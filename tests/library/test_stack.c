// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Every public function stays within the stack limit that keyrand(3) states, on
 * every backend. shared.bats checks that this file and transforms.def together
 * call every function.
 */
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <ucontext.h>

#include "mock.h"

#define STACK_LIMIT (9 << 10)
#define THREAD_STACK_BYTES (16 << 10)
/* Larger than any frame, so that an overflow always faults. */
#define GUARD_BYTES (1 << 20)
#define COUNT_MAX 20001

/* Counts that generate into the rng's cache, a stack buffer and the output. */
static const size_t counts[] = { 1, 33, 401, 1001, COUNT_MAX };
static float logits[COUNT_MAX];
static struct keyrand_key out[COUNT_MAX];
static struct keyrand_rng *rng;

/* The calls of one test, and the signal that must terminate them, if any. */
struct scenario {
	void (*run)(void);
	int signal;
};

static const struct transform *transform;

static void run_transform(void)
{
	for (uint32_t id = 1; id <= get_generator_count(); id++) {
		struct keyrand_key key = random_key(id);

		for (size_t i = 0; i < 2 * ARRAY_SIZE(counts); i++) {
			assert_ok(keyrand_rng_init(rng, &key));
			assert_ok(keyrand_rng_seek(rng, i % 2 * 3));
			assert_ok(transform_fill(transform, rng, out, 0,
						 counts[i / 2]));
		}
		transform_draw(transform, rng, out, 0, 500);
	}
}

/* The device fails midway, so the message is formatted in the deepest frame. */
static void run_attached_transform(void)
{
	const int fd = mock_open((struct mock){ .error = EIO });

	for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
		mock.fail_position = 0;
		assert_ok(keyrand_rng_attach(rng, fd));
		assert_ok(transform_fill(transform, rng, out, 0, counts[i]));
		transform_draw(transform, rng, out, 0, 1);
		mock.fail_position = mock.cursor.position + 1;
		assert_int_equal(transform_fill(transform, rng, out, 0,
						counts[i]),
				 -EIO);
	}
}

static void run_key_calls(void)
{
	struct keyrand_key key, child;
	uint64_t words[4] = {};

	assert_ok(keyrand_key_random(&key));
	for (uint32_t id = 1; id <= get_generator_count(); id++) {
		assert_ok(keyrand_key_init(&key, id, 1, 0));
		assert_ok(keyrand_key_read(&key, 3, out, COUNT_MAX));
		assert_ok(keyrand_key_locate(&key, (char *)out + 29,
					     COUNT_MAX - 29,
					     &(struct keyrand_cursor){}));
		assert_ok(keyrand_key_child(&key, 1, &child));
		assert_ok(keyrand_key_split(&key, out, COUNT_MAX));
		assert_ok(keyrand_key_next(&key, &child));
		assert_ok(keyrand_block(id, words, words, out));
	}
}

static void run_rng_calls(void)
{
	struct keyrand_cursor cursor;
	__u64 word;

	assert_ok(keyrand_rng_seed(rng, 1));
	for (uint32_t id = 1; id <= get_generator_count(); id++) {
		cursor.key = random_key(id);
		assert_ok(keyrand_rng_init_child(rng, &cursor.key, 1));
		assert_ok(keyrand_rng_skip(rng, 3));
		assert_ok(keyrand_rng_freeze(rng, &cursor));
		assert_ok(keyrand_rng_restore(rng, &cursor));
		assert_true(keyrand_rng_refill(rng, 8, __func__));
		assert_true(keyrand_rng_take(rng, &word, 8, __func__));
		assert_ok(keyrand_bytes(rng, out, COUNT_MAX));
		assert_ok(keyrand_shuffle(rng, out, COUNT_MAX, 3));
		assert_ok(keyrand_permutation(rng, (int64_t *)out, COUNT_MAX));
		assert_ok(keyrand_rng_error(rng));
	}
}

static void run_row_calls(void)
{
	static const double values[] = { 1, 2, 3 };
	const struct keyrand_row rows[] = {
		keyrand_weights_f32((const float[]){ 1, 2 }, 2),
		keyrand_weights_f64(values, 3),
		keyrand_logits_f32(logits, COUNT_MAX, 1),
		keyrand_logits_f64(values, 3, 0),
	};
	struct keyrand_table *table;
	double x;

	assert_ok(keyrand_rng_seed(rng, 1));
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		assert_ok(keyrand_fill_categorical(rng, (int64_t *)out, 2,
						   rows[i]));
		assert_ok(keyrand_table_new(&table, rows[i]));
		keyrand_table_free(table);
		assert_ok(keyrand_categorical_log_prob(&x, 1, rows[i]));
		assert_ok(keyrand_categorical_entropy(&x, rows[i]));
		assert_ok(keyrand_categorical_kl(&x, rows[i], rows[i]));
	}
}

static void run_information_calls(void)
{
	double x = keyrand_sigmoid(1);

	assert_ok(keyrand_normal_log_prob(&x, x, 0, 2));
	assert_ok(keyrand_normal_entropy(&x, 2));
	assert_ok(keyrand_normal_kl(&x, 0, 1, 2, 3));
	assert_ok(keyrand_bernoulli_log_prob(&x, true, 0.3));
	assert_ok(keyrand_bernoulli_entropy(&x, 0.3));
	assert_ok(keyrand_bernoulli_kl(&x, 0.3, 0.4));
	assert_ok(keyrand_bernoulli_logit_log_prob(&x, true, 2));
	assert_ok(keyrand_bernoulli_logit_entropy(&x, 2));
	assert_ok(keyrand_bernoulli_logit_kl(&x, 2, 3));
}

static void run_text_calls(void)
{
	struct keyrand_cursor cursor = { random_key(KEYRAND_THREEFRY4X64), 3 };
	char text[KEYRAND_TEXT_MAX];
	uint32_t id;

	assert_ok(keyrand_key_format(&cursor.key, text, sizeof(text)));
	assert_ok(keyrand_key_parse(&cursor.key, text));
	assert_ok(keyrand_cursor_format(&cursor, text, sizeof(text)));
	assert_ok(keyrand_cursor_parse(&cursor, text));
	assert_ok(keyrand_generator_parse(&id, keyrand_generator_name(1)));
	assert_ok(keyrand_backend_select(keyrand_backend()));
	assert_string_equal(keyrand_version(), KEYRAND_VERSION);
}

/* The mock implements the cursor's ioctls, and fails the others. */
static void run_device_calls(void)
{
	const int fd = mock_open((struct mock){});
	struct keyrand_cursor cursor;
	struct keyrand_info info;

	assert_int_equal(keyrand_device_open(""), -ENOENT);
	assert_ok(keyrand_device_info(fd, &info));
	assert_ok(keyrand_device_get_cursor(fd, &cursor));
	assert_ok(keyrand_device_set_cursor(fd, &cursor));
	assert_ok(keyrand_device_seek(fd, 1, SEEK_SET, NULL));
	assert_int_equal(keyrand_device_set_key(fd, &cursor.key), -ENOTTY);
	assert_int_equal(keyrand_device_split(fd, 0, out, 1), -ENOTTY);
	assert_int_equal(keyrand_device_mlx_bits(fd, out, 1), -ENOTTY);
	assert_int_equal(keyrand_device_node_add(fd, "a", &cursor.key, 1),
			 -ENOTTY);
	assert_int_equal(keyrand_device_node_remove(fd, "a"), -ENOTTY);
}

static void run_mlx_arrays(void)
{
	struct keyrand_key key;

	assert_ok(keyrand_mlx_next_key(&key));
	keyrand_mlx_seed(1);
	assert_ok(keyrand_mlx_key(&key, 2));
	assert_ok(keyrand_mlx_set_state(&key));
	assert_ok(keyrand_mlx_get_state(&key));
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
		const size_t n = counts[i];
		enum keyrand_mlx_type type = KEYRAND_MLX_F32;

		assert_ok(keyrand_mlx_bits(NULL, out, n));
		assert_ok(keyrand_mlx_bits_array(NULL, out, n, 2));
		assert_ok(keyrand_mlx_split(NULL, out, n));
		assert_ok(keyrand_mlx_bernoulli(NULL, (bool *)out, n, 0.3));
		for (; type <= KEYRAND_MLX_BF16; type++) {
			assert_ok(
				keyrand_mlx_uniform(NULL, out, n, type, 0, 1));
			assert_ok(keyrand_mlx_normal(NULL, out, n, type, 0, 1));
			assert_ok(keyrand_mlx_gumbel(NULL, out, n, type));
		}
		for (; type <= KEYRAND_MLX_U64; type++)
			assert_ok(
				keyrand_mlx_randint(NULL, out, n, type, 0, 9));
	}
}

static void run_mlx_categorical(void)
{
	static const size_t shapes[][4] = {
		{ 1, COUNT_MAX, 1, 1 }, { 1000, 5, 1, 1 }, { 1, 5000, 1, 3 },
		{ 1, 5, 1000, 1 },	{ 9, 9, 9, 9 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++)
		assert_ok(keyrand_mlx_categorical(NULL, (uint32_t *)out, logits,
						  shapes[i][0], shapes[i][1],
						  shapes[i][2], shapes[i][3]));
}

/* The C library needs the most stack to format the extreme doubles. */
static void run_invalid_calls(void)
{
	static const double weights[] = { 1, -DBL_TRUE_MIN };

	assert_ok(keyrand_rng_seed(rng, 1));
	assert_invalid(keyrand_fill_uniform_f64, "lo", rng, (double *)out, 1,
		       DBL_MAX, -DBL_TRUE_MIN);
	assert_invalid(keyrand_fill_categorical_rows, "weights", rng,
		       (int64_t *)out, 2, keyrand_weights_f64(weights, 1));
	assert_invalid(keyrand_mlx_uniform, "out", NULL, NULL, 1,
		       KEYRAND_MLX_F32, 0, 1);
	assert_invalid(keyrand_mlx_categorical, "logits", NULL, (uint32_t *)out,
		       (const float[]){ NAN }, 1, 1, 1, 1);
	assert_invalid(keyrand_backend_select, "name", "none");
	keyrand_rng_keep_going(rng);
	assert_true(isnan(keyrand_normal_f64(rng, DBL_MAX, DBL_MAX)));
	assert_non_null(strstr(keyrand_error(), "overflow"));
}

static void run_aborting_draw(void)
{
	assert_ok(keyrand_rng_seed(rng, 1));
	keyrand_normal_f64(rng, 0, -DBL_MAX);
}

static size_t count_used_bytes(const uint8_t *stack)
{
	size_t unused = 0;

	while (stack[unused] == CANARY_BYTE)
		unused++;
	return STACK_LIMIT - unused;
}

static uint8_t *map_guarded_stack(void)
{
	uint8_t *guard = mmap(NULL, GUARD_BYTES + STACK_LIMIT, PROT_NONE,
			      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	assert_true(guard != MAP_FAILED);
	assert_ok(mprotect(guard + GUARD_BYTES, STACK_LIMIT,
			   PROT_READ | PROT_WRITE));
	return memset(guard + GUARD_BYTES, CANARY_BYTE, STACK_LIMIT);
}

/* Prints the high-water mark of the stack, in bytes. */
static void run_in_coroutine(const void *argument)
{
	static struct keyrand_rng static_rng;
	const struct scenario *scenario = argument;
	ucontext_t caller, coroutine;

	rng = &static_rng;
	assert_ok(getcontext(&coroutine));
	coroutine.uc_stack = (stack_t){ .ss_sp = map_guarded_stack(),
					.ss_size = STACK_LIMIT };
	coroutine.uc_link = &caller;
	makecontext(&coroutine, scenario->run, 0);
	assert_ok(swapcontext(&caller, &coroutine));
	fprintf(stderr, "%zu", count_used_bytes(coroutine.uc_stack.ss_sp));
}

static void *run_with_local_rng(void *argument)
{
	const struct scenario *scenario = argument;
	struct keyrand_rng local_rng;

	rng = &local_rng;
	scenario->run();
	rng = NULL;
	return NULL;
}

/* The thread's descriptor, its TLS and the caller's rng share this stack. */
static void run_in_thread(const void *scenario)
{
	const size_t size = MAX(THREAD_STACK_BYTES, PTHREAD_STACK_MIN);
	pthread_attr_t attributes;
	pthread_t thread;

	assert_ok(pthread_attr_init(&attributes));
	assert_ok(pthread_attr_setstacksize(&attributes, size));
	assert_ok(pthread_attr_setguardsize(&attributes, GUARD_BYTES));
	assert_ok(pthread_create(&thread, &attributes, run_with_local_rng,
				 (void *)scenario));
	assert_ok(pthread_join(thread, NULL));
}

static unsigned long max_stack_bytes;

static void assert_scenario_passes(void (*runner)(const void *),
				   const struct scenario *scenario)
{
	char text[512];
	int status = run_in_child(runner, scenario, text, sizeof(text));

	assert_that(scenario->signal ? WTERMSIG(status) == scenario->signal :
				       !status,
		    "wait status %#x in a %s: %s", status,
		    runner == run_in_thread ? "thread" : "coroutine", text);
	max_stack_bytes = MAX(max_stack_bytes, strtoul(text, NULL, 10));
}

static void assert_within_stack_limit(const struct scenario *scenario)
{
#if defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
	printf("# the limit applies to optimised builds without sanitizers\n");
	skip();
#endif
	for (size_t b = 0; select_backend(b); b++) {
		assert_scenario_passes(run_in_coroutine, scenario);
		assert_scenario_passes(run_in_thread, scenario);
	}
}

static void test_scenario(void **state)
{
	assert_within_stack_limit(*state);
}

static void test_transform(void **state)
{
	transform = *state;
	assert_within_stack_limit(&(struct scenario){ .run = run_transform });
	assert_within_stack_limit(
		&(struct scenario){ .run = run_attached_transform });
}

#define SCENARIO(function, ...)                        \
	{                                              \
		.name = #function " on a small stack", \
		.test_func = test_scenario,            \
		.initial_state = &(struct scenario)    \
		{                                      \
			.run = (function), __VA_ARGS__ \
		}                                      \
	}

int main(void)
{
	const struct CMUnitTest stack[] = {
		SCENARIO(run_key_calls),
		SCENARIO(run_rng_calls),
		SCENARIO(run_row_calls),
		SCENARIO(run_information_calls),
		SCENARIO(run_text_calls),
		SCENARIO(run_device_calls),
		SCENARIO(run_mlx_arrays),
		SCENARIO(run_mlx_categorical),
		SCENARIO(run_invalid_calls),
		SCENARIO(run_aborting_draw, .signal = SIGABRT),
	};
	int failures = cmocka_run_group_tests(stack, NULL, NULL) +
		       run_for_transforms("small stack", test_transform);

	printf("# maximum stack usage: %lu bytes\n", max_stack_bytes);
	return failures;
}
