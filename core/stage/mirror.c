#include "mirror.h"
#include "sets/statics.h"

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
    scrim_free(mirror->swift.items);
}

bool scrim_mirror_open(Mirror *mirror, ScrimError *error) {
    return mirror->world || (mirror->world = scrim_world_create(error));
}

bool scrim_collider_define(const SolidValues *values, ScrimPlace place, const ScrimWorld *world,
                           ScrimColliderDefinition *definition, ScrimError *error) {
    *definition = (ScrimColliderDefinition){.solid = scrim_solid_from_values(&values->shape, place),
                                            .is_trigger = values->trigger};
    return !values->layer || !world ||
           scrim_world_find_layer(world, values->layer, &definition->layer, error);
}

static bool is_same(const ScrimColliderDefinition *a, const ScrimColliderDefinition *b) {
    const ScrimSolid *first = &a->solid, *second = &b->solid;
    // Bytes, since an equal number in other bits costs only a needless change.
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison)
    return memcmp(&first->shape, &second->shape, offsetof(ScrimShape, scale) + sizeof(ScrimVec3)) ==
               0 &&
           memcmp(&first->position, &second->position, sizeof first->position) == 0 &&
           memcmp(&first->rotation, &second->rotation, sizeof first->rotation) == 0 &&
           memcmp(&a->carrier, &b->carrier, offsetof(ScrimCarrier, is_carried)) == 0 &&
           a->group == b->group && a->layer == b->layer && a->is_trigger == b->is_trigger &&
           a->is_disabled == b->is_disabled;
    // NOLINTEND(bugprone-suspicious-memory-comparison)
}

static ScrimCarrier carrier_of(Scene *scene, ScrimHandle parent) {
    if (parent.object <= STAGE_OBJECT || !scrim_scene_exists(scene, parent.object)) {
        return (ScrimCarrier){0};
    }
    ScrimPlace place = scrim_scene_place(scene, parent);
    return (ScrimCarrier){
        (uint64_t)parent.object << 32 | (uint32_t)parent.bone, place.origin,
        scrim_basis_rotation(place.basis),
        parent.bone >= 0 || scrim_scene_object(scene, parent.object)->parent.object > STAGE_OBJECT};
}

/// Adds it to the arrivals, or changes what the world holds.
static bool update(Mirror *mirror, Scene *scene, int index, Arrivals *arrivals, ScrimError *error) {
    Reflection *reflection = &mirror->reflections.items[index];
    int object = scene->journal->colliders.items[index];
    const ScrimColliderDefinition *held = scrim_world_get(mirror->world, reflection->collider);
    const ObjectState *state = scrim_scene_object(scene, object);
    ScrimColliderDefinition now;
    if (!scrim_collider_define(&state->values.solid, state->place,
                               mirror->ignores_layers ? NULL : mirror->world, &now, error) ||
        !scrim_solid_check(&now.solid, error)) {
        return false;
    }
    now.tag = (uint64_t)object;
    now.group = (uint32_t)(scrim_scene_actor_above(scene, object) + 1);
    now.is_disabled = !state->is_shown;
    now.carrier = carrier_of(scene, state->parent);
    reflection->has_jumped =
        !held || held->is_disabled ||
        (state->teleport >= 0 ? state->teleport
                              : scrim_scene_is_jump(scene, state, reflection->before));
    reflection->place = state->place;
    reflection->before = held ? reflection->before : state->place;
    if (state->teleport == 0 && state->is_shown && !SCRIM_PUSH(mirror->swift, object)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (held) {
        return is_same(held, &now) || scrim_world_change(mirror->world, reflection->collider, &now,
                                                         reflection->has_jumped, error);
    }
    return (SCRIM_PUSH(arrivals->definitions, now) && SCRIM_PUSH(arrivals->reflections, index)) ||
           SCRIM_FAIL_MEMORY(error);
}

static bool reflect(Mirror *mirror, Scene *scene, int index, Arrivals *arrivals,
                    ScrimError *error) {
    Reflection *reflection = &mirror->reflections.items[index];
    int object = scene->journal->colliders.items[index];
    bool is_held = scrim_world_get(mirror->world, reflection->collider),
         was_plain = reflection->is_plain;
    if (!scrim_scene_exists(scene, object)) {
        return !is_held || scrim_world_remove(mirror->world, reflection->collider, error);
    }
    reflection->before = reflection->place;
    reflection->has_jumped = false;
    reflection->is_plain = !scrim_scene_is_driven(scene, object) &&
                           scrim_scene_record(scene, object)->parent.object < 0;
    if (is_held && was_plain && reflection->is_plain) {
        return true;
    }
    bool is_well = update(mirror, scene, index, arrivals, error);
    reflection->is_plain = reflection->is_plain && is_well;
    return is_well;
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

/// The next collider to look at after this one, which may be -1.
static int next_index(const Mirror *mirror, const Scene *scene, int index, bool skips_sleepers) {
    const Journal *journal = scene->journal;
    if (!skips_sleepers) {
        return index + 1;
    }
    int object = index < 0 ? STAGE_OBJECT : journal->colliders.items[index];
    do {
        object = scrim_scene_next(scene, object);
    } while (object < journal->objects.count &&
             !scrim_object_collides(scrim_scene_record(scene, object)));
    return object < journal->objects.count
               ? (int)(scrim_mirror_find(mirror, scene, object) - mirror->reflections.items)
               : journal->colliders.count;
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
    mirror->swift.count = 0;
    Arrivals arrivals = {0};
    bool is_well = true;
    uint64_t key = scrim_scene_statics_key(scene);
    mirror->calm_count = key == mirror->statics_key ? mirror->calm_count : 0;
    mirror->statics_key = key;
    // One look finds that a static prop has come, and a second that it has stopped there.
    bool skips = key != 0 && mirror->calm_count == 2;
    for (int index = next_index(mirror, scene, -1, skips); is_well && index < count;
         index = next_index(mirror, scene, index, skips)) {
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
    mirror->calm_count = !is_well ? 0 : mirror->calm_count + (mirror->calm_count < 2);
    mirror->stamp = is_well ? scene->stamp : 0;
    return is_well;
}

const Reflection *scrim_mirror_find(const Mirror *mirror, const Scene *scene, int object) {
    const int *objects = scene->journal->colliders.items;
    int low = 0, high = mirror->reflections.count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        low = objects[middle] < object ? middle + 1 : low;
        high = objects[middle] < object ? high : middle;
    }
    return &mirror->reflections.items[low];
}
