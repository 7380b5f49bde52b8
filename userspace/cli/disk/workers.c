// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The threads take chunks in ascending order, and process them concurrently. A
 * chunk is committed only when all earlier ones are finished, so the result does
 * not depend on the thread count.
 */
#include <pthread.h>
#include <stdlib.h>

#include "buffer.h"
#include "disk/commit.h"
#include "disk/range_io.h"
#include "disk/workers.h"
#include "error.h"
#include "signals.h"

#define NO_CHUNK UINT64_MAX

struct worker {
	struct worker_pool *pool;
	struct workspace workspace;
	pthread_t thread;
	/* The start of the unfinished chunk, or NO_CHUNK. */
	uint64_t chunk_start;
	pthread_cond_t has_first_chunk;
};

struct worker_pool {
	struct worker *workers;
	unsigned int worker_count;
	/* Protects the members below, and each worker's chunk_start. */
	pthread_mutex_t lock;
	struct commit_state commit;
	uint64_t next_offset;
};

/* Returns the worker whose chunk has the lowest offset. */
static struct worker *find_first_worker(const struct worker_pool *pool)
{
	struct worker *first = pool->workers;

	for (unsigned int i = 1; i < pool->worker_count; i++)
		if (pool->workers[i].chunk_start < first->chunk_start)
			first = &pool->workers[i];
	return first;
}

/*
 * A clean read has nothing to report, so it does not wait for a slower thread:
 * the next commit covers it. A write waits, so that a disk is filled in order.
 */
static void finish_chunk(struct worker *worker, uint64_t completed_offset,
			 uint64_t end, int error)
{
	struct worker_pool *pool = worker->pool;
	struct commit_state *commit = &pool->commit;
	bool must_wait = error || worker->workspace.damage_count ||
			 commit->job->is_writing;

	while (must_wait && find_first_worker(pool) != worker)
		pthread_cond_wait(&worker->has_first_chunk, &pool->lock);
	if (find_first_worker(pool) == worker && !commit->result.error)
		commit->result.error = commit_range(commit, &worker->workspace,
						    completed_offset, end,
						    error);
	worker->chunk_start = NO_CHUNK;
	pthread_cond_signal(&find_first_worker(pool)->has_first_chunk);
}

static void *run_worker(void *context)
{
	struct worker *worker = context;
	struct worker_pool *pool = worker->pool;
	const struct range_job *job = pool->commit.job;

	pthread_mutex_lock(&pool->lock);
	while (pool->next_offset < job->end && !pool->commit.result.error &&
	       !get_pending_signal()) {
		uint64_t offset = pool->next_offset;
		uint64_t end =
			get_next_boundary(offset, job->end, job->chunk_bytes);
		int error;

		worker->chunk_start = offset;
		pool->next_offset = end;
		pthread_mutex_unlock(&pool->lock);
		error = job->process(job, &worker->workspace, &offset, end);
		pthread_mutex_lock(&pool->lock);
		finish_chunk(worker, offset, end, error);
	}
	pthread_mutex_unlock(&pool->lock);
	return NULL;
}

static void init_worker(struct worker *worker, struct worker_pool *pool)
{
	size_t chunk_bytes = pool->commit.job->chunk_bytes;

	*worker =
		(struct worker){ .pool = pool,
				 .chunk_start = NO_CHUNK,
				 .has_first_chunk = PTHREAD_COND_INITIALIZER };
	worker->workspace.buffer = allocate_buffer(1, chunk_bytes);
	worker->workspace.damages = allocate_buffer(chunk_bytes / SECTOR_BYTES,
						    sizeof(struct damage));
}

/* The calling thread is the first of the workers. */
static void run_pool(struct worker_pool *pool, unsigned int count)
{
	struct worker *workers = allocate_buffer(count, sizeof(*workers));
	unsigned int started_count;

	/* Everything is allocated in advance, so that no thread exits the process. */
	for (unsigned int i = 0; i < count; i++)
		init_worker(&workers[i], pool);
	pool->workers = workers;
	pool->worker_count = count;
	for (started_count = 1; started_count < count; started_count++) {
		errno = pthread_create(&workers[started_count].thread, NULL,
				       run_worker, &workers[started_count]);
		if (errno) {
			warn("continuing with %u threads", started_count);
			break;
		}
	}
	run_worker(workers);

	for (unsigned int i = 1; i < started_count; i++)
		pthread_join(workers[i].thread, NULL);
	for (unsigned int i = 0; i < count; i++) {
		free(workers[i].workspace.buffer);
		free(workers[i].workspace.damages);
	}
	free(workers);
}

struct range_result run_workers(const struct range_job *job,
				void (*report)(void *context,
					       const struct damage *damage),
				void *context)
{
	struct worker_pool pool = {
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.commit = { .job = job,
			    .merger = { .key = &job->key,
					.report = report,
					.context = context },
			    .result.offset = job->start,
			    .working_offset = job->start },
		.next_offset = job->start,
	};
	struct range_result *result = &pool.commit.result;
	unsigned int thread_count = job->requested_thread_count ?:
					    job->default_thread_count;

	if (job->shows_progress)
		progress_start(&pool.commit.progress, job->end - job->start);
	defer_termination_signals();
	run_pool(&pool, job->is_sequential ? 1 : thread_count);
	progress_erase(&pool.commit.progress);
	merger_flush(&pool.commit.merger);

	/* A removed device has size 0, so it looks like a short or full one. */
	if (result->error && has_device_shrunk(job)) {
		result->error = ENODEV;
		result->explanation = "the device was removed or has shrunk";
	}
	if (!result->error) {
		result->offset = pool.next_offset;
		result->error = result->offset < job->end ? EINTR : 0;
	}
	return *result;
}
