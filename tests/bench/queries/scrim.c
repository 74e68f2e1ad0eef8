// Runs the query workload in Scrim, through <scrim/collision.h>.
#include "bench.h"
#include "workload.h"

#include <scrim/collision.h>

enum { MOST_OVERLAPS = 64 };

typedef struct Run {
    ScrimWorld *world;
    ScrimCollider colliders[SHAPE_COUNT];
    ScrimColliderDefinition definitions[SHAPE_COUNT];
} Run;

static ScrimDouble3 to_double3(Triple triple) {
    return (ScrimDouble3){triple.x, triple.y, triple.z};
}

static ScrimQuat rotation_of(const Thing *thing) {
    const float *turn = thing->rotation;
    return (ScrimQuat){turn[0], turn[1], turn[2], turn[3]};
}

static ScrimShape shape_of(const Thing *thing) {
    Triple half = thing->half;
    if (thing->form == FORM_BOX) {
        return (ScrimShape){.kind = SCRIM_SHAPE_BOX, .size = {2 * half.x, 2 * half.y, 2 * half.z}};
    }
    return (ScrimShape){thing->form == FORM_SPHERE ? SCRIM_SHAPE_SPHERE : SCRIM_SHAPE_CAPSULE,
                        half.x, .from = {0, -half.y, 0}, .to = {0, half.y, 0}};
}

static Run *open_empty(const Thing *things) {
    ScrimError error;
    Run *run = scrim_allocate(1, sizeof *run);
    if (!(run || SCRIM_FAIL_MEMORY(&error)) || !(run->world = scrim_world_create(&error))) {
        give_up(&error);
    }
    for (int index = 0; index < SHAPE_COUNT; index++) {
        const Thing *thing = &things[index];
        run->definitions[index] = (ScrimColliderDefinition){
            {shape_of(thing), to_double3(thing->position), rotation_of(thing)}, .tag = index};
    }
    return run;
}

static void *open_at_once(const Thing *things) {
    ScrimError error;
    Run *run = open_empty(things);
    if (!scrim_world_add_many(run->world, run->definitions, SHAPE_COUNT, run->colliders, &error)) {
        give_up(&error);
    }
    return run;
}

static void *open_one_by_one(const Thing *things) {
    ScrimError error;
    Run *run = open_empty(things);
    for (int index = 0; index < SHAPE_COUNT; index++) {
        if (!scrim_world_add(run->world, &run->definitions[index], &run->colliders[index],
                             &error)) {
            give_up(&error);
        }
    }
    return run;
}

static int cast_rays(void *run, const Question *questions, int count) {
    int hits = 0;
    for (const Question *question = questions; question < questions + count; question++) {
        ScrimRay ray = {to_double3(question->origin), to_double3(question->direction), RAY_LENGTH};
        ScrimHit hit;
        hits += scrim_world_raycast(((Run *)run)->world, &ray, NULL, &hit);
    }
    return hits;
}

static int sweep(void *run, const Question *questions, int count) {
    ScrimSweep ball = {.solid.shape.radius = SWEEP_RADIUS, .distance = SWEEP_LENGTH};
    int hits = 0;
    for (const Question *question = questions; question < questions + count; question++) {
        ball.solid.position = to_double3(question->origin);
        ball.direction = to_double3(question->direction);
        ScrimHit hit;
        hits += scrim_world_sweep(((Run *)run)->world, &ball, NULL, &hit);
    }
    return hits;
}

static int overlap(void *run, const Question *questions, int count) {
    ScrimSolid ball = {.shape.radius = OVERLAP_RADIUS};
    int hits = 0;
    for (const Question *question = questions; question < questions + count; question++) {
        ball.position = to_double3(question->origin);
        ScrimHit found[MOST_OVERLAPS];
        hits += scrim_world_overlap(((Run *)run)->world, &ball, NULL, found, MOST_OVERLAPS);
    }
    return hits;
}

static void move(void *context, const Thing *things, int updates) {
    Run *run = context;
    ScrimError error;
    for (int index = 0; index < MOVER_COUNT; index++) {
        ScrimDouble3 position = to_double3(position_after(&things[index], updates));
        if (!scrim_world_move(run->world, run->colliders[index], position,
                              rotation_of(&things[index]), false, &error)) {
            give_up(&error);
        }
    }
    if (!scrim_world_update(run->world, &error)) {
        give_up(&error);
    }
}

static void close_run(void *run) {
    scrim_world_destroy(((Run *)run)->world);
    scrim_free(run);
}

const QueryDriver SCRIM_QUERIES = {open_at_once, cast_rays, sweep, overlap, move, close_run};
const QueryDriver SCRIM_INSERTED_QUERIES = {open_one_by_one, cast_rays, sweep,
                                            overlap,         move,      close_run};
