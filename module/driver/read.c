// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The read operation. Code in an FPU section must not take a page fault, so it
 * never writes to a user address. The pages of a large segment are pinned and
 * filled through the kernel's mapping, and all other output is generated in a
 * bounce buffer and copied.
 */
#include <linux/highmem.h>
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "../core/stream.h"
#include "driver.h"

#define STACK_BUFFER_BYTES 256
/* Below this, pinning pages takes longer than copying. */
#define PIN_MIN_BYTES SZ_32K
#define PIN_MAX_PAGES 64
/* Bounds the time between reschedule points if PAGE_SIZE exceeds 4 KiB. */
#define PIN_MAX_BYTES SZ_256K
/* The limit of an IOCB_NOWAIT read: tens of microseconds of computation. */
#define NOWAIT_MAX_BYTES SZ_128K

/* Counts the leading pages that are contiguous in the kernel's mapping. */
static unsigned int count_contiguous_pages(struct page **pages,
					   unsigned int count)
{
	unsigned int contiguous = 1;

	while (contiguous < count &&
	       page_address(pages[contiguous]) ==
		       page_address(pages[contiguous - 1]) + PAGE_SIZE)
		contiguous++;
	return contiguous;
}

/* Returns the number of bytes filled, which is 0 if none could be pinned. */
static noinline_for_stack size_t
fill_pinned_pages(const struct keyrand_key *key, u64 position,
		  struct iov_iter *to, size_t len)
{
	struct page *page_array[PIN_MAX_PAGES], **pages = page_array;
	size_t offset, done = 0;
	unsigned int count, contiguous;
	ssize_t pinned_len;

	/*
	 * On failure the caller copies, which also works for unpinnable memory.
	 */
	pinned_len = iov_iter_extract_pages(to, &pages,
					    min_t(size_t, len, PIN_MAX_BYTES),
					    PIN_MAX_PAGES, 0, &offset);
	if (pinned_len <= 0)
		return 0;

	count = DIV_ROUND_UP(offset + pinned_len, PAGE_SIZE);
	for (unsigned int i = 0; i < count; i += contiguous, offset = 0) {
		size_t chunk_len;

		contiguous = count_contiguous_pages(pages + i, count - i);
		chunk_len = min_t(size_t, pinned_len - done,
				  contiguous * PAGE_SIZE - offset);
		kr_stream_read(key, position + done,
			       page_address(pages[i]) + offset, chunk_len);
		done += chunk_len;
	}
	for (unsigned int i = 0; i < count; i++)
		flush_dcache_page(pages[i]);
	unpin_user_pages_dirty_lock(pages, count, true);
	return done;
}

/* With high memory, a page may have no kernel mapping. */
static bool should_pin_pages(const struct iov_iter *to, size_t len)
{
	return !IS_ENABLED(CONFIG_HIGHMEM) && len >= PIN_MIN_BYTES &&
	       user_backed_iter(to) &&
	       iov_iter_single_seg_count(to) >= PIN_MIN_BYTES;
}

ssize_t kr_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	struct kr_file_state *state = iocb->ki_filp->private_data;
	bool nowait = iocb->ki_flags & IOCB_NOWAIT;
	u64 position = iocb->ki_pos;
	u8 stack_buffer[STACK_BUFFER_BYTES];
	struct keyrand_key key;
	size_t len, done = 0;
	u8 *bounce = NULL;
	int err = 0;

	if (position >= state->length)
		return 0;
	len = min_t(u64, iov_iter_count(to), state->length - position);
	/*
	 * Return -EAGAIN and not a short count, which a caller could mistake
	 * for the end of a fixed-length device node. io_uring retries in a
	 * worker thread.
	 */
	if (nowait && len > NOWAIT_MAX_BYTES)
		return -EAGAIN;
	kr_get_file_key(iocb->ki_filp, &key);

	/* If this allocation fails, the read uses the slower stack buffer. */
	if (len >= KR_SIMD_MIN_BYTES)
		bounce = kmalloc(min_t(size_t, len, KR_BOUNCE_BYTES),
				 GFP_NOWAIT | __GFP_NOWARN);

	while (done < len && !err) {
		size_t written = 0;

		if (!nowait && should_pin_pages(to, len - done))
			written = fill_pinned_pages(&key, position + done, to,
						    len - done);
		if (!written) {
			u8 *buffer = bounce ?: stack_buffer;
			size_t chunk_len = min_t(size_t, len - done,
						 bounce ? KR_BOUNCE_BYTES :
							  STACK_BUFFER_BYTES);

			kr_stream_read(&key, position + done, buffer,
				       chunk_len);
			written = copy_to_iter(buffer, chunk_len, to);
			if (written < chunk_len)
				err = -EFAULT;
		}
		done += written;
		if (done < len && !err && !nowait)
			err = kr_resched_and_check_signal();
	}

	kfree(bounce);
	iocb->ki_pos += done;
	return done ? (ssize_t)done : err;
}
