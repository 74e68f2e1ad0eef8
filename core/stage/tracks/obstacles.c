// The `collider` clips that apply on the solver's tick. They are in no collision world: there are
// few, and each cloth finds for itself which are within its reach.
#include "coverings.h"
#include "tracks/force_clips.h"

#include <string.h>

/// The share of its blend in which a skin grows. In the rest, the capsules that it replaces thin
/// away.
static const double SKIN_IS_WHOLE = 0.5;

/// The rule for an object: its carrier's `teleport`, or else a guess from how far it has moved.
static bool has_jumped(Scene *scene, const Force *force, const Obstacle *before) {
    int carrier = force->carrier.object;
    int declared = carrier > STAGE_OBJECT && scrim_scene_exists(scene, carrier)
                       ? scrim_scene_object(scene, carrier)->teleport
                       : -1;
    if (!before || declared >= 0) {
        return !before || declared;
    }
    ObjectState state = {.parent = force->carrier, .place = force->place};
    return scrim_scene_is_jump(scene, &state, before->place);
}

static ScrimPlace grown_about(ScrimPlace place, ScrimVec3 centre, float growth) {
    ScrimBasis sizing = scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(growth, growth, growth));
    return scrim_place_multiply(place, (ScrimAffine){sizing, scrim_vec3_scale(centre, 1 - growth)});
}

/// It lies within a hull, as the middle of a box around that may not.
static ScrimVec3 mean_point(const ScrimGeometry *geometry) {
    ScrimVec3 mean = {0};
    for (int point = 0; point < geometry->point_count; point++) {
        mean = scrim_vec3_add_scaled(mean, geometry->points[point], 1.0f / geometry->point_count);
    }
    return mean;
}

/// Each bone's flesh grows from its own joint, so that a limb sweeps nothing but its own place.
static void grow_skin(Scene *scene, const Form *form, float growth, ScrimVec3 *points) {
    ScrimPose pose = *scrim_scene_pose(scene, form->skin->actor);
    ScrimBasis sizing = scrim_basis_make(SCRIM_QUAT_IDENTITY, scrim_vec3(growth, growth, growth));
    for (int node = 0; node < pose.model->node_count; node++) {
        form->bones[node] = pose.globals[node];
        form->bones[node].basis = scrim_basis_multiply(pose.globals[node].basis, sizing);
    }
    pose.globals = form->bones;
    scrim_patch_pose(form->skin->patch, &pose, points);
}

static bool pose_surface(Solver *solver, const Force *force, Obstacle *obstacle,
                         ScrimError *error) {
    Scene *scene = &solver->scene;
    const Form *form = force->cue->force.form;
    Covering *covering =
        scrim_covering_find(solver, -1 - form->number, form->skin, form->geometry, error);
    if (!covering) {
        return false;
    }
    ScrimSurfacePose pose = {form->skin ? scrim_skin_place(scene, form->skin) : force->place,
                             covering->points, obstacle->has_jumped};
    float growth =
        (float)(form->skin ? fmin(obstacle->growth / SKIN_IS_WHOLE, 1) : obstacle->growth);
    if (form->skin && !form->skin->is_face) {
        grow_skin(scene, form, growth, covering->points);
    } else if (growth < 1) {
        pose.place = grown_about(pose.place, mean_point(form->geometry), growth);
    }
    scrim_cloth_surface_pose(covering->surface, &pose);
    covering->posed_tick = scene->tick;
    obstacle->collider.surface = covering->surface;
    return true;
}

static void place_solid(const Force *force, ScrimClothCollider *collider) {
    ScrimSolid solid = scrim_solid_from_values(&force->values.collider.shape, force->place);
    ScrimShape *shape = &solid.shape;
    if (force->weight < 1) {
        float growth = (float)force->weight;
        ScrimVec3 middle = scrim_vec3_lerp(shape->from, shape->to, 0.5f);
        shape->radius *= growth;
        shape->size = scrim_vec3_scale(shape->size, growth);
        shape->from = scrim_vec3_lerp(middle, shape->from, growth);
        shape->to = scrim_vec3_lerp(middle, shape->to, growth);
    }
    collider->shape = *shape;
    collider->position = solid.position;
    collider->rotation = solid.rotation;
}

/// Adds it after the `old_count` of the tick before.
static bool add_obstacle(Solver *solver, int cue, const Force *force, int old_count,
                         ScrimError *error) {
    const Obstacle *before = NULL;
    for (int index = 0; !before && index < old_count; index++) {
        before = solver->obstacles.items[index].cue == cue ? &solver->obstacles.items[index] : NULL;
    }
    Obstacle obstacle = {.cue = cue,
                         .growth = force->weight,
                         .place = force->place,
                         .has_jumped = has_jumped(&solver->scene, force, before),
                         .collider = {.id = force->cue->mark.key, .rotation = SCRIM_QUAT_IDENTITY},
                         .affects = force->values.collider.affects};
    const Form *form = force->cue->force.form;
    if (!form) {
        place_solid(force, &obstacle.collider);
        obstacle.collider.teleported = obstacle.has_jumped;
    } else if (form->geometry->triangle_count == 0) {
        return true;
    } else if (!pose_surface(solver, force, &obstacle, error)) {
        return false;
    }
    return SCRIM_PUSH(solver->obstacles, obstacle) || SCRIM_FAIL_MEMORY(error);
}

bool scrim_solver_follow_obstacles(Solver *solver, bool has_skipped, ScrimError *error) {
    HeldCues cues = scrim_scene_stage_cues(&solver->scene);
    int old_count = solver->obstacles.count = has_skipped ? 0 : solver->obstacles.count;
    for (int index = 0; index < cues.count; index++) {
        Force force;
        if (scrim_force_find(&solver->scene, cues.items[index], SCRIM_CLIP_COLLIDER,
                             solver->way_left, &force) &&
            !add_obstacle(solver, cues.items[index].cue, &force, old_count, error)) {
            return false;
        }
    }
    if (old_count > 0) {
        solver->obstacles.count -= old_count;
        memmove(solver->obstacles.items, solver->obstacles.items + old_count,
                (size_t)solver->obstacles.count * sizeof(Obstacle));
    }
    return true;
}

/// A plane has no size, so it rises from just beyond the cloth's reach.
static void sink_plane(ScrimClothCollider *plane, const ScrimSolid *reach, double growth) {
    ScrimVec3 normal = scrim_quat_rotate(plane->rotation, plane->shape.normal);
    float height = scrim_vec3_dot(scrim_double3_relative(reach->position, plane->position), normal);
    float depth = scrim_max(reach->shape.radius - height, 0) * (float)(1 - growth);
    plane->position = scrim_double3_offset(plane->position, scrim_vec3_scale(normal, -depth));
}

bool scrim_part_gather_obstacles(Solver *solver, Part *part, const ScrimSolid *reach) {
    for (int index = 0; index < solver->obstacles.count; index++) {
        const Obstacle *obstacle = &solver->obstacles.items[index];
        ScrimClothCollider collider = obstacle->collider;
        if (collider.shape.kind == SCRIM_SHAPE_PLANE) {
            sink_plane(&collider, reach, obstacle->growth);
        }
        if (scrim_affects(obstacle->affects, &solver->scene, part->object) &&
            !SCRIM_PUSH(part->colliders, collider)) {
            return false;
        }
    }
    return true;
}

float scrim_obstacles_cover(Solver *solver, const Part *part, int actor, int node) {
    double most = 0;
    for (int index = 0; index < solver->obstacles.count; index++) {
        const Obstacle *obstacle = &solver->obstacles.items[index];
        const Form *form = solver->scene.journal->cues.items[obstacle->cue].force.form;
        if (form && form->skin && form->skin->actor == actor && form->skin->is_chosen[node] &&
            scrim_affects(obstacle->affects, &solver->scene, part->object)) {
            most = fmax(most, (obstacle->growth - SKIN_IS_WHOLE) / (1 - SKIN_IS_WHOLE));
        }
    }
    return (float)most;
}
