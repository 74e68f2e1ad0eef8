// Queries from many threads. CI also runs this under ThreadSanitizer.
#include "specimen.h"

enum { RAYS = 1000, THREADS = 4 };

typedef struct Crowd {
    ScrimWorld *world;
    ScrimRay rays[RAYS];
    ScrimHit hits[THREADS + 1][3][RAYS];
} Crowd;

static void ask(void *context, int asker) {
    Crowd *crowd = context;
    for (int index = 0; index < RAYS; index++) {
        const ScrimRay *ray = &crowd->rays[index];
        ScrimSweep sweep = {
            {{SCRIM_SHAPE_BOX, .size = {1, 1, 1}}, .position = ray->origin}, ray->direction, 3};
        scrim_world_raycast(crowd->world, ray, NULL, &crowd->hits[asker][0][index]);
        scrim_world_sweep(crowd->world, &sweep, NULL, &crowd->hits[asker][1][index]);
        scrim_world_overlap(crowd->world, &sweep.solid, NULL, &crowd->hits[asker][2][index], 1);
    }
}

TEST(threads_and_batches_get_the_answers_of_one_thread) {
    static Crowd crowd;
    static ScrimHit batch[RAYS];
    Maker maker = {.size = 1};
    crowd.world = new_world();
    for (int tag = 1; tag < 200; tag++) {
        int kind = tag % SPECIMEN_KINDS == SCRIM_SHAPE_PLANE ? 0 : tag % SPECIMEN_KINDS;
        add_collider(crowd.world,
                     (ScrimColliderDefinition){random_specimen(&maker, kind, 8).solid, .tag = tag});
    }
    for (int index = 0; index < RAYS; index++) {
        crowd.rays[index] = (ScrimRay){point_of(random_vector(&maker, 8)), .distance = 10};
        crowd.rays[index].direction = random_direction(&maker);
    }
    ScrimJobs *jobs = scrim_jobs_create(THREADS, &(ScrimError){0});
    require(jobs);
    scrim_jobs_run(jobs, THREADS, ask, &crowd);
    scrim_world_raycast_batch(crowd.world, crowd.rays, RAYS, NULL, jobs, batch);
    ask(&crowd, THREADS);
    int hits = 0;
    for (int index = 0; index < RAYS; index++) {
        for (int answer = 0; answer < 3 * THREADS; answer++) {
            assert_same_hit(&crowd.hits[answer / 3][answer % 3][index],
                            &crowd.hits[THREADS][answer % 3][index]);
        }
        assert_int_equal(batch[index].tag, crowd.hits[THREADS][0][index].tag);
        hits += batch[index].collider.generation != 0;
    }
    assert_in_range(hits, RAYS / 10, RAYS * 9 / 10);
    scrim_jobs_destroy(jobs);
    scrim_world_destroy(crowd.world);
    scrim_arena_free(&maker.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_batches_get_the_answers_of_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
