// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The other file operations: splice, sendfile, poll, io_uring, AIO and fdinfo.
 */
#include <liburing.h>
#include <linux/aio_abi.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/syscall.h>

#include "device.h"

/* The file position, which a call with an explicit offset must not change. */
#define UNRELATED_POSITION 77
/* The longest RWF_NOWAIT read, as documented in keyrand(4). */
#define NOWAIT_MAX (128 * KIB)

static struct keyrand_key key;

/*
 * read_function() reads up to len bytes into buf, from *offset or, if offset is
 * NULL, from the file position. It returns the byte count.
 */
static void check_read_path(ssize_t (*read_function)(int fd, void *buf,
						     size_t len,
						     const off_t *offset))
{
	uint8_t *buf = alloc_guarded(MIB);

	for (int positioned = 0; positioned < 2; positioned++) {
		int fd = open_at(&key, positioned ? UNRELATED_POSITION : 5);
		off_t offset = 5;

		memset(buf, CANARY, MIB);
		for (size_t done = 0; done < MIB; offset = 5 + done) {
			ssize_t count =
				read_function(fd, buf + done, MIB - done,
					      positioned ? &offset : NULL);

			assert_between(get_result_or_errno(count), 1,
				       MIB - done);
			done += count;
		}
		assert_stream(buf, &key, 5, MIB);
		assert_cursor(fd, &key,
			      positioned ? UNRELATED_POSITION : 5 + MIB);

		assert_ok(set_cursor(fd, &key, STREAM_END - 3));
		offset = STREAM_END - 3;
		assert_returns(read_function(fd, buf, MIB,
					     positioned ? &offset : NULL),
			       3);
		assert_stream(buf, &key, STREAM_END - 3, 3);
		offset = STREAM_END;
		assert_returns(read_function(fd, buf, MIB,
					     positioned ? &offset : NULL),
			       0);
	}
}

static ssize_t read_by_pread(int fd, void *buf, size_t len, const off_t *offset)
{
	return offset ? pread(fd, buf, len, *offset) : read(fd, buf, len);
}

static ssize_t read_with_nowait(int fd, void *buf, size_t len,
				const off_t *offset)
{
	struct iovec segment = { buf, MIN(len, NOWAIT_MAX) };

	return preadv2(fd, &segment, 1, offset ? *offset : -1, RWF_NOWAIT);
}

static ssize_t read_by_splice(int fd, void *buf, size_t len,
			      const off_t *offset)
{
	loff_t position = offset ? *offset : 0;
	ssize_t count;
	int pipe_fds[2];

	assert_ok(pipe(pipe_fds));
	count = splice(fd, offset ? &position : NULL, pipe_fds[1], NULL, len,
		       0);
	close(pipe_fds[1]);
	assert_returns(read(pipe_fds[0], buf, len), count);
	close(pipe_fds[0]);
	if (offset)
		assert_int_equal(position, *offset + count);
	return count;
}

static ssize_t read_by_sendfile(int fd, void *buf, size_t len,
				const off_t *offset)
{
	off_t position = offset ? *offset : 0;
	int file = create_memfd(0);
	ssize_t count = sendfile(file, fd, offset ? &position : NULL, len);

	assert_returns(pread(file, buf, len, 0), get_result_or_errno(count));
	close(file);
	if (offset)
		assert_int_equal(position, *offset + count);
	return count;
}

static ssize_t submit_io_uring_read(int fd, void *buf, size_t len,
				    const off_t *offset, bool registered,
				    unsigned int flags)
{
	struct iovec segment = { buf, len };
	uint64_t position = offset ? *offset : -1;
	struct io_uring_sqe *request;
	struct io_uring_cqe *completion;
	struct io_uring ring;
	ssize_t count;

	assert_ok(io_uring_queue_init(1, &ring, 0));
	request = io_uring_get_sqe(&ring);
	if (registered) {
		assert_ok(io_uring_register_buffers(&ring, &segment, 1));
		io_uring_prep_read_fixed(request, fd, buf, len, position, 0);
	} else {
		io_uring_prep_read(request, fd, buf, len, position);
	}
	io_uring_sqe_set_flags(request, flags);
	assert_int_equal(io_uring_submit(&ring), 1);
	assert_ok(io_uring_wait_cqe(&ring, &completion));
	count = completion->res;
	io_uring_queue_exit(&ring);
	/* These reads are short only at the end of the stream. */
	assert_true(count == (ssize_t)len || (count >= 0 && count <= 3));
	return count;
}

static ssize_t read_by_io_uring(int fd, void *buf, size_t len,
				const off_t *offset)
{
	return submit_io_uring_read(fd, buf, len, offset, false, 0);
}

static ssize_t read_into_registered_buffer(int fd, void *buf, size_t len,
					   const off_t *offset)
{
	return submit_io_uring_read(fd, buf, len, offset, true, 0);
}

static ssize_t read_by_io_uring_worker(int fd, void *buf, size_t len,
				       const off_t *offset)
{
	return submit_io_uring_read(fd, buf, len, offset, false, IOSQE_ASYNC);
}

TEST(pread_and_read)
{
	check_read_path(read_by_pread);
}

TEST(nonblocking_reads_succeed)
{
	check_read_path(read_with_nowait);
	assert_returns(read(open_path(DEVICE, O_RDONLY | O_NONBLOCK),
			    alloc_guarded(MIB), MIB),
		       MIB);
}

TEST(long_nowait_read_fails_without_output)
{
	uint8_t *buf = alloc_guarded(MIB);
	struct iovec segments[] = { { buf, NOWAIT_MAX }, { buf, 1 } };
	int fd = open_at(&key, 5);

	assert_fails(preadv2(fd, segments, 2, -1, RWF_NOWAIT), EAGAIN);
	assert_fails(preadv2(fd, segments, 2, 0, RWF_NOWAIT), EAGAIN);
	assert_canary(buf, MIB);
	assert_cursor(fd, &key, 5);
	/* The limit applies to the bytes that the stream has left. */
	assert_returns(preadv2(fd, segments, 2, STREAM_END - 3, RWF_NOWAIT), 3);
}

TEST(io_uring_completes_a_long_read_of_a_nonblocking_file)
{
	int fd = open_path(DEVICE, O_RDONLY | O_NONBLOCK);
	uint8_t *buf = alloc_guarded(MIB);

	assert_ok(set_cursor(fd, &key, 5));
	assert_returns(read_by_io_uring(fd, buf, MIB, NULL), MIB);
	assert_stream(buf, &key, 5, MIB);
	assert_cursor(fd, &key, 5 + MIB);
}

TEST(splice_to_a_pipe)
{
	check_read_path(read_by_splice);
}

TEST(sendfile_to_a_file)
{
	check_read_path(read_by_sendfile);
}

TEST(io_uring_reads)
{
	check_read_path(read_by_io_uring);
	check_read_path(read_into_registered_buffer);
	check_read_path(read_by_io_uring_worker);
}

TEST(full_pipe_loses_no_bytes)
{
	int fd = open_at(&key, 5), pipe_fds[2];
	ssize_t count;

	assert_ok(pipe2(pipe_fds, O_NONBLOCK));
	assert_returns(write(pipe_fds[1], "x", 1), 1);
	count = sendfile(pipe_fds[1], fd, NULL, MIB);
	assert_between(count, 1, MIB - 1);
	assert_fails(splice(fd, NULL, pipe_fds[1], NULL, MIB, 0), EAGAIN);
	assert_cursor(fd, &key, 5 + count);
	assert_returns(read(pipe_fds[0], alloc_guarded(1), 1), 1);
	assert_read_matches(pipe_fds[0], &key, 5, count);
}

TEST(native_aio_reads)
{
	uint8_t *buf = alloc_guarded(MIB);
	int fd = open_at(&key, UNRELATED_POSITION);
	struct iocb request = {
		.aio_lio_opcode = IOCB_CMD_PREAD,
		.aio_fildes = fd,
		.aio_buf = (uintptr_t)buf,
		.aio_nbytes = MIB,
		.aio_offset = 5,
	};
	struct iocb *requests[] = { &request };
	aio_context_t context = 0;
	struct io_event event;

	assert_ok(syscall(SYS_io_setup, 1, &context));
	assert_returns(syscall(SYS_io_submit, context, 1, requests), 1);
	assert_returns(syscall(SYS_io_getevents, context, 1, 1, &event, NULL),
		       1);
	assert_ok(syscall(SYS_io_destroy, context));
	assert_int_equal(event.res, MIB);
	assert_stream(buf, &key, 5, MIB);
	assert_cursor(fd, &key, UNRELATED_POSITION);
}

TEST(always_readable_never_writable)
{
	struct epoll_event event = { .events = EPOLLIN | EPOLLOUT };
	struct pollfd request = { open_at(&key, 0), POLLIN | POLLOUT, 0 };
	int epoll = epoll_create1(0);

	assert_ok(epoll_ctl(epoll, EPOLL_CTL_ADD, request.fd, &event));
	for (int at_end = 0; at_end < 2; at_end++) {
		assert_ok(set_cursor(request.fd, &key, at_end * STREAM_END));
		assert_returns(poll(&request, 1, 0), 1);
		assert_int_equal(request.revents, POLLIN);
		assert_returns(epoll_wait(epoll, &event, 1, 0), 1);
		assert_int_equal(event.events, EPOLLIN);
	}
}

TEST(write_and_mmap_fail)
{
	int fd = open_path(DEVICE, O_RDWR);

	assert_ok(set_cursor(fd, &key, 5));
	assert_fails(write(fd, "42", 2), EINVAL);
	assert_fails(sendfile(fd, create_memfd(2), NULL, 2), EINVAL);
	assert_fails((intptr_t)mmap(NULL, PAGE_BYTES, PROT_READ, MAP_SHARED, fd,
				    0),
		     ENODEV);
	assert_cursor(fd, &key, 5);
}

static void reopen_stdin(void *context)
{
	struct keyrand_cursor new_cursor;
	int fd;

	assert_returns(dup2(*(int *)context, STDIN_FILENO), STDIN_FILENO);
	fd = open_path("/dev/stdin", O_RDONLY);
	new_cursor = get_cursor(fd);
	assert_int_equal(new_cursor.position, 0);
	assert_int_not_equal(new_cursor.key.key[0], key.key[0]);
	assert_read_matches(fd, &new_cursor.key, 0, 100);
	assert_read_matches(STDIN_FILENO, &key, 5, 10);
}

TEST(dup_shares_the_cursor_and_reopening_does_not)
{
	int fd = open_at(&key, 5);

	wait_for_child(spawn_child(reopen_stdin, &fd));
	assert_cursor(fd, &key, 15);
}

TEST(fdinfo_shows_the_cursor)
{
	char path[64], text[MODEL_TEXT_MAX], line[2 * MODEL_TEXT_MAX];

	for (uint32_t id = 1; id <= generator_count; id++) {
		struct keyrand_key generator_key = model_make_key(id, 1);
		int fd;

		/* Leading zeros are kept. */
		generator_key.key[0] >>= 8;
		fd = open_at(&generator_key, STREAM_END - 100);
		assert_read_matches(fd, &generator_key, STREAM_END - 100, 7);
		model_format_key(&generator_key, text);
		snprintf(line, sizeof(line), "\nkeyrand-key:\t%s\n", text);
		snprintf(path, sizeof(path), "/proc/self/fdinfo/%d", fd);
		assert_non_null(strstr(read_text_file(path), line));
		assert_int_equal(read_labeled_number(path, "pos:"),
				 STREAM_END - 93);
	}
}

int run_read_paths(const char *name)
{
	const struct CMUnitTest tests[] = {
		CASE(pread_and_read),
		CASE(nonblocking_reads_succeed),
		CASE(long_nowait_read_fails_without_output),
		CASE(io_uring_completes_a_long_read_of_a_nonblocking_file),
		CASE(splice_to_a_pipe),
		CASE(sendfile_to_a_file),
		CASE(io_uring_reads),
		CASE(full_pipe_loses_no_bytes),
		CASE(native_aio_reads),
		CASE(always_readable_never_writable),
		CASE(write_and_mmap_fail),
		CASE(dup_shares_the_cursor_and_reopening_does_not),
		CASE(fdinfo_shows_the_cursor),
	};

	key = model_make_key(KEYRAND_PHILOX4X32, 1);
	return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}
