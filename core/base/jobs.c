#include <scrim/base/jobs.h>
#include <scrim/base/memory.h>

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

typedef struct Batch {
    ScrimJob *job;
    void *context;
    int count;
    atomic_int next;
} Batch;

struct ScrimJobs {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, workers_left;
    Batch *batch; ///< NULL once its jobs are all taken.
    uint64_t batch_number;
    int busy_workers;
    bool stopping;
    atomic_bool in_use;
    int worker_count;
    pthread_t workers[SCRIM_MAX_THREADS];
};

static void take_jobs(Batch *batch) {
    for (int index; (index = atomic_fetch_add(&batch->next, 1)) < batch->count;) {
        batch->job(batch->context, index);
    }
}

static void *work(void *pool) {
    ScrimJobs *jobs = pool;
    uint64_t last_batch = 0;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->stopping) {
        Batch *batch = jobs->batch;
        if (!batch || jobs->batch_number == last_batch) {
            pthread_cond_wait(&jobs->work_posted, &jobs->lock);
            continue;
        }
        last_batch = jobs->batch_number;
        jobs->busy_workers++;
        pthread_mutex_unlock(&jobs->lock);
        take_jobs(batch);
        pthread_mutex_lock(&jobs->lock);
        if (--jobs->busy_workers == 0) {
            pthread_cond_signal(&jobs->workers_left);
        }
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

static int processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > SCRIM_MAX_THREADS ? SCRIM_MAX_THREADS : (int)count;
}

ScrimJobs *scrim_jobs_create(int thread_count, ScrimError *error) {
    if (thread_count < 0 || thread_count > SCRIM_MAX_THREADS) {
        scrim_error_set(error, SCRIM_ERROR_LIMIT, "%d threads were asked for; the limit is %d",
                        thread_count, SCRIM_MAX_THREADS);
        return NULL;
    }
    ScrimJobs *jobs = scrim_allocate(1, sizeof *jobs);
    if (!jobs) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->work_posted, NULL);
    pthread_cond_init(&jobs->workers_left, NULL);
    int wanted_workers = (thread_count > 0 ? thread_count : processor_count()) - 1;
    for (; jobs->worker_count < wanted_workers; jobs->worker_count++) {
        int failure = pthread_create(&jobs->workers[jobs->worker_count], NULL, work, jobs);
        if (failure) {
            scrim_error_set(error, SCRIM_ERROR_LIMIT, "cannot start a thread: %s",
                            strerror(failure));
            scrim_jobs_destroy(jobs);
            return NULL;
        }
    }
    return jobs;
}

void scrim_jobs_destroy(ScrimJobs *jobs) {
    if (!jobs) {
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    pthread_cond_broadcast(&jobs->work_posted);
    pthread_mutex_unlock(&jobs->lock);
    for (int index = 0; index < jobs->worker_count; index++) {
        pthread_join(jobs->workers[index], NULL);
    }
    pthread_cond_destroy(&jobs->workers_left);
    pthread_cond_destroy(&jobs->work_posted);
    pthread_mutex_destroy(&jobs->lock);
    scrim_free(jobs);
}

int scrim_jobs_thread_count(const ScrimJobs *jobs) {
    return jobs ? jobs->worker_count + 1 : 1;
}

void scrim_jobs_run(ScrimJobs *jobs, int count, ScrimJob *job, void *context) {
    Batch batch = {.job = job, .context = context, .count = count};
    if (count < 2 || !jobs || jobs->worker_count == 0 || atomic_exchange(&jobs->in_use, true)) {
        take_jobs(&batch);
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->batch = &batch;
    jobs->batch_number++;
    pthread_cond_broadcast(&jobs->work_posted);
    pthread_mutex_unlock(&jobs->lock);

    take_jobs(&batch);

    // A worker that has yet to wake finds no batch, so only those that took a job are awaited.
    pthread_mutex_lock(&jobs->lock);
    jobs->batch = NULL;
    while (jobs->busy_workers > 0) {
        pthread_cond_wait(&jobs->workers_left, &jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
    atomic_store(&jobs->in_use, false);
}
