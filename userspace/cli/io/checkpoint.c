// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * --checkpoint. The file is locked from before --resume reads it until the
 * process exits, so runs that share it draw consecutive parts of the stream.
 */
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "error.h"
#include "io/checkpoint.h"
#include "io/file.h"

/* The wait is bounded because two runs in one pipeline would deadlock. */
#define LOCK_TIMEOUT_SECONDS 10
#define LOCK_ATTEMPTS_PER_SECOND 200
#define TEMP_NAME "/.keyrand-XXXXXX"

static struct {
	const char *path;
	/* The path without symbolic links, which rename() would replace. */
	char resolved_path[PATH_MAX];
	/* Holds the lock; -1 while the file does not exist. */
	int fd;
	struct stat status;
} checkpoint;

/* Returns -1 if the file does not exist. */
static int open_existing_file(const char *path)
{
	struct stat *status = &checkpoint.status;
	int fd;

	if (stat(path, status)) {
		if (errno != ENOENT || !*path || path[strlen(path) - 1] == '/')
			die_errno("--checkpoint: '%s'", path);
		if (!lstat(path, status))
			die("--checkpoint: %s is a dangling symbolic link",
			    path);
		return -1;
	}
	if (!S_ISREG(status->st_mode))
		die("--checkpoint: %s is not a regular file", path);
	if (is_open_as(STDOUT_FILENO, path) || is_open_as(STDERR_FILENO, path))
		die("--checkpoint: %s is also standard output or standard error",
		    path);
	fd = open(path, O_RDWR);
	if (fd < 0 || fstat(fd, status))
		die_errno("--checkpoint: cannot open %s for writing", path);
	return fd;
}

/* Not flock(), which would conflict with a flock(1) around this command. */
static bool try_lock(int fd, const char *path)
{
	struct flock lock = { .l_type = F_WRLCK };

	if (fcntl(fd, F_OFD_SETLK, &lock)) {
		if (errno == EAGAIN || errno == EACCES)
			return false;
		warn("--checkpoint: cannot lock %s against concurrent runs",
		     path);
	}
	/* The previous holder may have renamed a new file over this one. */
	return is_open_as(fd, path);
}

static int open_locked_file(const char *path)
{
	for (int i = 0; i < LOCK_TIMEOUT_SECONDS * LOCK_ATTEMPTS_PER_SECOND;
	     i++) {
		int fd = open_existing_file(path);

		if (fd < 0 || try_lock(fd, path))
			return fd;
		close(fd);
		usleep(1000000 / LOCK_ATTEMPTS_PER_SECOND);
	}
	die("--checkpoint: %s is in use: another run has kept it locked for %d seconds",
	    path, LOCK_TIMEOUT_SECONDS);
}

/* Stricter than --resume: a log that quotes a checkpoint is other data. */
static bool contains_other_data(int fd)
{
	static char text[CHECKPOINT_FILE_MAX + 1];
	ssize_t len = pread(fd, text, sizeof(text), 0);
	struct keyrand_cursor cursor;

	if (len < 0 || len > CHECKPOINT_FILE_MAX || memchr(text, '\0', len))
		return true;
	text[len] = '\0';
	return text[strspn(text, " \t\r\n")] &&
	       keyrand_cursor_parse(&cursor, text);
}

/* Applies the old file's owner and mode to fd, or a new file's default mode. */
static bool copy_permissions(int fd)
{
	const struct stat *old = &checkpoint.status;
	mode_t mask = umask(0);

	umask(mask);
	/* Some filesystems have no modes, so fchmod() may fail. */
	fchmod(fd, checkpoint.fd < 0 ? DEFFILEMODE & ~mask :
				       old->st_mode & ACCESSPERMS);
	return checkpoint.fd < 0 || !fchown(fd, old->st_uid, old->st_gid);
}

/*
 * Writes line to a temporary file and, unless dry_run, renames that over the
 * checkpoint. Returns 0 or an errno.
 */
static int replace_file(const char *line, bool dry_run)
{
	char temp_path[PATH_MAX + sizeof(TEMP_NAME)];
	int fd, error = 0;

	snprintf(temp_path, sizeof(temp_path), "%s" TEMP_NAME,
		 dirname(strdupa(checkpoint.resolved_path)));
	fd = mkstemp(temp_path);
	if (fd < 0)
		return errno;
	if (!copy_permissions(fd) || dprintf(fd, "%s", line) < 0 ||
	    (!dry_run &&
	     (fsync(fd) || rename(temp_path, checkpoint.resolved_path))))
		error = errno;
	close(fd);
	if (error || dry_run)
		unlink(temp_path);
	return error;
}

/*
 * For a file that cannot be replaced, such as a bind mount. This is one write
 * within one sector. Padding keeps the file valid until it is truncated.
 */
static int overwrite_file(const char *line)
{
	int fd = checkpoint.fd, len = (int)strlen(line);
	int padding = MAX((int)checkpoint.status.st_size - len, 0);

	if (dprintf(fd, "%s%*s", line, padding, "") < 0 || ftruncate(fd, len) ||
	    fsync(fd))
		return errno;
	return 0;
}

/* Whether overwrite_file() will succeed where replace_file() returned error. */
static bool can_overwrite(int error)
{
	if (checkpoint.fd < 0 || error == EFBIG)
		return false;
	return checkpoint.status.st_size ||
	       !fallocate(checkpoint.fd, FALLOC_FL_KEEP_SIZE, 0,
			  KEYRAND_TEXT_MAX) ||
	       errno == EOPNOTSUPP;
}

/* With "--resume - <FILE", the shell opens FILE before the lock is taken. */
static void reject_stale_input(const char *resume_path)
{
	char target[PATH_MAX] = "", stale_target[PATH_MAX + 16];

	snprintf(stale_target, sizeof(stale_target), "%s (deleted)",
		 checkpoint.resolved_path);
	if (resume_path && is_standard_input(resume_path) &&
	    readlink("/proc/self/fd/0", target, sizeof(target) - 1) > 0 &&
	    !strcmp(target, stale_target))
		die("--resume: another run has replaced %s; pass its path, not standard input",
		    checkpoint.path);
}

void prepare_checkpoint(const char *path, const char *resume_path)
{
	char test_line[KEYRAND_TEXT_MAX] = "";
	int error;

	if (*path == '-')
		die("--checkpoint requires a regular file, not '%s'; use ./%s for that file name",
		    path, path);
	checkpoint.path = path;
	checkpoint.fd = open_locked_file(path);
	reject_file_in_dev(path);
	if (checkpoint.fd < 0)
		snprintf(checkpoint.resolved_path, PATH_MAX, "%s", path);
	else if (!realpath(path, checkpoint.resolved_path))
		die_errno("--checkpoint: %s", path);
	else if (contains_other_data(checkpoint.fd))
		die("--checkpoint: %s contains data that is not a checkpoint; use another path",
		    path);
	reject_stale_input(resume_path);

	/* A line of the maximum length tests the free space and RLIMIT_FSIZE. */
	memset(test_line, ' ', sizeof(test_line) - 1);
	error = replace_file(test_line, true);
	if (error && !can_overwrite(error))
		die("--checkpoint: cannot create a file in the directory of %s: %s",
		    path, strerror(error));
}

void save_checkpoint(const struct keyrand_rng *rng)
{
	char text[KEYRAND_TEXT_MAX], line[KEYRAND_TEXT_MAX + 1];
	const char *path = checkpoint.path;
	struct keyrand_cursor cursor;
	int error;

	die_on_error(keyrand_rng_freeze(rng, &cursor), path);
	die_on_error(keyrand_cursor_format(&cursor, text, sizeof(text)), path);
	snprintf(line, sizeof(line), "%s\n", text);

	/* The file may have changed during the run, as in "| tee FILE". */
	if (!is_open_as(checkpoint.fd, path)) {
		if (checkpoint.fd >= 0)
			close(checkpoint.fd);
		checkpoint.fd = open_locked_file(path);
	}
	if (checkpoint.fd >= 0 && contains_other_data(checkpoint.fd))
		die("%s now contains other data and is not updated; the checkpoint is %s",
		    path, text);

	error = replace_file(line, false);
	if (!error)
		sync_parent_directory(checkpoint.resolved_path);
	else if (checkpoint.fd >= 0)
		error = overwrite_file(line);
	if (error)
		die("cannot save %s: %s; the checkpoint is %s", path,
		    strerror(error), text);
}
