// Which colliders each cloth meets on a tick. The solver has a collision world of its own, in which
// one overlap a tick finds those that are near a part. The substeps then work from that list.
#include "coverings.h"
#include "tracks/force_clips.h"

/// A cloth sweeps a collider from where it saw it on the tick before, so it must see it a tick
/// early. Each may move a metre in a tick before that counts as a teleport.
#define LEAD 2.0f

static const ObjectState *shown(Scene *scene, int object) {
    const ObjectState *state =
        scrim_scene_exists(scene, object) ? scrim_scene_object(scene, object) : NULL;
    return state && state->is_shown ? state : NULL;
}

/// Checkpoints hold these, so they must not change when a script makes one more object.
static uint64_t collider_id(const Scene *scene, int object, int piece) {
    return scrim_scene_record(scene, object)->mark.key + (uint64_t)piece;
}

bool scrim_cut_meets_actor(const Cut *cut, int actor) {
    for (int index = 0; index < cut->partner_count; index++) {
        if (cut->partners[index] == actor) {
            return true;
        }
    }
    return false;
}

bool scrim_collider_reaches(Scene *scene, int collider, const Part *part) {
    const SolidValues *values = &scrim_scene_values(scene, collider)->values.solid;
    bool is_private =
        scrim_scene_record(scene, collider)->kind == SCRIM_OBJECT_COLLIDER && !values->shared;
    int rider = is_private ? scrim_scene_actor_above(scene, collider) : -1;
    return !values->trigger && scrim_affects(values->affects, scene, part->object) &&
           (rider < 0 || rider == scrim_scene_actor_above(scene, part->object) ||
            scrim_cut_meets_actor(part->cut, rider));
}

static Covering *find_covering(Solver *solver, int object, const Skin *skin, ScrimError *error) {
    const Object *record = scrim_scene_record(&solver->scene, object);
    return scrim_covering_find(solver, object, skin,
                               skin ? skin->patch->geometry : record->values.solid.shape.geometry,
                               error);
}

static void pose_skin(Scene *scene, Covering *covering) {
    ScrimSurfacePose pose = {scrim_skin_place(scene, covering->skin), covering->points,
                             covering->posed_tick != scene->tick - 1 ||
                                 scrim_scene_teleported(scene, covering->object)};
    if (covering->points) {
        scrim_patch_pose(covering->skin->patch, scrim_scene_pose(scene, covering->skin->actor),
                         covering->points);
    }
    scrim_cloth_surface_pose(covering->surface, &pose);
    covering->posed_tick = scene->tick;
}

/// A mesh is posed only while it is near cloth, so it may first need its pose of the tick before.
static void pose_mesh(const Scene *scene, Covering *covering, const Reflection *reflection) {
    if (covering->posed_tick == scene->tick) {
        return;
    }
    if (covering->posed_tick != scene->tick - 1) {
        scrim_cloth_surface_pose(covering->surface,
                                 &(ScrimSurfacePose){reflection->before, NULL, true});
    }
    scrim_cloth_surface_pose(covering->surface,
                             &(ScrimSurfacePose){reflection->place, NULL, reflection->has_jumped});
    covering->posed_tick = scene->tick;
}

static bool follow_skin(Solver *solver, int object, const Skin *skin, ScrimError *error) {
    if (!shown(&solver->scene, object)) {
        return true;
    }
    Covering *covering = find_covering(solver, object, skin, error);
    if (covering && covering->posed_tick != solver->scene.tick) {
        pose_skin(&solver->scene, covering);
    }
    return covering != NULL;
}

static bool follow_skins(Solver *solver, ScrimError *error) {
    Scene *scene = &solver->scene;
    bool is_well = true;
    for (int index = 0; is_well && index < scene->journal->skins.count; index++) {
        int object = scene->journal->skins.items[index];
        is_well = follow_skin(solver, object, scrim_scene_record(scene, object)->skin, error);
    }
    for (int index = 0; is_well && index < solver->due.count; index++) {
        const Cut *cut = solver->due.items[index]->cut;
        for (const Bodily *body = cut->bodies; body < cut->bodies + cut->body_count; body++) {
            for (int skin = 0; is_well && skin < body->skin_count; skin++) {
                is_well = follow_skin(solver, body->actor, body->skins[skin], error);
            }
        }
    }
    return is_well;
}

bool scrim_solver_follow_colliders(Solver *solver, bool has_skipped, ScrimError *error) {
    Scene *scene = &solver->scene;
    if (!scrim_mirror_open(&solver->mirror, error) ||
        !scrim_mirror_follow(&solver->mirror, scene, error)) {
        return false;
    }
    for (int index = 0; has_skipped && index < solver->coverings.count; index++) {
        Covering *covering = &solver->coverings.items[index];
        covering->posed_tick = SCRIM_NEVER;
        // A cloth that is restored measures itself against them.
        if (!covering->skin && shown(scene, covering->object)) {
            pose_mesh(scene, covering, scrim_mirror_find(&solver->mirror, scene, covering->object));
        }
    }
    return follow_skins(solver, error) && scrim_solver_follow_obstacles(solver, has_skipped, error);
}

static bool add(Part *part, ScrimClothCollider collider, ScrimError *error) {
    return SCRIM_PUSH(part->colliders, collider) || SCRIM_FAIL_MEMORY(error);
}

static bool add_covering(Part *part, const Covering *covering, ScrimError *error) {
    // A surface keeps its own past, and so needs no id.
    return add(part,
               (ScrimClothCollider){.rotation = SCRIM_QUAT_IDENTITY, .surface = covering->surface},
               error);
}

static bool add_collider(Solver *solver, Part *part, int object, ScrimError *error) {
    const Reflection *reflection = scrim_mirror_find(&solver->mirror, &solver->scene, object);
    const ScrimSolid *solid = &scrim_world_get(solver->mirror.world, reflection->collider)->solid;
    if (!scrim_collider_reaches(&solver->scene, object, part)) {
        return true;
    }
    if (!solid->shape.geometry) {
        return add(part,
                   (ScrimClothCollider){.id = collider_id(&solver->scene, object, 0),
                                        .shape = solid->shape,
                                        .position = solid->position,
                                        .rotation = solid->rotation,
                                        .teleported = reflection->has_jumped},
                   error);
    }
    if (solid->shape.geometry->triangle_count == 0) {
        return true;
    }
    Covering *covering = find_covering(solver, object, NULL, error);
    if (covering) {
        pose_mesh(&solver->scene, covering, reflection);
    }
    return covering && add_covering(part, covering, error);
}

/// A ball that holds every place that the cloth could reach.
static ScrimSolid reach_of(const Part *part) {
    const Cut *cut = part->cut;
    ScrimBounds pins = scrim_bounds_empty();
    const ScrimVec3 *point = cut->shape.points;
    for (int strand = 0; strand < cut->shape.strand_count;
         point += cut->shape.point_counts[strand++]) {
        pins = scrim_bounds_include(
            pins, part->input.pin_moves ? scrim_affine_apply(part->input.pin_moves[strand], *point)
                                        : *point);
    }
    ScrimVec3 scale = scrim_basis_scale(part->input.place.basis);
    const ScrimClothMaterial *material = &part->input.material;
    float slack = material->stretch.root > 0 || cut->shape.stems ? 4.0f : 1.0f;
    float radius = slack * cut->longest + scrim_vec3_distance(pins.low, pins.high) / 2 +
                   scrim_max(material->radius.root, material->radius.tip);
    radius *= scrim_max(fabsf(scale.x), scrim_max(scale.y, scale.z));
    ScrimDouble3 centre = scrim_place_apply(part->input.place, scrim_bounds_centre(pins));
    radius = scrim_max(radius, part->is_running ? scrim_cloth_stray(part->cloth, centre) : 0);
    return (ScrimSolid){.shape = {.kind = SCRIM_SHAPE_SPHERE, .radius = radius},
                        .position = centre};
}

static bool add_near(Solver *solver, Part *part, ScrimSolid reach, ScrimError *error) {
    reach.shape.radius += LEAD;
    const ScrimWorld *world = solver->mirror.world;
    int count = scrim_world_overlap(world, &reach, NULL, solver->near.items, solver->near.capacity);
    if (count > solver->near.capacity) {
        if (!SCRIM_RESERVE(solver->near, count)) {
            return SCRIM_FAIL_MEMORY(error);
        }
        scrim_world_overlap(world, &reach, NULL, solver->near.items, count);
    }
    // Those that may move at any speed join them, in the same order.
    const Numbers *swift = &solver->mirror.swift;
    bool is_well = true;
    for (int near = 0, far = 0; is_well && (near < count || far < swift->count);) {
        int found = near < count ? (int)solver->near.items[near].tag : INT_MAX;
        int other = far < swift->count ? swift->items[far] : INT_MAX;
        is_well = add_collider(solver, part, found < other ? found : other, error);
        near += found <= other;
        far += other <= found;
    }
    return is_well;
}

/// From 0 to 1: how far a skin or a face that this part meets gives a bone its true shape.
static float cover_of(Solver *solver, const Part *part, int actor, int node) {
    Scene *scene = &solver->scene;
    for (int index = 0; index < scene->journal->skins.count; index++) {
        int object = scene->journal->skins.items[index];
        const Skin *skin = scrim_scene_record(scene, object)->skin;
        if (skin->actor == actor && skin->is_chosen[node] && shown(scene, object) &&
            scrim_collider_reaches(scene, object, part)) {
            return 1;
        }
    }
    return scrim_obstacles_cover(solver, part, actor, node);
}

/// Its own body jumps when it does.
static bool add_capsule(Scene *scene, Part *part, Bodily bodily, int index, float girth,
                        ScrimError *error) {
    const ScrimBodyCapsule *capsule = &bodily.body->capsules[index];
    ScrimPlace place = scrim_scene_place(scene, (ScrimHandle){bodily.actor, capsule->node});
    bool is_own = bodily.actor == part->cut->actor;
    ScrimClothCollider collider = {
        .id = collider_id(scene, bodily.actor, index + 1),
        .shape = scrim_shape_scaled(capsule->shape, scrim_basis_scale(place.basis)),
        .position = place.origin,
        .rotation = scrim_basis_rotation(place.basis),
        .escape = capsule->escape,
        .teleported =
            is_own ? part->input.teleported : scrim_scene_teleported(scene, bodily.actor)};
    collider.shape.radius *= girth;
    return add(part, collider, error);
}

static bool add_body(Solver *solver, Part *part, Bodily bodily, ScrimError *error) {
    const ScrimBody *body = bodily.body;
    bool is_well = true;
    if (!shown(&solver->scene, bodily.actor)) {
        return true;
    }
    for (int index = 0; is_well && index < body->capsule_count; index++) {
        int node = body->capsules[index].node;
        float cover = bodily.skin_count > 0 && body->is_covered[node]
                          ? 1
                          : cover_of(solver, part, bodily.actor, node);
        is_well = cover == 1 || add_capsule(&solver->scene, part, bodily, index, 1 - cover, error);
    }
    for (int index = 0; is_well && index < bodily.skin_count; index++) {
        is_well = add_covering(
            part, find_covering(solver, bodily.actor, bodily.skins[index], error), error);
    }
    return is_well;
}

/// A node's scale moves a spring's collider, but only the actor's sizes it.
static bool add_spring_collider(Scene *scene, Part *part, int index, ScrimError *error) {
    const ScrimSpringCollider *own = &part->cut->springs->colliders[index];
    int actor = part->cut->actor;
    ScrimPlace place = scrim_scene_place(scene, (ScrimHandle){actor, own->node});
    ScrimVec3 scale = scrim_basis_scale(place.basis);
    ScrimShape shape = {.kind = own->is_plane ? SCRIM_SHAPE_PLANE : SCRIM_SHAPE_CAPSULE,
                        .to = scrim_vec3_subtract(own->to, own->from),
                        .normal = own->normal};
    shape = scrim_shape_scaled(shape, scale);
    shape.radius = own->radius * scrim_vec3_length(scrim_scene_object(scene, actor)->place.basis.y);
    return add(part,
               (ScrimClothCollider){.id = collider_id(scene, part->object, index),
                                    .shape = shape,
                                    .position = scrim_place_apply(place, own->from),
                                    .rotation = scrim_basis_rotation(place.basis),
                                    .teleported = part->input.teleported,
                                    .is_hollow = own->is_hollow},
               error);
}

bool scrim_part_gather_colliders(Solver *solver, Part *part, ScrimError *error) {
    Scene *scene = &solver->scene;
    bool is_well = true;
    part->colliders.count = 0;
    for (int index = 0; is_well && index < part->cut->body_count; index++) {
        is_well = add_body(solver, part, part->cut->bodies[index], error);
    }
    for (int index = 0; is_well && index < scene->journal->skins.count; index++) {
        int object = scene->journal->skins.items[index];
        is_well =
            !shown(scene, object) || !scrim_collider_reaches(scene, object, part) ||
            add_covering(
                part, find_covering(solver, object, scrim_scene_record(scene, object)->skin, error),
                error);
    }
    const ScrimSprungCloth *springs = part->cut->springs;
    for (int index = 0; is_well && springs && index < springs->collider_count; index++) {
        is_well = add_spring_collider(scene, part, index, error);
    }
    ScrimSolid reach = reach_of(part);
    is_well = is_well && add_near(solver, part, reach, error) &&
              (scrim_part_gather_obstacles(solver, part, &reach) || SCRIM_FAIL_MEMORY(error));
    part->input.colliders = part->colliders.items;
    part->input.collider_count = part->colliders.count;
    return is_well;
}
