// What acts on each cloth on one tick, but for its colliders: its place, pins, material and winds.
#include "tracks/hold_clips.h"

static ScrimTaper taper(ScrimPair value, ScrimPair otherwise) {
    ScrimPair given = isnan(value.first) ? otherwise : value;
    return (ScrimTaper){(float)given.first, (float)given.second};
}

/// To the solver zero is no limit, but to an author it is a limit of zero.
static ScrimTaper limit(ScrimPair value, double unit) {
    const double least = 1e-7;
    return isnan(value.first) ? (ScrimTaper){0, 0}
                              : (ScrimTaper){(float)fmax(value.first * unit, least),
                                             (float)fmax(value.second * unit, least)};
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
        .stretch = taper(values->stretch, none),
        .numbness = {(float)(1 - values->inertia.first), (float)(1 - values->inertia.second)},
        .max_speed = limit(values->max_speed, 1),
        .angle_limit = limit(values->angle_limit, SCRIM_RADIANS_PER_DEGREE),
        .max_distance = limit(values->max_distance, 1),
        .backstop = limit(values->backstop, 1),
    };
}

static void follow_skin(Part *part, Scene *scene, const ObjectState *state) {
    const Cut *cut = part->cut;
    const ScrimPose *pose = scrim_scene_pose(scene, cut->actor);
    ScrimPlace actor = scrim_scene_object(scene, cut->actor)->place;
    // From the model's space to the cloth's, by way of the world's axes at the actor.
    ScrimAffine to_cloth = scrim_affine_multiply(
        scrim_affine_inverse(scrim_place_relative(state->place, actor.origin)),
        (ScrimAffine){.basis = actor.basis});
    int count = cut->shape.strand_count * (cut->shape.pinned_tips ? 2 : 1);
    for (int pin = 0; pin < count; pin++) {
        ScrimAffine move =
            scrim_affine_multiply(scrim_adhesion_move(cut->adhesion, pin, pose), cut->rest_space);
        part->pin_moves[pin] = scrim_affine_multiply(to_cloth, move);
    }
}

/// False if the pins simply stay in the cloth's own space.
static bool move_pins(Part *part, Scene *scene, const ObjectState *state) {
    const Cut *cut = part->cut;
    bool is_on_skin = state->values.cloth.attach == ATTACH_SKIN;
    if (cut->adhesion && scrim_scene_exists(scene, cut->actor)) {
        follow_skin(part, scene, state);
    } else if (cut->garment && cut->garment->pins && is_on_skin) {
        scrim_garment_move_pins(cut->garment, scrim_scene_pose(scene, cut->actor), part->pin_moves);
    } else if (cut->costume) {
        scrim_costume_pose(cut->costume, scrim_scene_pose(scene, cut->actor), part->costume_pose);
        scrim_chains_move_pins(cut->chains, part->costume_pose, part->pin_moves);
    } else if (cut->chains) {
        scrim_chains_move_pins(cut->chains, scrim_scene_pose(scene, cut->actor), part->pin_moves);
    } else {
        return false;
    }
    return true;
}

/// A rest shape that bears its weight does so in its own space, wherever that is turned.
static ScrimVec3 gravity_on(const ObjectState *state, ScrimVec3 gravity) {
    const ClothValues *values = &state->values.cloth;
    if (values->keep_shape > 0) {
        ScrimVec3 up = scrim_vec3_normalize(state->place.basis.y, scrim_vec3(0, 1, 0));
        gravity = scrim_vec3_add_scaled(gravity, up,
                                        (float)values->keep_shape * scrim_vec3_length(gravity));
    }
    return scrim_vec3_scale(gravity, (float)values->gravity);
}

ScrimClothInput scrim_part_input(Part *part, Scene *scene) {
    const StageValues *stage = &scrim_scene_object(scene, STAGE_OBJECT)->values.stage;
    const ObjectState *state = scrim_scene_object(scene, part->object);
    const Cut *cut = part->cut;
    bool pins_move = move_pins(part, scene, state);
    bool tips_move = pins_move && cut->adhesion && cut->shape.pinned_tips;
    part->warm_up = (float)state->values.cloth.warm_up;
    return (ScrimClothInput){
        .place = state->place,
        .pin_moves = pins_move ? part->pin_moves : NULL,
        .tip_moves = tips_move ? part->pin_moves + cut->shape.strand_count : NULL,
        .teleported = scrim_scene_teleported(scene, part->object),
        .material = material_of(&state->values.cloth),
        .gravity = gravity_on(state, to_floats(stage->gravity)),
        .torn = scrim_part_torn(part, scene->tick),
        .substeps = stage->substeps > 0 ? stage->substeps : 0,
    };
}

bool scrim_solver_gather(Solver *solver, ScrimError *error) {
    Scene *scene = &solver->scene;
    for (int index = 0; index < solver->due.count; index++) {
        Part *part = solver->due.items[index];
        part->input = scrim_part_input(part, scene);
        part->winds.count = 0;
        if (!scrim_part_gather_guide(solver, part, error) ||
            !scrim_part_gather_grips(solver, part, error) ||
            !scrim_part_gather_colliders(solver, part, error)) {
            return false;
        }
    }
    return scrim_solver_gather_winds(solver, error);
}
