/// A pool of threads that share out numbered jobs.
#ifndef SCRIM_BASE_JOBS_H
#define SCRIM_BASE_JOBS_H

#include <scrim/base/error.h>

enum { SCRIM_MAX_THREADS = 256 };

typedef struct ScrimJobs ScrimJobs;
typedef void ScrimJob(void *context, int index);

/// `thread_count` includes the caller's thread; 0 means one for each processor.
ScrimJobs *scrim_jobs_create(int thread_count, ScrimError *error);
void scrim_jobs_destroy(ScrimJobs *jobs);
/// 1 for a NULL pool.
int scrim_jobs_thread_count(const ScrimJobs *jobs);

/// Calls `job` once for each index below `count`, in any order and on any thread, and returns when
/// all are done. It allocates nothing. With a NULL pool, or one that is busy, as it is inside a
/// job, the caller's thread does them all.
void scrim_jobs_run(ScrimJobs *jobs, int count, ScrimJob *job, void *context);

#endif
