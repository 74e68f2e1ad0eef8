#include "mirror.h"

#include <string.h>

/// So many colliders at once, and as many as there were, are worth building the tree again for.
enum { FEWEST_IN_BULK = 64 };

typedef struct Arrivals {
    SCRIM_ARRAY(ScrimColliderDefinition) definitions;
    Numbers reflections;
} Arrivals;

void scrim_mirror_free(Mirror *mirror) {
    scrim_world_destroy(mirror->world);
    scrim_free(mirror->reflections.items);
}

bool scrim_mirror_open(Mirror *mirror, ScrimError *error) {
    return mirror->world || (mirror->world = scrim_world_create(error));
}

bool scrim_collider_define(const SolidValues *values, ScrimPlace place, const ScrimWorld *world,
                           ScrimColliderDefinition *definition, ScrimError *error) {
    *definition = (ScrimColliderDefinition){.solid = scrim_solid_from_values(&values->shape, place),
                                            .is_trigger = values->trigger};
    return !values->layer ||
           scrim_world_find_layer(world, values->layer, &definition->layer, error);
}

/// The actor that an object rides on, or 0.
static uint32_t rider_of(Scene *scene, const ObjectState *state) {
    for (int depth = 0; depth < DEEPEST_NESTING && scrim_scene_exists(scene, state->parent.object);
         depth++) {
        if (scrim_scene_record(scene, state->parent.object)->kind == SCRIM_OBJECT_ACTOR) {
            return (uint32_t)state->parent.object;
        }
        state = scrim_scene_object(scene, state->parent.object);
    }
    return 0;
}

static bool is_same(const ScrimColliderDefinition *a, const ScrimColliderDefinition *b) {
    const ScrimSolid *first = &a->solid, *second = &b->solid;
    // Bytes, since an equal number in other bits costs only a needless change.
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison)
    return memcmp(&first->shape, &second->shape, offsetof(ScrimShape, scale) + sizeof(ScrimVec3)) ==
               0 &&
           memcmp(&first->position, &second->position, sizeof first->position) == 0 &&
           memcmp(&first->rotation, &second->rotation, sizeof first->rotation) == 0 &&
           a->group == b->group && a->layer == b->layer && a->is_trigger == b->is_trigger &&
           a->is_disabled == b->is_disabled;
    // NOLINTEND(bugprone-suspicious-memory-comparison)
}

static bool reflect(Mirror *mirror, Scene *scene, int index, Arrivals *arrivals,
                    ScrimError *error) {
    Reflection *reflection = &mirror->reflections.items[index];
    int object = scene->journal->colliders.items[index];
    const ScrimColliderDefinition *held = scrim_world_get(mirror->world, reflection->collider);
    if (!scrim_scene_exists(scene, object)) {
        return !held || scrim_world_remove(mirror->world, reflection->collider, error);
    }
    bool is_plain = scene->states.items[object]->cues.count == 0 &&
                    scrim_scene_record(scene, object)->parent.object < 0;
    if (held && is_plain && reflection->is_plain) {
        return true;
    }
    const ObjectState *state = scrim_scene_object(scene, object);
    ScrimColliderDefinition now;
    if (!scrim_collider_define(&state->values.solid, state->place, mirror->world, &now, error)) {
        return false;
    }
    now.tag = (uint64_t)object;
    now.group = rider_of(scene, state);
    now.is_disabled = !state->is_shown;
    if (!held &&
        !(scrim_solid_check(&now.solid, error) &&
          ((SCRIM_PUSH(arrivals->definitions, now) && SCRIM_PUSH(arrivals->reflections, index)) ||
           SCRIM_FAIL_MEMORY(error)))) {
        return false;
    }
    if (held && !is_same(held, &now)) {
        bool jumped = state->teleport >= 0 ? state->teleport
                                           : scrim_place_jumped(reflection->place, state->place);
        if (!scrim_world_change(mirror->world, reflection->collider, &now, jumped, error)) {
            return false;
        }
    }
    reflection->is_plain = is_plain;
    reflection->place = state->place;
    return true;
}

static bool admit(Mirror *mirror, const Arrivals *arrivals, ScrimError *error) {
    int count = arrivals->definitions.count;
    Reflection *reflections = mirror->reflections.items;
    if (count < FEWEST_IN_BULK || 2 * count < mirror->reflections.count) {
        for (int index = 0; index < count; index++) {
            if (!scrim_world_add(mirror->world, &arrivals->definitions.items[index],
                                 &reflections[arrivals->reflections.items[index]].collider,
                                 error)) {
                return false;
            }
        }
        return true;
    }
    ScrimCollider *colliders = scrim_allocate((size_t)count, sizeof *colliders);
    bool is_well =
        (colliders || SCRIM_FAIL_MEMORY(error)) &&
        scrim_world_add_many(mirror->world, arrivals->definitions.items, count, colliders, error);
    for (int index = 0; is_well && index < count; index++) {
        reflections[arrivals->reflections.items[index]].collider = colliders[index];
    }
    scrim_free(colliders);
    return is_well;
}

bool scrim_mirror_follow(Mirror *mirror, Scene *scene, ScrimError *error) {
    if (mirror->stamp == scene->stamp) {
        return true;
    }
    int count = scene->journal->colliders.count;
    if (!SCRIM_RESERVE(mirror->reflections, count)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    mirror->reflections.count = count;
    Arrivals arrivals = {0};
    bool is_well = true;
    for (int index = 0; is_well && index < count; index++) {
        is_well = reflect(mirror, scene, index, &arrivals, error);
        if (!is_well) {
            const Object *record =
                scrim_scene_record(scene, scene->journal->colliders.items[index]);
            scrim_error_prefix(error, "%s \"%s\": ", SCRIM_OBJECT_KINDS[record->kind].name,
                               record->name);
            scrim_error_locate(error, record->source);
        }
    }
    is_well = is_well && admit(mirror, &arrivals, error);
    scrim_free(arrivals.definitions.items);
    scrim_free(arrivals.reflections.items);
    mirror->stamp = is_well ? scene->stamp : 0;
    return is_well;
}
