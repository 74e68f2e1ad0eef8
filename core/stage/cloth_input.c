// What acts on each cloth on one tick: its place, its material, colliders and wind.
#include "solver.h"

static ScrimTaper taper(ScrimPair value, ScrimPair otherwise) {
    ScrimPair given = isnan(value.first) ? otherwise : value;
    return (ScrimTaper){(float)given.first, (float)given.second};
}

static ScrimClothMaterial material_of(const ClothValues *values) {
    const ScrimPair none = {0, 0};
    return (ScrimClothMaterial){
        .density = taper(values->density, none),
        .bend = taper(values->bend, none),
        .bend_side = taper(values->bend_side, values->bend),
        .twist = taper(values->twist, values->bend),
        .damping = taper(values->damping, none),
        .drag = taper(values->drag, none),
        .lift = taper(values->lift, none),
        .radius = taper(values->radius, none),
        .friction = taper(values->friction, none),
    };
}

ScrimClothInput scrim_part_input(Part *part, Scene *scene) {
    const StageValues *stage = &scrim_scene_object(scene, STAGE_OBJECT)->values.stage;
    const ObjectState *state = scrim_scene_object(scene, part->object);
    const ScrimGarment *garment = part->cut->garment;
    if (garment) {
        const ScrimPose *pose = scrim_scene_pose(scene, state->parent.object);
        scrim_garment_move_pins(garment, pose, part->pin_moves);
    }
    part->warm_up = (float)state->values.cloth.warm_up;
    return (ScrimClothInput){
        .place = state->place,
        .pin_moves = garment ? part->pin_moves : NULL,
        .teleported = scrim_scene_teleported(scene, part->object),
        .material = material_of(&state->values.cloth),
        .gravity = to_floats(stage->gravity),
        .substeps = stage->substeps,
    };
}

static ScrimClothCollider place_collider(int object, int piece, ScrimShape shape, ScrimPlace place,
                                         bool teleported) {
    return (ScrimClothCollider){.id = (uint64_t)object << 32 | (uint32_t)piece,
                                .shape = scrim_shape_scaled(shape, scrim_basis_scale(place.basis)),
                                .position = place.origin,
                                .rotation = scrim_basis_rotation(place.basis),
                                .teleported = teleported};
}

static bool gather_colliders(Solver *solver) {
    Scene *scene = &solver->scene;
    Numbers objects = scene->journal->colliders;
    solver->colliders.count = 0;
    for (int index = 0; index < objects.count; index++) {
        int object = objects.items[index];
        const ObjectState *state =
            scrim_scene_exists(scene, object) ? scrim_scene_object(scene, object) : NULL;
        if (state && state->is_shown && !state->values.solid.trigger &&
            !state->values.solid.shape.geometry &&
            !SCRIM_PUSH(solver->colliders,
                        place_collider(object, 0,
                                       scrim_shape_from_values(&state->values.solid.shape),
                                       state->place, scrim_scene_teleported(scene, object)))) {
            return false;
        }
    }
    return true;
}

static bool gather_winds(Solver *solver) {
    Scene *scene = &solver->scene;
    HeldCues cues = scrim_scene_stage_cues(scene);
    solver->winds.count = 0;
    for (int index = 0; index < cues.count; index++) {
        const Cue *cue = scrim_scene_cue(scene, cues.items[index]);
        double weight;
        if (cue->kind != SCRIM_CLIP_WIND ||
            !scrim_scene_weigh(scene, cues.items[index], scene->tick, &weight)) {
            continue;
        }
        WindValues values = scrim_cue_values(cue, scene->tick).wind;
        ScrimVec3 direction = scrim_vec3_normalize(to_floats(values.direction), (ScrimVec3){0});
        ScrimWind wind = {.id = (uint64_t)cues.items[index].cue + 1,
                          .velocity = scrim_vec3_scale(direction, (float)(values.speed * weight)),
                          .turbulence = (float)values.turbulence,
                          .seed = (uint32_t)values.seed,
                          .age = scrim_seconds_from_ticks(scene->tick - cue->span.start)};
        if (!SCRIM_PUSH(solver->winds, wind)) {
            return false;
        }
    }
    return true;
}

/// The body jumps when its garment does.
static bool gather_body(Solver *solver, Part *part) {
    const ScrimBody *body = part->cut->body;
    int wearer = scrim_scene_record(&solver->scene, part->object)->parent.object;
    Colliders *colliders = &part->colliders;
    if (!SCRIM_RESERVE(*colliders, body->capsule_count + solver->colliders.count)) {
        return false;
    }
    colliders->count = 0;
    for (int index = 0; index < body->capsule_count; index++) {
        const ScrimBodyCapsule *capsule = &body->capsules[index];
        ScrimPlace place = scrim_scene_place(&solver->scene, (ScrimHandle){wearer, capsule->node});
        colliders->items[colliders->count++] =
            place_collider(wearer, index, capsule->shape, place, part->input.teleported);
    }
    for (int index = 0; index < solver->colliders.count; index++) {
        colliders->items[colliders->count++] = solver->colliders.items[index];
    }
    return true;
}

bool scrim_solver_gather(Solver *solver) {
    if (!gather_colliders(solver) || !gather_winds(solver)) {
        return false;
    }
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        part->input = scrim_part_input(part, &solver->scene);
        if (part->cut->body && !gather_body(solver, part)) {
            return false;
        }
        const Colliders *colliders = part->cut->body ? &part->colliders : &solver->colliders;
        part->input.colliders = colliders->items;
        part->input.collider_count = colliders->count;
        part->input.winds = solver->winds.items;
        part->input.wind_count = solver->winds.count;
    }
    return true;
}

void scrim_solver_remember(Solver *solver) {
    Scene *scene = &solver->scene;
    bool any_runs = false;
    for (int index = 0; index < solver->parts.count; index++) {
        if (solver->parts.items[index]->is_running) {
            scrim_scene_remember(scene, solver->parts.items[index]->object);
            any_runs = true;
        }
    }
    Numbers colliders = scene->journal->colliders;
    for (int index = 0; any_runs && index < colliders.count; index++) {
        if (scrim_scene_exists(scene, colliders.items[index])) {
            scrim_scene_remember(scene, colliders.items[index]);
        }
    }
}
