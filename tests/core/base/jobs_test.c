#include "support.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_JOBS = 64 };

typedef struct Tally {
    ScrimJobs *jobs;
    atomic_int calls[MOST_JOBS];
} Tally;

static void count_call(void *context, int index) {
    ((Tally *)context)->calls[index]++;
}

static ScrimJobs *create(int thread_count) {
    ScrimError error;
    ScrimJobs *jobs = scrim_jobs_create(thread_count, &error);
    require(jobs);
    return jobs;
}

TEST(each_job_is_done_once_before_the_call_returns) {
    for (int threads = 0; threads <= 4; threads++) {
        ScrimJobs *jobs = threads == 0 ? NULL : create(threads);
        assert_int_equal(scrim_jobs_thread_count(jobs), threads == 0 ? 1 : threads);
        for (int round = 0; round < 1000; round++) {
            Tally tally = {0};
            scrim_jobs_run(jobs, round % MOST_JOBS, count_call, &tally);
            for (int index = 0; index < MOST_JOBS; index++) {
                assert_int_equal(tally.calls[index], index < round % MOST_JOBS);
            }
        }
        scrim_jobs_destroy(jobs);
    }
}

typedef struct Meeting {
    pthread_barrier_t barrier;
    atomic_int left;
} Meeting;

static void meet(void *context, int index) {
    (void)index;
    Meeting *meeting = context;
    pthread_barrier_wait(&meeting->barrier);
    meeting->left++;
}

// No job can end until all have begun, so this hangs unless every thread takes one.
TEST(jobs_run_side_by_side) {
    ScrimJobs *jobs = create(4);
    Meeting meeting = {.left = 0};
    pthread_barrier_init(&meeting.barrier, NULL, 4);
    for (int round = 1; round <= 20; round++) {
        scrim_jobs_run(jobs, 4, meet, &meeting);
        assert_int_equal(meeting.left, 4 * round);
    }
    pthread_barrier_destroy(&meeting.barrier);
    scrim_jobs_destroy(jobs);
}

static void run_inner_jobs(void *context, int index) {
    (void)index;
    scrim_jobs_run(((Tally *)context)->jobs, MOST_JOBS, count_call, context);
}

TEST(a_job_may_run_jobs) {
    Tally tally = {.jobs = create(3)};
    scrim_jobs_run(tally.jobs, 10, run_inner_jobs, &tally);
    for (int index = 0; index < MOST_JOBS; index++) {
        assert_int_equal(tally.calls[index], 10);
    }
    scrim_jobs_destroy(tally.jobs);
}

static bool make_a_pool(void *context, ScrimError *error) {
    (void)context;
    ScrimJobs *jobs = scrim_jobs_create(0, error);
    bool made = jobs;
    scrim_jobs_destroy(jobs);
    return made;
}

TEST(too_many_threads_and_too_little_memory_are_errors) {
    ScrimError error;
    assert_null(scrim_jobs_create(SCRIM_MAX_THREADS + 1, &error));
    assert_int_equal(error.code, SCRIM_ERROR_LIMIT);
    assert_null(scrim_jobs_create(-1, &error));
    fail_each_allocation(make_a_pool, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_is_done_once_before_the_call_returns),
        cmocka_unit_test(jobs_run_side_by_side),
        cmocka_unit_test(a_job_may_run_jobs),
        cmocka_unit_test(too_many_threads_and_too_little_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
