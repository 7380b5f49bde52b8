// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A call of each export, for the interrupt context and stack depth tests. */
#include "support.h"

void init_call_state(struct call_state *state, u32 generator)
{
	memset(state, 0, sizeof(*state));
	state->key = get_test_key(generator);
	keyrand_rng_init(&state->rng, &state->key);
}

static int call_key_init(struct call_state *state)
{
	return keyrand_key_init(state->keys, state->key.generator, 42, 0);
}

static int call_key_read(struct call_state *state)
{
	return keyrand_key_read(&state->key, 5, state->bytes, CALL_BYTES);
}

static int call_key_child(struct call_state *state)
{
	return keyrand_key_child(&state->key, 7, state->keys);
}

static int call_key_split(struct call_state *state)
{
	return keyrand_key_split(&state->key, state->keys, CALL_KEYS);
}

static int call_key_next(struct call_state *state)
{
	return keyrand_key_next(&state->key, state->keys);
}

static int call_block(struct call_state *state)
{
	return keyrand_block(state->key.generator, state->key.key,
			     state->key.key, state->words);
}

static int call_mlx_bits(struct call_state *state)
{
	return keyrand_key_init(&state->key, KEYRAND_THREEFRY2X32, 42, 0) ?:
		       keyrand_mlx_bits(&state->key, state->bytes, CALL_BYTES);
}

static int call_mlx_split(struct call_state *state)
{
	return keyrand_key_init(&state->key, KEYRAND_THREEFRY2X32, 42, 0) ?:
		       keyrand_mlx_split(&state->key, state->keys, CALL_KEYS);
}

static int call_rng_init(struct call_state *state)
{
	return keyrand_rng_seed(&state->rng, 42) ?:
		       keyrand_rng_init_child(&state->rng, &state->key, 7);
}

static int call_rng_positioning(struct call_state *state)
{
	return keyrand_rng_seek(&state->rng, 3)			       ?:
		       keyrand_rng_skip(&state->rng, 1000)	       ?:
		       keyrand_rng_freeze(&state->rng, &state->cursor) ?:
		       keyrand_rng_restore(&state->rng, &state->cursor);
}

/* Enough draws for the refills to reach their full size. */
static int call_draws(struct call_state *state)
{
	for (int i = 0; i < 20; i++) {
		state->words[0] += keyrand_u32(&state->rng);
		state->words[1] += keyrand_u64(&state->rng);
		state->words[2] += keyrand_below(&state->rng, BIT_ULL(63) + 1);
	}
	return keyrand_rng_error(&state->rng);
}

static int call_bytes(struct call_state *state)
{
	return keyrand_bytes(&state->rng, state->bytes, 3) ?:
		       keyrand_bytes(&state->rng, state->bytes + 3,
				     CALL_BYTES - 3);
}

static int call_shuffle(struct call_state *state)
{
	return call_bytes(state) ?:
		       keyrand_shuffle(&state->rng, state->bytes, 50, 3);
}

const struct call calls[] = { { "key_init", call_key_init },
			      { "key_read", call_key_read },
			      { "key_child", call_key_child },
			      { "key_split", call_key_split },
			      { "key_next", call_key_next },
			      { "block", call_block },
			      { "mlx_bits", call_mlx_bits },
			      { "mlx_split", call_mlx_split },
			      { "rng_seed and rng_init_child", call_rng_init },
			      { "rng_seek, rng_skip, rng_freeze and rng_restore",
				call_rng_positioning },
			      { "u32, u64 and below", call_draws },
			      { "bytes", call_bytes },
			      { "shuffle", call_shuffle },
			      {} };
