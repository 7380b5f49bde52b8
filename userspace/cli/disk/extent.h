/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Bad byte ranges: how they are found, classified and merged. */
#ifndef KEYRAND_CLI_DISK_EXTENT_H
#define KEYRAND_CLI_DISK_EXTENT_H

#include <keyrand.h>

/* The unit of classification, whatever the device's own sector size. */
#define SECTOR_BYTES 512
/* keyrand_key_locate() needs this many bytes for the largest block size. */
#define LOCATE_BYTES 64

enum extent_kind {
	EXTENT_BIT_FLIP,
	EXTENT_CONSTANT,
	EXTENT_MISPLACED,
	EXTENT_STALE,
	EXTENT_CORRUPT,
	EXTENT_UNREADABLE,
	EXTENT_UNWRITABLE,
	EXTENT_KIND_COUNT
};

/* The members that do not apply to the kind are 0. */
struct diagnosis {
	enum extent_kind kind;
	/* The byte of a constant extent, or the errno of an I/O error. */
	int value;
	/* For misplaced and stale data: its source offset minus its offset. */
	int64_t displacement;
	uint64_t source_stream;
};

struct extent {
	uint64_t offset, length;
	struct diagnosis diagnosis;
};

/* An extent, with what the summary and merging need. */
struct damage {
	struct extent extent;
	uint64_t bad_byte_count, first_bad_offset, last_bad_offset;
	/* The extent's bytes, if there are fewer than LOCATE_BYTES. */
	unsigned char data[LOCATE_BYTES];
};

struct damage_merger {
	const struct keyrand_key *key;
	/* Receives each merged extent. */
	void (*report)(void *context, const struct damage *damage);
	void *context;
	/* Not reported yet. Its length is 0 if there is none. */
	struct damage pending;
};

/* Returns the next multiple of the power of two size after offset, or end. */
static inline uint64_t get_next_boundary(uint64_t offset, uint64_t end,
					 size_t size)
{
	uint64_t boundary = (offset | (size - 1)) + 1;

	return boundary < end ? boundary : end;
}

const char *get_kind_name(enum extent_kind kind);

/*
 * Compares data with the bytes [offset, end) of key's stream. Stores one element
 * of damages for each sector that differs, and returns their number.
 */
size_t find_damage(const struct keyrand_key *key, const unsigned char *data,
		   uint64_t offset, uint64_t end, struct damage *damages);

/* Damage must be added in offset order. */
void merger_add(struct damage_merger *merger, const struct damage *damage);
void merger_flush(struct damage_merger *merger);

#endif /* KEYRAND_CLI_DISK_EXTENT_H */
