// Queries on a world of many colliders, against asking each collider alone.
#include "specimen.h"

#include <stdlib.h>

enum { COLLIDERS = 120 };

typedef struct Scene {
    Maker maker;
    /// One that was edited into its state, and one that was built at once on the scalar path.
    ScrimWorld *edited, *built, *alone[COLLIDERS];
    ScrimColliderDefinition definitions[COLLIDERS];
    ScrimCollider colliders[COLLIDERS];
} Scene;

static ScrimWorld *layered_world(void) {
    ScrimWorld *world = new_world();
    require(scrim_world_add_layer(world, "props", &(int){0}, &(ScrimError){0}));
    return world;
}

static ScrimColliderDefinition random_definition(Maker *maker, int tag) {
    int kind = random_below(maker, SPECIMEN_KINDS), dice = random_below(maker, 420);
    kind = kind == SCRIM_SHAPE_PLANE && tag > 10 ? SCRIM_SHAPE_BOX : kind;
    return (ScrimColliderDefinition){random_specimen(maker, kind, 6).solid,
                                     tag,
                                     dice % 4,
                                     dice % 3 == 0,
                                     dice % 5 == 0,
                                     dice % 7 == 0,
                                     .carrier = {0}};
}

static void set_scene(Scene *scene) {
    ScrimError error;
    ScrimWorld *world = scene->edited = layered_world();
    for (int step = 0; step < 10 * COLLIDERS; step++) {
        int tag = step % COLLIDERS, choice = random_below(&scene->maker, 3);
        ScrimColliderDefinition now = random_definition(&scene->maker, tag);
        ScrimCollider *collider = &scene->colliders[tag];
        if (step < COLLIDERS || choice == 0) {
            require(scrim_world_remove(world, *collider, &error) == (step >= COLLIDERS));
            *collider = add_collider(world, now);
        } else if (choice == 1) {
            require(scrim_world_change(world, *collider, &now, false, &error));
        } else {
            require(scrim_world_move(world, *collider, now.solid.position, now.solid.rotation,
                                     false, &error));
        }
        scene->definitions[tag] = *scrim_world_get(world, *collider);
    }
    setenv("SCRIM_ISA", "scalar", 1);
    scene->built = layered_world();
    unsetenv("SCRIM_ISA");
    ScrimCollider unused[COLLIDERS];
    require(scrim_world_add_many(scene->built, scene->definitions, COLLIDERS, unused, &error));
    for (int tag = 0; tag < COLLIDERS; tag++) {
        scene->alone[tag] = new_world();
        add_collider(scene->alone[tag],
                     (ScrimColliderDefinition){scene->definitions[tag].solid, .tag = tag});
    }
}

static void strike_scene(Scene *scene) {
    for (int tag = 0; tag < COLLIDERS; tag++) {
        scrim_world_destroy(scene->alone[tag]);
    }
    scrim_world_destroy(scene->edited);
    scrim_world_destroy(scene->built);
    scrim_arena_free(&scene->maker.arena);
}

typedef enum Kind { RAY, SWEEP, OVERLAP } Kind;

/// All the hits. It also checks the nearest hit and any hit against those.
static int ask(const ScrimWorld *world, Kind kind, const ScrimSweep *sweep,
               const ScrimFilter *filter, ScrimHit *hits, int capacity) {
    if (kind == OVERLAP) {
        return scrim_world_overlap(world, &sweep->solid, filter, hits, capacity);
    }
    ScrimRay ray = {sweep->solid.position, sweep->direction, sweep->distance};
    ScrimHit nearest;
    int count = kind == RAY ? scrim_world_raycast_all(world, &ray, filter, hits, capacity)
                            : scrim_world_sweep_all(world, sweep, filter, hits, capacity);
    require((count > 0) == (kind == RAY ? scrim_world_raycast_any(world, &ray, filter)
                                        : scrim_world_sweep_any(world, sweep, filter)));
    require((count > 0) == (kind == RAY ? scrim_world_raycast(world, &ray, filter, &nearest)
                                        : scrim_world_sweep(world, sweep, filter, &nearest)));
    if (count > 0) {
        assert_same_hit(&nearest, hits);
    }
    return count;
}

static int compare_hits(const void *first, const void *second) {
    const ScrimHit *a = first, *b = second;
    return a->distance != b->distance ? (a->distance < b->distance ? -1 : 1)
                                      : (int)a->tag - (int)b->tag;
}

static bool skips_tenths(void *context, uint64_t tag) {
    return context && tag % 10 == 0;
}

static int check_query(Scene *scene, int trial, const ScrimSweep *sweep) {
    ScrimFilter filter = {trial / 3 % 3, trial % 2, .skips = skips_tenths, .context = scene};
    ScrimHit wanted[COLLIDERS], hits[COLLIDERS];
    int count = 0, capacity = trial % 5 ? COLLIDERS : 2;
    for (int tag = 0; tag < COLLIDERS; tag++) {
        const ScrimColliderDefinition *own = &scene->definitions[tag];
        if (!own->is_disabled && (filter.triggers || !own->is_trigger) && tag % 10 != 0 &&
            filter.skipped_layers != 1u << own->layer) {
            count += ask(scene->alone[tag], trial % 3, sweep, NULL, &wanted[count], 1);
        }
    }
    qsort(wanted, (size_t)count, sizeof *wanted, compare_hits);
    for (int round = 0; round < 2; round++) {
        const ScrimWorld *world = round ? scene->edited : scene->built;
        require(ask(world, trial % 3, sweep, &filter, hits, capacity) == count);
        for (int index = 0; index < count && index < capacity; index++) {
            assert_same_hit(&hits[index], &wanted[index]);
        }
    }
    if (count > 0) {
        filter.ignored = &scene->colliders[wanted[0].tag];
        filter.ignored_count = 1;
        require(ask(scene->edited, trial % 3, sweep, &filter, hits, capacity) == count - 1);
    }
    return count;
}

static void *refuse(size_t size) {
    fail_msg("a query asked for %zu bytes", size);
    return NULL;
}

TEST(answers_are_those_of_each_collider_alone_and_take_no_memory) {
    static Scene scene;
    int hits = 0;
    for (int round = 0; round < 2; round++) {
        scene = (Scene){.maker = {.size = 1, .origin.x = 1e6 * round, .is_on_grid = round}};
        set_scene(&scene);
        for (int trial = 0; trial < 300; trial++) {
            int kind = trial % 7 == SCRIM_SHAPE_PLANE ? 0 : trial % 7;
            ScrimSweep sweep = {random_specimen(&scene.maker, kind, 7).solid, .distance = 6};
            sweep.direction = random_direction(&scene.maker);
            scrim_set_allocator(&(ScrimAllocator){refuse, free});
            hits += check_query(&scene, trial, &sweep);
            scrim_set_allocator(NULL);
        }
        strike_scene(&scene);
    }
    assert_at_least(hits, 300);
}

TEST(no_input_gives_a_nan) {
    static const float ODD[] = {NAN, INFINITY, -INFINITY, 0, 1e-42f, 1e-20f, 1e9f, -1e9f, 3e38f};
    static Scene scene = {.maker.size = 1};
    set_scene(&scene);
    for (int trial = 0; trial < 900; trial++) {
        ScrimSweep sweep = {random_specimen(&scene.maker, trial % 7, 5).solid, {1, 0.5, 0}, 2};
        ScrimShape *shape = &sweep.solid.shape;
        float *floats[] = {&shape->radius,  &shape->from.x,   &shape->size.y,
                           &shape->scale.z, &shape->normal.x, &sweep.solid.rotation.w};
        double *doubles[] = {&sweep.solid.position.y, &sweep.direction.z, &sweep.distance};
        *floats[random_below(&scene.maker, 6)] = ODD[random_below(&scene.maker, 9)];
        *doubles[random_below(&scene.maker, 3)] = trial % 2 ? ODD[trial % 9] : 1;
        ScrimHit hits[2];
        int count = ask(scene.edited, trial / 7 % 3, &sweep, NULL, hits, 2);
        for (int index = 0; index < count && index < 2; index++) {
            require(isfinite(hits[index].distance + length_of(hits[index].point) +
                             scrim_vec3_length(hits[index].normal)));
        }
        ScrimPenetration found = {0};
        scrim_solid_penetration(&scene.definitions[trial % COLLIDERS].solid, &sweep.solid, &found);
        require(found.depth >= 0 && isfinite(scrim_vec3_length(found.direction)));
        require(isfinite(length_of(scrim_solid_closest_point(&sweep.solid, sweep.direction))));
    }
    strike_scene(&scene);
}

/// Each step that fails is tried again, so the end must be as if none had.
static bool fill_world(void *context, ScrimError *error) {
    (void)context;
    ScrimWorld *world = scrim_world_create(error);
    if (!world) {
        return false;
    }
    ScrimColliderDefinition ball = {.solid.shape.radius = 1};
    ScrimCollider collider;
    for (int tag = 0; tag < 40; tag++) {
        ball = (ScrimColliderDefinition){ball.solid, tag, tag % 3, .is_trigger = tag == 0};
        while (!(tag % 2 ? scrim_world_add(world, &ball, &collider, error)
                         : scrim_world_add_many(world, &ball, 1, &collider, error))) {
        }
        require(scrim_world_move(world, collider, (Point){0.1, 0, 0}, (ScrimQuat){0}, 0, error));
        require(scrim_world_update(world, error) || scrim_world_update(world, error));
        int events = 0;
        for (ScrimTriggerEvent event; scrim_world_take_event(world, &event); events++) {
            require((event.kind == SCRIM_TRIGGER_ENTER) == (events == 0));
        }
        require(events == tag && scrim_world_overlap(world, &ball.solid, NULL, NULL, 0) == tag);
    }
    scrim_world_destroy(world);
    return true;
}

TEST(a_failed_allocation_changes_nothing) {
    fail_each_allocation(fill_world, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_those_of_each_collider_alone_and_take_no_memory),
        cmocka_unit_test(no_input_gives_a_nan),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
