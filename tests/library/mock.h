/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * An in-process mock of the keyrand device, which replaces read() and ioctl()
 * through the linker's --wrap. It supplies chosen words to the transforms, and
 * injects read errors.
 */
#ifndef MOCK_H
#define MOCK_H

#include "support.h"

struct mock {
	struct keyrand_cursor cursor;
	/* If set, the stream is this byte pattern, repeated. */
	const void *pattern;
	size_t pattern_len;
	/* If set, the most bytes that one read() returns. */
	size_t max_read_len;
	/* If set, read() fails here with error, or returns 0 if error is 0. */
	uint64_t fail_position;
	int error;
};

extern struct mock mock;

/* Resets the mock to config, and returns its file descriptor. */
int mock_open(struct mock config);
struct keyrand_rng mock_attach(struct mock config);

/* Returns an attached rng whose stream repeats the len bytes at words. */
struct keyrand_rng mock_attach_words(const void *words, size_t len);

#endif /* MOCK_H */
