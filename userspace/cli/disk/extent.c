// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Each sector is classified by its own bytes, so the result does not depend on
 * how the range is divided. The generators are invertible, so an intact sector
 * identifies its own offset and stream without a header.
 */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "disk/extent.h"

/* The expected bytes are generated and compared inside the L1 cache. */
#define COMPARE_BYTES 16384
#define FLIPPED_BITS_MAX 8
#define BLOCK_BYTES_MAX (LOCATE_BYTES / 2)
/* Generating a sector on its own takes several times as long per byte. */
#define PREDICTION_BYTES 4096

/* The bytes that precede end, if the last misplaced or stale data continues. */
struct prediction {
	struct diagnosis diagnosis;
	uint64_t end;
	unsigned char data[PREDICTION_BYTES];
};

const char *get_kind_name(enum extent_kind kind)
{
	static const char *const names[EXTENT_KIND_COUNT] = {
		[EXTENT_BIT_FLIP] = "bit-flip",
		[EXTENT_CONSTANT] = "constant",
		[EXTENT_MISPLACED] = "misplaced",
		[EXTENT_STALE] = "stale",
		[EXTENT_CORRUPT] = "corrupt",
		[EXTENT_UNREADABLE] = "unreadable",
		[EXTENT_UNWRITABLE] = "unwritable",
	};

	return names[kind];
}

static bool is_constant(const unsigned char *data, size_t len)
{
	return !memcmp(data, data + 1, len - 1);
}

/* Computes the bytes that misplaced or stale data at offset would have. */
static bool read_source(const struct keyrand_key *key,
			const struct diagnosis *diagnosis, uint64_t offset,
			unsigned char *buffer, size_t len)
{
	struct keyrand_key source_key = *key;

	source_key.stream = diagnosis->source_stream;
	return !keyrand_key_read(&source_key, offset + diagnosis->displacement,
				 buffer, len);
}

static bool is_predicted(const struct prediction *prediction,
			 const unsigned char *data, uint64_t offset, size_t len)
{
	return offset + len <= prediction->end &&
	       !memcmp(data, prediction->data + offset % PREDICTION_BYTES, len);
}

/* Locates the first blocks of data, and predicts the bytes from offset on. */
static bool update_prediction(struct prediction *prediction,
			      const struct keyrand_key *key,
			      const unsigned char *data, uint64_t offset,
			      size_t len)
{
	size_t skipped = -offset % BLOCK_BYTES_MAX;
	struct keyrand_cursor source;

	if (len < skipped + LOCATE_BYTES ||
	    keyrand_key_locate(key, data + skipped, LOCATE_BYTES, &source))
		return false;
	prediction->diagnosis = (struct diagnosis){
		.kind = source.key.stream == key->stream ? EXTENT_MISPLACED :
							   EXTENT_STALE,
		.displacement = (int64_t)(source.position - offset - skipped),
		.source_stream = source.key.stream,
	};
	prediction->end = get_next_boundary(
		offset,
		KEYRAND_STREAM_BYTES - prediction->diagnosis.displacement,
		PREDICTION_BYTES);
	if (!read_source(key, &prediction->diagnosis, offset,
			 prediction->data + offset % PREDICTION_BYTES,
			 prediction->end - offset))
		prediction->end = 0;
	return true;
}

/* A partial sector allows at most one flipped bit for each of its bytes. */
static bool is_bit_flip(const unsigned char *actual,
			const unsigned char *expected, size_t len)
{
	size_t bit_count = 0;

	for (size_t i = 0; i < len; i++)
		if (actual[i] != expected[i])
			bit_count +=
				__builtin_popcount(actual[i] ^ expected[i]);
	return bit_count <= MIN(len, FLIPPED_BITS_MAX);
}

static size_t count_differing_bytes(const unsigned char *actual,
				    const unsigned char *expected, size_t len)
{
	/* A narrow counter has more SIMD lanes. */
	uint16_t count = 0;

	for (size_t i = 0; i < len; i++)
		count += actual[i] != expected[i];
	return count;
}

/* The len bytes lie in one sector, and at least one of them differs. */
static void describe_sector(const struct keyrand_key *key,
			    struct prediction *prediction,
			    const unsigned char *actual,
			    const unsigned char *expected, uint64_t offset,
			    size_t len, struct damage *damage)
{
	size_t bad_byte_count = count_differing_bytes(actual, expected, len);
	struct diagnosis diagnosis = { .kind = EXTENT_CORRUPT };
	size_t first = 0, last = len - 1;

	while (actual[first] == expected[first])
		first++;
	while (actual[last] == expected[last])
		last--;
	if (bad_byte_count <= FLIPPED_BITS_MAX &&
	    is_bit_flip(actual, expected, len)) {
		diagnosis.kind = EXTENT_BIT_FLIP;
	} else if (is_constant(actual, len)) {
		diagnosis.kind = EXTENT_CONSTANT;
		diagnosis.value = actual[0];
	} else if (is_predicted(prediction, actual, offset, len) ||
		   (update_prediction(prediction, key, actual, offset, len) &&
		    is_predicted(prediction, actual, offset, len))) {
		diagnosis = prediction->diagnosis;
	}

	damage->extent = (struct extent){ offset, len, diagnosis };
	damage->bad_byte_count = bad_byte_count;
	damage->first_bad_offset = offset + first;
	damage->last_bad_offset = offset + last;
	if (len < LOCATE_BYTES)
		memcpy(damage->data, actual, len);
}

/* find_damage() for at most COMPARE_BYTES bytes. */
static size_t compare_sectors(const struct keyrand_key *key,
			      const unsigned char *actual, uint64_t offset,
			      size_t len, struct damage *damages)
{
	alignas(64) unsigned char expected[COMPARE_BYTES];
	struct prediction prediction;
	size_t count = 0;

	/* The key and the range were validated with the options. */
	if (keyrand_key_read(key, offset, expected, len))
		abort();
	if (!memcmp(actual, expected, len))
		return 0;
	prediction.end = 0;
	for (size_t i = 0, next; i < len; i = next) {
		next = get_next_boundary(offset + i, offset + len,
					 SECTOR_BYTES) -
		       offset;
		if (memcmp(actual + i, expected + i, next - i) != 0)
			describe_sector(key, &prediction, actual + i,
					expected + i, offset + i, next - i,
					&damages[count++]);
	}
	return count;
}

size_t find_damage(const struct keyrand_key *key, const unsigned char *data,
		   uint64_t offset, uint64_t end, struct damage *damages)
{
	size_t count = 0;

	while (offset < end) {
		size_t len =
			get_next_boundary(offset, end, COMPARE_BYTES) - offset;

		count += compare_sectors(key, data, offset, len,
					 damages + count);
		data += len;
		offset += len;
	}
	return count;
}

static bool is_same_diagnosis(const struct diagnosis *first,
			      const struct diagnosis *second)
{
	return first->kind == second->kind && first->value == second->value &&
	       first->displacement == second->displacement &&
	       first->source_stream == second->source_stream;
}

/*
 * The partial sector at either end of a range may be too short to classify. It
 * belongs to the adjacent extent if that one's diagnosis accounts for it.
 */
static bool is_fragment_of(const struct keyrand_key *key,
			   const struct damage *fragment,
			   const struct diagnosis *neighbor)
{
	uint64_t len = fragment->extent.length;
	unsigned char source[LOCATE_BYTES];

	if (len >= LOCATE_BYTES ||
	    fragment->extent.diagnosis.kind == EXTENT_UNREADABLE)
		return false;
	switch (neighbor->kind) {
	case EXTENT_CONSTANT:
		return fragment->data[0] == neighbor->value &&
		       is_constant(fragment->data, len);
	case EXTENT_MISPLACED:
	case EXTENT_STALE:
		return read_source(key, neighbor, fragment->extent.offset,
				   source, len) &&
		       !memcmp(fragment->data, source, len);
	default:
		/* A single byte is trivially constant. */
		return neighbor->kind == EXTENT_CORRUPT && len == 1;
	}
}

static bool try_merge(const struct keyrand_key *key, struct damage *last,
		      const struct damage *next)
{
	if (!last->extent.length ||
	    last->extent.offset + last->extent.length != next->extent.offset)
		return false;
	if (is_fragment_of(key, last, &next->extent.diagnosis))
		last->extent.diagnosis = next->extent.diagnosis;
	else if (!is_same_diagnosis(&last->extent.diagnosis,
				    &next->extent.diagnosis) &&
		 !is_fragment_of(key, next, &last->extent.diagnosis))
		return false;
	last->extent.length += next->extent.length;
	last->bad_byte_count += next->bad_byte_count;
	last->last_bad_offset = next->last_bad_offset;
	return true;
}

void merger_add(struct damage_merger *merger, const struct damage *damage)
{
	if (try_merge(merger->key, &merger->pending, damage))
		return;
	merger_flush(merger);
	merger->pending = *damage;
}

void merger_flush(struct damage_merger *merger)
{
	if (merger->pending.extent.length)
		merger->report(merger->context, &merger->pending);
	merger->pending.extent.length = 0;
}
