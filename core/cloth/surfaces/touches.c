// Keeps each hold through the substeps by a walk, and hands it to the kernels as a touch.
#include "surfaces/guard.h"

/// Metres a second, at a scale of 1, at which an overlap is undone. A point keeps that speed as it
/// comes out, and so hops by a centimetre.
static const float PUSH_OUT_SPEED = 0.4f;
/// A ridge has been left behind once the way to it is this far from square to its edge.
static const float MOST_SLANT = 0.3f;

/// A place on a surface, in its space.
typedef struct Meeting {
    ScrimVec3 place, normal;
    ScrimVec3 bend; ///< Its travel in the whole tick, if the surface bends.
    float distance, at;
} Meeting;

static bool follow_spot(const Subject *subject, const View *view, Hold *hold, Meeting *meeting) {
    const Moment *moment = &view->moment;
    bool is_root = hold->kind == HOLD_ROOT;
    ScrimVec3 point =
        scrim_affine_apply(view->inward, is_root ? scrim_vec3_lerp(subject->before.position,
                                                                   subject->own.position, ROOT_AT)
                                                 : subject->own.position);
    Spot spot = scrim_surface_spot(moment, hold->triangle, point);
    if (!(subject->cloth->surfaces->disabled & SCRIM_CLOTH_WALK)) {
        // Past a rim there may be a seam, and more triangles that only the hash can find.
        subject->guard->is_lost |=
            !scrim_surface_walk(moment, &spot, point) ||
            (!hold->is_at_rim && scrim_surface_is_rim(moment->surface, &spot));
    }
    float distance = sqrtf(spot.squared);
    Side side = scrim_surface_side(moment, &spot);
    if (side * hold->side < 0 && scrim_vec3_dot(spot.apart, hold->normal) < 0) {
        distance = -distance;
    } else if (distance > 0) {
        hold->side = (int8_t)side;
    }
    hold->triangle = spot.triangle;
    hold->normal = distance != 0 ? scrim_vec3_scale(spot.apart, 1 / distance)
                                 : scrim_vec3_scale(normal_now(moment, spot.triangle),
                                                    hold->side == SIDE_BACK ? -1 : 1);
    *meeting = (Meeting){scrim_vec3_subtract(point, spot.apart),
                         hold->normal,
                         {0, 0, 0},
                         distance,
                         is_root ? ROOT_AT : 1};
    const int *corners = moment->surface->facets[spot.triangle].corners;
    if (view->bend_step > 0) {
        meeting->bend = scrim_basis_apply((ScrimBasis){point_travel(moment->surface, corners[0]),
                                                       point_travel(moment->surface, corners[1]),
                                                       point_travel(moment->surface, corners[2])},
                                          spot.weights);
    }
    return true;
}

static bool follow_ridge(const Subject *subject, const View *view, Hold *hold, Meeting *meeting) {
    const Moment *moment = &view->moment;
    bool is_link = hold->kind == HOLD_LINK;
    Probe probe = {.start = scrim_affine_apply(view->inward,
                                               (is_link ? subject->own : subject->before).position),
                   .end = scrim_affine_apply(view->inward,
                                             (is_link ? subject->beside : subject->own).position)};
    Ridge ridge = scrim_surface_ridge(moment, hold->triangle, hold->edge, &probe);
    if (ridge.at == 0 || ridge.at == 1 || ridge.distance == 0) {
        return false;
    }
    float distance =
        scrim_vec3_dot(ridge.apart, hold->normal) < 0 ? -ridge.distance : ridge.distance;
    ScrimVec3 normal = scrim_vec3_scale(ridge.apart, 1 / distance);
    if (ridge.along == 0 || ridge.along == 1) {
        subject->guard->is_lost |= scrim_vec3_length(scrim_vec3_cross(normal, hold->normal)) >
                                   MOST_SLANT * scrim_vec3_length(hold->normal);
    } else {
        hold->normal = normal;
    }
    ScrimVec3 place = scrim_vec3_lerp(probe.start, probe.end, ridge.at);
    *meeting =
        (Meeting){scrim_vec3_subtract(place, ridge.apart), normal, {0, 0, 0}, distance, ridge.at};
    const int *corners = moment->surface->facets[hold->triangle].corners;
    if (view->bend_step > 0) {
        meeting->bend = scrim_vec3_lerp(
            point_travel(moment->surface, corners[hold->edge]),
            point_travel(moment->surface, corners[next_corner(hold->edge)]), ridge.along);
    }
    return true;
}

static Touch make_touch(const Subject *subject, const Hold *hold, const Meeting *meeting) {
    const ScrimCloth *cloth = subject->cloth;
    const View *view = &cloth->surfaces->views[hold->view];
    const Guard *guard = subject->guard;
    ScrimVec3 bend = scrim_vec3_scale(meeting->bend, view->bend_step);
    float arc =
        hold->kind != HOLD_LINK ? scrim_lerp(guard[-1].arc, guard->arc, meeting->at) : guard->arc;
    float excuse = scrim_max(*pin_depth_of(subject, hold->view) - CLIMB * arc, hold->excuse);
    float gap = meeting->distance * view->scale - guard->radius + excuse;
    return (Touch){.normal = scrim_vec3_scale(
                       scrim_basis_apply(view->outward.basis, meeting->normal), 1 / view->scale),
                   .carry = scrim_vec3_add(
                       scrim_affine_apply(view->carry, scrim_vec3_add(meeting->place, bend)),
                       scrim_basis_apply(view->outward.basis, bend)),
                   .gap = scrim_max(gap, -PUSH_OUT_SPEED * cloth->scale *
                                             cloth->tick.substep_seconds * cloth->tick.brevity),
                   .at = meeting->at,
                   .firmness = 1};
}

static bool may_close(const Subject *subject, const Hold *hold, const Touch *touch) {
    ScrimVec3 step = hold->kind == HOLD_LINK
                         ? scrim_vec3_lerp(subject->own.step, subject->beside.step, touch->at)
                         : scrim_vec3_lerp(subject->before.step, subject->own.step, touch->at);
    float nearing = scrim_vec3_dot(touch->normal, scrim_vec3_subtract(touch->carry, step));
    return touch->gap < scrim_max(nearing, 0) + STRAY * subject->cloth->scale;
}

void scrim_surface_keep_holds(const Subject *subject) {
    Guard *guard = subject->guard;
    int kept = 0;
    for (int index = 0; index < guard->hold_count; index++) {
        Hold hold = guard->holds[index];
        const View *view = &subject->cloth->surfaces->views[hold.view];
        Meeting meeting;
        bool meets = hold.kind <= HOLD_ROOT ? follow_spot(subject, view, &hold, &meeting)
                                            : follow_ridge(subject, view, &hold, &meeting);
        // Two walks can end on one triangle.
        bool is_repeated = false;
        for (const Hold *other = guard->holds; other < guard->holds + kept; other++) {
            is_repeated |= hold.kind == HOLD_POINT && other->kind == HOLD_POINT &&
                           other->view == hold.view && other->triangle == hold.triangle;
        }
        if (is_repeated) {
            continue;
        }
        guard->holds[kept++] = hold;
        if (meets) {
            Touch touch = make_touch(subject, &hold, &meeting);
            if (may_close(subject, &hold, &touch)) {
                (hold.kind == HOLD_LINK ? scrim_cloth_touch_link : scrim_cloth_touch)(
                    subject->cloth, subject->strand, subject->row, touch);
            }
        }
    }
    guard->hold_count = kept;
}
