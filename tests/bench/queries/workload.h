/// The query workload, and what a library must offer to run it.
#ifndef SCRIM_BENCH_QUERIES_WORKLOAD_H
#define SCRIM_BENCH_QUERIES_WORKLOAD_H

enum { SHAPE_COUNT = 10000, QUERY_COUNT = 100000, MOVER_COUNT = 1000, UPDATE_COUNT = 300 };

#define RAY_LENGTH 50.0f
#define SWEEP_LENGTH 20.0f
#define SWEEP_RADIUS 0.3f
#define OVERLAP_RADIUS 2.0f

typedef enum Form { FORM_SPHERE, FORM_BOX, FORM_CAPSULE } Form;

typedef struct Triple {
    float x, y, z;
} Triple;

typedef struct Thing {
    Form form;
    /// A box's half extents; or a radius in x, and half of a capsule's axis in y.
    Triple half;
    Triple position;
    float rotation[4]; ///< x, y, z, w.
    Triple step;       ///< For each update, if it is among the first MOVER_COUNT.
} Thing;

typedef struct Question {
    Triple origin, direction;
} Question;

static inline Triple position_after(const Thing *thing, int updates) {
    Triple position = {thing->position.x + thing->step.x * (float)updates,
                       thing->position.y + thing->step.y * (float)updates,
                       thing->position.z + thing->step.z * (float)updates};
    return position;
}

/// Gives how many hits there were.
typedef int Asker(void *world, const Question *questions, int count);

typedef struct QueryDriver {
    void *(*open)(const Thing *things);
    Asker *cast_rays, *sweep, *overlap;
    /// Puts the movers where they are after this many updates, and leaves it ready for queries.
    void (*move)(void *world, const Thing *things, int updates);
    void (*close)(void *world);
} QueryDriver;

/// The second adds its shapes one at a time.
extern const QueryDriver SCRIM_QUERIES, SCRIM_INSERTED_QUERIES, JOLT_QUERIES, BULLET_QUERIES;

#endif
