/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * libkeyrand: reproducible random streams. Not for cryptography.
 *
 * A key selects a deterministic stream of 2^62 bytes, an rng is a position in
 * such a stream, and every value is a function of the bytes that it consumes
 * there. Values have the same bits on every CPU, compiler, C library and
 * release, given the default floating-point modes.
 *
 *	struct keyrand_rng rng;
 *	float noise[1000];
 *
 *	keyrand_rng_seed(&rng, 42);
 *	int64_t die = keyrand_range(&rng, 1, 6);
 *	keyrand_fill_normal_f32(&rng, noise, 1000, 0, 1);
 *
 * <keyrand/core.h> has the keys, the rng and the integer draws, and
 * <keyrand/mlx.h> has MLX's arrays. This header includes both.
 *
 * Errors. A function that returns int returns 0 or a negative errno, and
 * keyrand_error() then describes it. Invalid arguments (-EINVAL), or a read
 * past the end of the stream (-ENODATA), leave the output and the rng
 * untouched, except that rejection sampling can reach the end midway, which
 * poisons the rng. So does a failed read of a device, which may leave raw
 * stream bytes in the output. A draw that returns its value prints the message
 * and aborts instead; see keyrand_rng_keep_going().
 *
 * Threads. Every function is thread-safe, but an rng must be used by only one
 * thread at a time.
 */
#ifndef KEYRAND_H
#define KEYRAND_H

#include <keyrand/core.h>
#include <keyrand/mlx.h>

#ifdef __cplusplus
extern "C" {
#endif

/* This thread's last error, naming the function and the argument. */
const char *keyrand_error(void);

/*
 * Makes a failed draw poison the rng instead of aborting. The draw returns NaN,
 * -1 for an index, or the low end of its range, and keyrand_rng_error() returns
 * the error. The setting survives a restore, but not seed, init or attach.
 */
void keyrand_rng_keep_going(struct keyrand_rng *rng);

/*
 * Finds the stream and the position at which the len bytes of buf occur under
 * the generator and key words of key, by inverting the generator. key->stream
 * is ignored. buf must start at a block boundary and hold at least two blocks;
 * 64 bytes at a multiple of 32 suffice for every generator. Returns -ENOENT if
 * they do not occur.
 */
int keyrand_key_locate(const struct keyrand_key *key, const void *buf,
		       size_t len, struct keyrand_cursor *cursor);

/*
 * Distributions
 *
 * Each has a single draw and a fill. A fill of n equals n single draws, in
 * values and in final position. Comments give the bytes that one value
 * consumes. Every sample is finite: NaN, and parameters that could overflow,
 * are errors.
 */

/* 4 and 8 bytes: arrays of keyrand_u32() and keyrand_u64(). */
int keyrand_fill_u32(struct keyrand_rng *rng, uint32_t *out, size_t n);
int keyrand_fill_u64(struct keyrand_rng *rng, uint64_t *out, size_t n);

/* 4 and 8 bytes: uniform in [0, 1), with 24 and 53 random bits. */
KEYRAND_INLINE float keyrand_f32(struct keyrand_rng *rng)
{
	__u64 word;

	if (!keyrand_rng_take(rng, &word, 4, "keyrand_f32"))
		return __builtin_nanf("");
	return (float)(int32_t)(word >> 8) * 0x1p-24f;
}

KEYRAND_INLINE double keyrand_f64(struct keyrand_rng *rng)
{
	__u64 word;

	if (!keyrand_rng_take(rng, &word, 8, "keyrand_f64"))
		return __builtin_nan("");
	return (double)(int64_t)(word >> 11) * 0x1p-53;
}

int keyrand_fill_f32(struct keyrand_rng *rng, float *out, size_t n);
int keyrand_fill_f64(struct keyrand_rng *rng, double *out, size_t n);

/*
 * 8 bytes for each attempt: unbiased integers in [0, bound), and in [lo, hi].
 */
int keyrand_fill_below(struct keyrand_rng *rng, uint64_t *out, size_t n,
		       uint64_t bound);
int64_t keyrand_range(struct keyrand_rng *rng, int64_t lo, int64_t hi);
int keyrand_fill_range(struct keyrand_rng *rng, int64_t *out, size_t n,
		       int64_t lo, int64_t hi);

/*
 * 0 to count - 1 after keyrand_shuffle(). The fill writes n such permutations,
 * one after another.
 */
int keyrand_permutation(struct keyrand_rng *rng, int64_t *out, size_t count);
int keyrand_fill_permutation(struct keyrand_rng *rng, int64_t *out, size_t n,
			     size_t count);

/*
 * 4 and 8 bytes: uniform in [lo, hi), for any finite range. lo = hi gives lo.
 */
float keyrand_uniform_f32(struct keyrand_rng *rng, float lo, float hi);
double keyrand_uniform_f64(struct keyrand_rng *rng, double lo, double hi);
int keyrand_fill_uniform_f32(struct keyrand_rng *rng, float *out, size_t n,
			     float lo, float hi);
int keyrand_fill_uniform_f64(struct keyrand_rng *rng, double *out, size_t n,
			     double lo, double hi);

/*
 * Normal, with stddev >= 0. normal_f32 takes 4 bytes, inverts the CDF and is
 * bounded by 6.34 standard deviations. normal_f64 takes 16, uses Box-Muller and
 * is bounded by 8.58. boxmuller_f32 is that value rounded to float, then
 * scaled.
 */
float keyrand_normal_f32(struct keyrand_rng *rng, float mean, float stddev);
double keyrand_normal_f64(struct keyrand_rng *rng, double mean, double stddev);
float keyrand_boxmuller_f32(struct keyrand_rng *rng, float mean, float stddev);
int keyrand_fill_normal_f32(struct keyrand_rng *rng, float *out, size_t n,
			    float mean, float stddev);
int keyrand_fill_normal_f64(struct keyrand_rng *rng, double *out, size_t n,
			    double mean, double stddev);
int keyrand_fill_boxmuller_f32(struct keyrand_rng *rng, float *out, size_t n,
			       float mean, float stddev);

/* 4 and 8 bytes: exponential with mean 1 / rate, for a finite rate > 0. */
float keyrand_exponential_f32(struct keyrand_rng *rng, float rate);
double keyrand_exponential_f64(struct keyrand_rng *rng, double rate);
int keyrand_fill_exponential_f32(struct keyrand_rng *rng, float *out, size_t n,
				 float rate);
int keyrand_fill_exponential_f64(struct keyrand_rng *rng, double *out, size_t n,
				 double rate);

/* 4 and 8 bytes: standard Gumbel. */
float keyrand_gumbel_f32(struct keyrand_rng *rng);
double keyrand_gumbel_f64(struct keyrand_rng *rng);
int keyrand_fill_gumbel_f32(struct keyrand_rng *rng, float *out, size_t n);
int keyrand_fill_gumbel_f64(struct keyrand_rng *rng, double *out, size_t n);

/*
 * 4 and 8 bytes: true with probability p in [0, 1], to within 2^-33 and 2^-53.
 * The "each" fills take one p per element. out may be p itself, but must not
 * otherwise overlap it.
 */
bool keyrand_bernoulli_f32(struct keyrand_rng *rng, float p);
bool keyrand_bernoulli_f64(struct keyrand_rng *rng, double p);
int keyrand_fill_bernoulli_f32(struct keyrand_rng *rng, bool *out, size_t n,
			       float p);
int keyrand_fill_bernoulli_f64(struct keyrand_rng *rng, bool *out, size_t n,
			       double p);
int keyrand_fill_bernoulli_each_f32(struct keyrand_rng *rng, bool *out,
				    size_t n, const float *p);
int keyrand_fill_bernoulli_each_f64(struct keyrand_rng *rng, bool *out,
				    size_t n, const double *p);

/*
 * Categorical
 *
 * A row describes the outcomes 0 to count - 1, and borrows the caller's array:
 *
 *	token = keyrand_categorical(&rng, keyrand_logits_f32(logits, 50000, 0.8));
 *
 * Weights are finite and not negative, and need not sum to 1; the largest lies
 * between 2 DBL_MIN and DBL_MAX / 2 / count. Logits may be -infinity, and stand
 * for the weights exp(logit / temperature), with a finite temperature of at
 * least DBL_MIN. Temperature 0 selects the first largest logit, and a draw
 * still consumes its 8 bytes. A weight of 0 is never drawn, and some outcome
 * must be possible. Floats draw exactly as the same values do as doubles.
 */
struct keyrand_row {
	const void *values;
	size_t count;
	double temperature;
	bool is_f64;
	bool is_logits;
};

struct keyrand_row keyrand_weights_f32(const float *weights, size_t count);
struct keyrand_row keyrand_weights_f64(const double *weights, size_t count);
struct keyrand_row keyrand_logits_f32(const float *logits, size_t count,
				      double temperature);
struct keyrand_row keyrand_logits_f64(const double *logits, size_t count,
				      double temperature);

/* 8 bytes: one outcome, in time proportional to the row, with no allocation. */
int64_t keyrand_categorical(struct keyrand_rng *rng, struct keyrand_row row);

/* n outcomes of one row. May prepare a table, and so fail with -ENOMEM. */
int keyrand_fill_categorical(struct keyrand_rng *rng, int64_t *out, size_t n,
			     struct keyrand_row row);

/* One outcome from each of n contiguous rows, starting with first. */
int keyrand_fill_categorical_rows(struct keyrand_rng *rng, int64_t *out,
				  size_t n, struct keyrand_row first);

/*
 * A prepared table gives the same outcomes as its row, each in expected
 * constant time. It copies what it needs (at most 24 bytes an outcome, for at
 * most 2^30 outcomes), and threads may share it. Freeing NULL does nothing.
 */
struct keyrand_table;

int keyrand_table_new(struct keyrand_table **table, struct keyrand_row row);
void keyrand_table_free(struct keyrand_table *table);
int64_t keyrand_categorical_table(struct keyrand_rng *rng,
				  const struct keyrand_table *table);
int keyrand_fill_categorical_table(struct keyrand_rng *rng, int64_t *out,
				   size_t n, const struct keyrand_table *table);

/*
 * Log-probability, entropy and KL(p || q), in nats
 *
 * These use the C library's log and exp, so their last bits may vary. An
 * impossible outcome has log-probability -infinity, and KL is +infinity where
 * p has mass and q has none. A normal needs stddev > 0 here. A Bernoulli logit
 * is log(p / (1 - p)), below +infinity. Rows p and q have the same count.
 */
int keyrand_normal_log_prob(double *out, double x, double mean, double stddev);
int keyrand_normal_entropy(double *out, double stddev);
int keyrand_normal_kl(double *out, double p_mean, double p_stddev,
		      double q_mean, double q_stddev);
int keyrand_bernoulli_log_prob(double *out, bool x, double p);
int keyrand_bernoulli_entropy(double *out, double p);
int keyrand_bernoulli_kl(double *out, double p, double q);
int keyrand_bernoulli_logit_log_prob(double *out, bool x, double logit);
int keyrand_bernoulli_logit_entropy(double *out, double logit);
int keyrand_bernoulli_logit_kl(double *out, double p_logit, double q_logit);
int keyrand_categorical_log_prob(double *out, int64_t index,
				 struct keyrand_row row);
int keyrand_categorical_entropy(double *out, struct keyrand_row row);
int keyrand_categorical_kl(double *out, struct keyrand_row p,
			   struct keyrand_row q);

/* The p of a logit, for sampling: the same bits everywhere. NaN gives NaN. */
double keyrand_sigmoid(double logit);

/*
 * Text
 *
 * One line each, without a newline, and the same on every host and release:
 *
 *	key		GENERATOR:WORD[:WORD...]:STREAM
 *	checkpoint	keyrand1:GENERATOR:WORD[:WORD...]:STREAM:POSITION:CHECK
 *
 * Numbers have 16 hexadecimal digits, and CHECK has 8. Parsing accepts either
 * case, surrounding white space and a UTF-8 byte order mark. It rejects
 * truncated text, an altered checkpoint, and either kind where the other is
 * expected.
 */
#define KEYRAND_TEXT_MAX 160 /* the size of a buffer, NUL included */

int keyrand_key_format(const struct keyrand_key *key, char *text, size_t size);
int keyrand_key_parse(struct keyrand_key *key, const char *text);
int keyrand_cursor_format(const struct keyrand_cursor *cursor, char *text,
			  size_t size);
int keyrand_cursor_parse(struct keyrand_cursor *cursor, const char *text);

/* Ids count up from 1, and the name is NULL past the last one. */
const char *keyrand_generator_name(uint32_t generator);
int keyrand_generator_parse(uint32_t *generator, const char *name);

/*
 * The device
 *
 * Only these calls need the module. Each is one ioctl of keyrand(4), and gives
 * -ENOTTY for a descriptor that is not a keyrand device.
 */
#define KEYRAND_DEVICE "/dev/keyrand"

/* Returns a close-on-exec descriptor or -errno. NULL means KEYRAND_DEVICE. */
int keyrand_device_open(const char *path);
int keyrand_device_info(int fd, struct keyrand_info *info);
int keyrand_device_set_key(int fd, const struct keyrand_key *key);
int keyrand_device_get_cursor(int fd, struct keyrand_cursor *cursor);
int keyrand_device_set_cursor(int fd, const struct keyrand_cursor *cursor);
/* position receives the new position, and may be NULL. */
int keyrand_device_seek(int fd, int64_t offset, int whence, uint64_t *position);
int keyrand_device_split(int fd, uint64_t first, struct keyrand_key *children,
			 size_t n);
int keyrand_device_mlx_bits(int fd, void *buf, size_t len);
int keyrand_device_node_add(int fd, const char *name,
			    const struct keyrand_key *key, uint64_t length);
int keyrand_device_node_remove(int fd, const char *name);

/*
 * Starts an rng that borrows a keyrand descriptor. Draws use read(), with
 * no read-ahead, so processes that share the open file never draw a byte twice.
 * Freeze, restore, seek and skip act on the file. Seed and init detach.
 */
int keyrand_rng_attach(struct keyrand_rng *rng, int fd);

/*
 * Backends
 *
 * All give the same bits. The library starts on the fastest that the CPU has,
 * or on the one named by KEYRAND_BACKEND in the environment. If that name is
 * invalid, every call that takes or creates a key fails with -EINVAL.
 */

/* The backend in use, or NULL with an error. */
const char *keyrand_backend(void);
/* Those that this CPU can run, fastest first; NULL past the last one. */
const char *keyrand_backend_name(size_t index);
int keyrand_backend_select(const char *name);

/* The KEYRAND_VERSION of the library that is loaded. */
const char *keyrand_version(void);

#ifdef __cplusplus
}
#endif

#endif /* KEYRAND_H */
