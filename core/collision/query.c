// Rays, sweeps and overlaps against a world. All that a query needs is on its thread's stack.
#include "world.h"

/// A job's share of a batch takes some tens of microseconds.
enum { RAYS_PER_JOB = 128 };

typedef enum Want { WANT_NEAREST, WANT_ANY, WANT_ALL } Want;

typedef struct Query {
    const ScrimWorld *world;
    const ScrimFilter *filter;
    const Placed *placed; ///< Or NULL for a ray.
    Probe probe;
    Want want;
    ScrimHit *hits; ///< The nearest so far, as a heap with the farthest on top.
    int capacity, count;
} Query;

static bool passes(const Query *query, int slot) {
    const Body *body = &query->world->bodies.items[slot];
    const ScrimFilter *filter = query->filter;
    if (!filter) {
        return !body->is_trigger;
    }
    for (int index = 0; index < filter->ignored_count; index++) {
        if (scrim_collider_is(filter->ignored[index], scrim_world_handle(query->world, slot))) {
            return false;
        }
    }
    return (filter->triggers || !body->is_trigger) &&
           !(filter->skipped_layers >> body->layer & 1) &&
           !(filter->skips && filter->skips(filter->context, body->tag));
}

static bool comes_before(const ScrimHit *a, const ScrimHit *b) {
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    return a->tag != b->tag ? a->tag < b->tag : a->collider.index < b->collider.index;
}

/// Puts the hit in place of the top of a heap of this size.
static void replace_top(ScrimHit *heap, int size, ScrimHit hit) {
    int index = 0;
    for (int child; (child = 2 * index + 1) < size; index = child) {
        child += child + 1 < size && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&hit, &heap[child])) {
            break;
        }
        heap[index] = heap[child];
    }
    heap[index] = hit;
}

static void keep(Query *query, const ScrimHit *hit) {
    ScrimHit *heap = query->hits;
    int index = query->count++;
    if (index < query->capacity) {
        for (; index > 0 && comes_before(&heap[(index - 1) / 2], hit); index = (index - 1) / 2) {
            heap[index] = heap[(index - 1) / 2];
        }
        heap[index] = *hit;
    } else if (query->capacity > 0 && comes_before(hit, &heap[0])) {
        replace_top(heap, query->capacity, *hit);
    }
}

/// Each contact is found with the query's whole limit, so that its bits do not depend on what was
/// met before it. `limit` only culls.
typedef struct Walk {
    Query *query;
    double limit;
} Walk;

static double visit(void *context, int slot) {
    Walk *walk = context;
    Query *query = walk->query;
    if (!passes(query, slot)) {
        return walk->limit;
    }
    const Body *body = &query->world->bodies.items[slot];
    Travel travel = {query->probe.direction, query->probe.limit};
    Contact contact = query->placed ? scrim_placed_cast(query->placed, &body->placed, travel)
                                    : scrim_ray_cast(query->probe.centre, travel, &body->placed);
    if (contact.distance > walk->limit) {
        return walk->limit;
    }
    // Adding zero turns -0 into 0.
    keep(query,
         &(ScrimHit){scrim_world_handle(query->world, slot), body->tag, contact.distance + 0,
                     contact.point, scrim_vec3_from_double3(contact.normal), contact.triangle});
    if (query->want != WANT_ALL) {
        // A sweep's contact may be told a little before its bounds are met.
        walk->limit = query->want == WANT_ANY ? -1 : lesser(contact.distance + 1e-3, walk->limit);
    }
    return walk->limit;
}

/// Gives how many were hit, and leaves the hits in order.
static int run(Query *query) {
    const ScrimWorld *world = query->world;
    Walk walk = {query, query->probe.limit};
    for (int index = 0; index < world->planes.count && walk.limit >= 0; index++) {
        visit(&walk, world->planes.items[index]);
    }
    if (walk.limit >= 0) {
        Probe probe = query->probe;
        probe.limit = walk.limit;
        scrim_tree_visit(&world->tree, &probe, visit, &walk);
    }
    for (int size = query->count < query->capacity ? query->count : query->capacity; size > 1;) {
        ScrimHit farthest = query->hits[0];
        size--;
        replace_top(query->hits, size, query->hits[size]);
        query->hits[size] = farthest;
    }
    return query->count;
}

static bool aim(Probe *probe, Vector direction, double distance) {
    probe->direction = normalized(direction, (Vector){0, 0, 0});
    probe->limit = lesser(distance, 4 * SCRIM_COLLISION_RANGE);
    return distance >= 0 && squared(probe->direction) > 0.5;
}

static int cast_ray(Query query, const ScrimRay *ray) {
    query.probe.centre = ray->origin;
    bool is_usable = aim(&query.probe, ray->direction, ray->distance) &&
                     is_within(ray->origin, SCRIM_COLLISION_RANGE);
    return is_usable ? run(&query) : 0;
}

static bool take_solid(Query *query, const ScrimSolid *solid, Placed *placed) {
    ScrimError unused;
    if (!scrim_solid_check(solid, &unused)) {
        return false;
    }
    *placed = scrim_placed(solid);
    query->placed = placed;
    query->probe = scrim_placed_probe(placed);
    return true;
}

static int cast_solid(Query query, const ScrimSweep *sweep) {
    Placed placed;
    if (!take_solid(&query, &sweep->solid, &placed) ||
        !aim(&query.probe, sweep->direction, sweep->distance)) {
        return 0;
    }
    int count = run(&query);
    // An overlap's point and normal cost far more than finding it, so only the kept hits get them.
    for (int index = 0; index < count && index < query.capacity; index++) {
        ScrimHit *hit = &query.hits[index];
        if (squared(widen(hit->normal)) == 0) {
            const Placed *target = &query.world->bodies.items[hit->collider.index].placed;
            Contact contact = scrim_placed_depth(&placed, target);
            hit->point = contact.point;
            hit->normal = scrim_vec3_from_double3(contact.normal);
            hit->triangle = contact.triangle;
        }
    }
    return count;
}

static Query ask(const ScrimWorld *world, const ScrimFilter *filter, Want want, ScrimHit *hits,
                 int capacity) {
    return (Query){
        .world = world, .filter = filter, .want = want, .hits = hits, .capacity = capacity};
}

bool scrim_world_raycast(const ScrimWorld *world, const ScrimRay *ray, const ScrimFilter *filter,
                         ScrimHit *hit) {
    return cast_ray(ask(world, filter, WANT_NEAREST, hit, 1), ray) > 0;
}

bool scrim_world_sweep(const ScrimWorld *world, const ScrimSweep *sweep, const ScrimFilter *filter,
                       ScrimHit *hit) {
    return cast_solid(ask(world, filter, WANT_NEAREST, hit, 1), sweep) > 0;
}

bool scrim_world_raycast_any(const ScrimWorld *world, const ScrimRay *ray,
                             const ScrimFilter *filter) {
    return cast_ray(ask(world, filter, WANT_ANY, NULL, 0), ray) > 0;
}

bool scrim_world_sweep_any(const ScrimWorld *world, const ScrimSweep *sweep,
                           const ScrimFilter *filter) {
    return cast_solid(ask(world, filter, WANT_ANY, NULL, 0), sweep) > 0;
}

int scrim_world_raycast_all(const ScrimWorld *world, const ScrimRay *ray, const ScrimFilter *filter,
                            ScrimHit *hits, int capacity) {
    return cast_ray(ask(world, filter, WANT_ALL, hits, capacity), ray);
}

int scrim_world_sweep_all(const ScrimWorld *world, const ScrimSweep *sweep,
                          const ScrimFilter *filter, ScrimHit *hits, int capacity) {
    return cast_solid(ask(world, filter, WANT_ALL, hits, capacity), sweep);
}

int scrim_world_overlap(const ScrimWorld *world, const ScrimSolid *solid, const ScrimFilter *filter,
                        ScrimHit *hits, int capacity) {
    Query query = ask(world, filter, WANT_ALL, hits, capacity);
    Placed placed;
    return take_solid(&query, solid, &placed) ? run(&query) : 0;
}

typedef struct Batch {
    const ScrimWorld *world;
    const ScrimRay *rays;
    int count;
    const ScrimFilter *filter;
    ScrimHit *hits;
} Batch;

static void cast_share(void *context, int job) {
    const Batch *batch = context;
    int first = job * RAYS_PER_JOB;
    for (int index = first; index < batch->count && index - first < RAYS_PER_JOB; index++) {
        if (!scrim_world_raycast(batch->world, &batch->rays[index], batch->filter,
                                 &batch->hits[index])) {
            batch->hits[index] = (ScrimHit){.triangle = -1};
        }
    }
}

void scrim_world_raycast_batch(const ScrimWorld *world, const ScrimRay *rays, int count,
                               const ScrimFilter *filter, ScrimJobs *jobs, ScrimHit *hits) {
    Batch batch = {world, rays, count, filter, hits};
    scrim_jobs_run(jobs, count > 0 ? (count - 1) / RAYS_PER_JOB + 1 : 0, cast_share, &batch);
}
