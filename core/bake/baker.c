#include "baker.h"

/// Progress is shown between rounds of jobs, from the caller's thread.
enum { ROUNDS = 200, LEAST_JOBS_PER_THREAD = 4 };

typedef struct Round {
    ScrimJob *job;
    void *context;
    int first;
} Round;

static void run_in_round(void *context, int index) {
    const Round *round = context;
    round->job(round->context, round->first + index);
}

bool scrim_baking_run(const ScrimBaking *baking, const char *step, int count, ScrimJob *job,
                      void *context, ScrimError *error) {
    int least = LEAST_JOBS_PER_THREAD * scrim_jobs_thread_count(baking->jobs);
    int size = count / ROUNDS > least ? count / ROUNDS : least;
    for (Round round = {job, context, 0}; round.first < count;) {
        int taken = count - round.first < size ? count - round.first : size;
        scrim_jobs_run(baking->jobs, taken, run_in_round, &round);
        round.first += taken;
        if (baking->progress &&
            !baking->progress(baking->context, step, (double)round.first / count)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_GIVEN_UP, "the bake was interrupted");
        }
    }
    return true;
}

int scrim_baking_samples(const ScrimBaking *baking, int good) {
    return baking->quality == SCRIM_BAKE_DRAFT   ? (good + 3) / 4
           : baking->quality == SCRIM_BAKE_FINAL ? good * 4
                                                 : good;
}
