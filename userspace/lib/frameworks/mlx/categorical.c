// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * MLX's categorical: the index of the first largest score along the count axis.
 * The scores are the logits plus Gumbel noise of shape
 * [outer][count][inner][samples]. The noise is generated in chunks, and never
 * stored whole.
 */
#include <stdckdint.h>

#include "../../distributions/categorical_row.h"
#include "../../fill.h"
#include <core/mlx_layout.h>
#include "thread_state.h"

/* The number of elements in a chunk: whole batches, and so whole vectors. */
#define CHUNK_COUNT (KR_STACK_CHUNK_BYTES / 8)
/* Above this count, skipping the logarithms of low scores is faster. */
#define PRUNING_THRESHOLD 1792

/* The scores, as [outer][count][width] with width = inner * samples. */
struct scores {
	u64 key;
	const float *logits;
	size_t total, count, width, samples;
};

/* Turns words into noise, in place. */
static void compute_noise(float *words, size_t n)
{
	const struct kr_chunk chunk = { .out = words,
					.words = (u8 *)words,
					.n = n };

	kr_get_transforms()->mlx_gumbel_f32(&chunk, KR_NO_PARAMS);
}

/* A scan of consecutive rows of count scores, for a width of 1. */
struct row_scan {
	const float *logits;
	u32 *out;
	/* The next index in the current row, and its maximum so far. */
	size_t position, argmax;
	float max;
	/* The maximum of the first row that ended, and NaN until then. */
	float first_max;
};

/* As mlx_find_max_score(), from noise instead of words. */
static size_t find_higher_score(float *max, const float *noise,
				const float *logits, size_t n)
{
	float scores[CHUNK_COUNT] __aligned(KR_CACHE_LINE_BYTES);
	float chunk_max = kr_get_transforms()->mlx_compute_scores(scores, noise,
								  logits, n);
	size_t index = 0;

	if (chunk_max <= *max)
		return n;
	*max = chunk_max;
	while (scores[index] != chunk_max)
		index++;
	return index;
}

/*
 * The chunk has n elements: words if count > PRUNING_THRESHOLD, and otherwise
 * noise.
 */
static void scan_rows(struct row_scan *scan, size_t count, const float *chunk,
		      size_t n)
{
	while (n) {
		size_t len = kr_min(n, count - scan->position);
		size_t index = count > PRUNING_THRESHOLD ?
				       kr_get_transforms()->mlx_find_max_score(
					       &scan->max, (const u8 *)chunk,
					       scan->logits, len) :
				       find_higher_score(&scan->max, chunk,
							 scan->logits, len);

		if (index < len)
			scan->argmax = scan->position + index;
		scan->position += len;
		scan->logits += len;
		chunk += len;
		n -= len;
		if (scan->position < count)
			break;

		*scan->out++ = scan->argmax;
		if (isnan(scan->first_max))
			scan->first_max = scan->max;
		scan->position = 0;
		scan->max = -INFINITY;
	}
}

static struct row_scan start_scan(const struct scores *scores, u32 *out,
				  size_t first)
{
	return (struct row_scan){
		.logits = scores->logits + first,
		.out = out + first / scores->count,
		.position = first % scores->count,
		.max = -INFINITY,
		.first_max = NAN,
	};
}

/* A block gives a word to each half of the array, so both advance together. */
static noinline void find_row_maxima(const struct scores *scores, u32 *out)
{
	float chunk[2 * CHUNK_COUNT + KR_WORD_PADDING_BYTES / 4] __aligned(
		KR_CACHE_LINE_BYTES);
	const size_t half = scores->total - scores->total / 2;
	struct row_scan low = start_scan(scores, out, 0);
	struct row_scan high = start_scan(scores, out, half);

	for (size_t first = 0; first < half; first += CHUNK_COUNT) {
		size_t n = kr_min(half - first, CHUNK_COUNT);

		kr_mlx_generate_pairs(scores->key, scores->total, first, n,
				      (u8 *)chunk, (u8 *)(chunk + n));
		/* The unused lanes of the last vector must be initialised. */
		memset(chunk + 2 * n, 0, KR_WORD_PADDING_BYTES);
		if (scores->count <= PRUNING_THRESHOLD)
			compute_noise(chunk, 2 * n);
		scan_rows(&low, scores->count, chunk, n);
		scan_rows(&high, scores->count, chunk + n,
			  kr_min(scores->total / 2 - first, n));
	}

	/*
	 * If a row spans both halves, the high scan has already written its
	 * result.
	 */
	if (low.position && low.max >= high.first_max)
		*low.out = low.argmax;
}

/*
 * Writes words first to first + n - 1, and those of the other half to unused.
 */
static void generate_words(const struct scores *scores, u32 first, u32 n,
			   u8 *words, u8 *unused)
{
	u32 half = scores->total - scores->total / 2;
	u32 low = first < half ? kr_min(n, half - first) : 0;

	if (low)
		kr_mlx_generate_pairs(scores->key, scores->total, first, low,
				      words, unused);
	if (low < n)
		kr_mlx_generate_pairs(scores->key, scores->total,
				      first + low - half, n - low, unused,
				      words + 4UL * low);
}

/* Writes the logit of each of scores first to first + n - 1. */
static void repeat_logits(const struct scores *scores, u32 first, size_t n,
			  float *out)
{
	const float *logit = scores->logits + first / scores->samples;
	size_t remaining = scores->samples - first % scores->samples;

	for (size_t i = 0; i < n; i++) {
		out[i] = *logit;
		if (!--remaining) {
			remaining = scores->samples;
			logit++;
		}
	}
}

/* Writes scores first to first + n - 1. */
static void compute_scores(const struct scores *scores, size_t first, size_t n,
			   float out[CHUNK_COUNT])
{
	float scratch[CHUNK_COUNT] __aligned(KR_CACHE_LINE_BYTES);

	generate_words(scores, first, n, (u8 *)out, (u8 *)scratch);
	compute_noise(out, n);
	if (scores->samples > 1)
		repeat_logits(scores, first, n, scratch);
	kr_get_transforms()->mlx_compute_scores(
		out, out,
		scores->samples > 1 ? scratch : scores->logits + first, n);
}

/* Finds the maxima of n columns from column on, at every outer index. */
static noinline void find_column_maxima(const struct scores *scores, u32 *out,
					size_t column, size_t n)
{
	float chunk[CHUNK_COUNT] __aligned(KR_CACHE_LINE_BYTES),
		max[CHUNK_COUNT] __aligned(KR_CACHE_LINE_BYTES);
	const size_t row_count = scores->total / scores->width;
	const size_t chunk_rows = n == scores->width ? CHUNK_COUNT / n : 1;
	size_t position = 0;

	for (size_t row = 0; row < row_count; row += chunk_rows) {
		size_t rows = kr_min(row_count - row, chunk_rows);

		compute_scores(scores, row * scores->width + column, rows * n,
			       chunk);
		for (size_t done = 0, len; done < rows; done += len) {
			len = kr_min(rows - done, scores->count - position);
			for (size_t i = 0; !position && i < n; i++)
				max[i] = -INFINITY;
			kr_get_transforms()->mlx_update_columns(
				out + column, max, chunk + done * n, n,
				position, len);
			position += len;
			if (position == scores->count) {
				position = 0;
				out += scores->width;
			}
		}
	}
}

static int check_logits(const float *logits, size_t outer, size_t count,
			size_t inner, const char *function_name)
{
	struct keyrand_row all =
		keyrand_logits_f32(logits, outer * count * inner, 1);
	double max_value;
	int err = kr_check_row(&all, &max_value, "the array", function_name);

	for (size_t i = 0; i < outer && !err; i++) {
		for (size_t j = 0; j < inner; j++) {
			const float *column = logits + i * count * inner + j;
			size_t row = 0;

			while (row < count && column[row * inner] == -INFINITY)
				row++;
			if (row == count)
				return kr_report_invalid(
					function_name,
					"logits[%zu][*][%zu] has no possible outcome: all are -inf",
					i, j);
		}
	}
	return err;
}

int keyrand_mlx_categorical(const struct keyrand_key *key, uint32_t *out,
			    const float *logits, size_t outer, size_t count,
			    size_t inner, size_t samples)
{
	struct scores scores = { .logits = logits,
				 .count = count,
				 .samples = samples };
	size_t result_count;
	int err;

	if (!count)
		return kr_report_invalid(__func__, "count must not be 0");
	if (ckd_mul(&scores.width, inner, samples) ||
	    ckd_mul(&result_count, outer, scores.width) ||
	    ckd_mul(&scores.total, result_count, count) ||
	    (u64)scores.total >> 32)
		return kr_report_invalid(
			__func__,
			"outer * count * inner * samples is too large: it must be below 2^32");
	if (kr_check_array(out, result_count, sizeof(*out), "out", __func__) ||
	    (result_count &&
	     check_logits(logits, outer, count, inner, __func__)))
		return -EINVAL;
	err = kr_mlx_resolve_key(&scores.key, key, scores.total, 4, __func__);
	if (err || !result_count)
		return err;

	if (scores.width == 1) {
		find_row_maxima(&scores, out);
		return 0;
	}
	for (size_t column = 0; column < scores.width; column += CHUNK_COUNT)
		find_column_maxima(&scores, out, column,
				   kr_min(scores.width - column, CHUNK_COUNT));
	return 0;
}
