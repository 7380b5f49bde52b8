// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A disk can have billions of extents, so most are kept in a temporary file. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "disk/extent_log.h"
#include "error.h"

#define EXTENTS_ON_TERMINAL 20

/* tmpfile() always uses /tmp, which is often in memory. */
static FILE *create_temporary_file(void)
{
	const char *directory = getenv("TMPDIR") ?: "/var/tmp";
	char path[PATH_MAX];
	int fd;

	snprintf(path, sizeof(path), "%s/keyrand-XXXXXX", directory);
	fd = mkstemp(path);
	if (fd < 0) {
		warn("cannot create a temporary file for the extents in %s",
		     directory);
		return NULL;
	}
	unlink(path);
	return fdopen(fd, "w+");
}

void extent_log_add(struct extent_log *log, const struct extent *extent)
{
	if (log->count < EXTENTS_IN_MEMORY)
		log->first[log->count] = *extent;
	else if (log->count == EXTENTS_IN_MEMORY && !log->is_terminal)
		log->overflow = create_temporary_file();
	if (log->overflow && !ferror(log->overflow) &&
	    !fwrite(extent, sizeof(*extent), 1, log->overflow))
		warn("cannot write the extents to a temporary file");
	log->count++;
}

static void print_extent(FILE *out, const char *path,
			 const struct extent *extent)
{
	const struct diagnosis *diagnosis = &extent->diagnosis;

	fprintf(out, "%s: offset %" PRIu64 ", length %" PRIu64 ": %s", path,
		extent->offset, extent->length, get_kind_name(diagnosis->kind));
	if (diagnosis->kind == EXTENT_CONSTANT)
		fprintf(out, ": 0x%02x", diagnosis->value);
	else if (diagnosis->value)
		fprintf(out, ": %s", strerror(diagnosis->value));
	if (diagnosis->kind == EXTENT_STALE)
		fprintf(out, ": from stream %" PRIu64,
			diagnosis->source_stream);
	if (diagnosis->displacement)
		fprintf(out, "%s offset %" PRIu64,
			diagnosis->kind == EXTENT_STALE ? "," : ": from",
			extent->offset + diagnosis->displacement);
	fputc('\n', out);
}

uint64_t extent_log_print(struct extent_log *log, FILE *out, const char *path)
{
	uint64_t limit = log->is_terminal ? EXTENTS_ON_TERMINAL :
					    EXTENTS_IN_MEMORY;
	uint64_t printed_count = 0;
	struct extent extent;

	while (printed_count < MIN(log->count, limit))
		print_extent(out, path, &log->first[printed_count++]);
	if (log->overflow) {
		/* After a failed write, this still reads the complete records. */
		fflush(log->overflow);
		if (!fseek(log->overflow, 0, SEEK_SET))
			for (; fread(&extent, sizeof(extent), 1, log->overflow);
			     printed_count++)
				print_extent(out, path, &extent);
		fclose(log->overflow);
	}
	return log->count - printed_count;
}
