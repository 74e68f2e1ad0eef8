// The move that a blend makes from one view to another.
#include "camera/view.h"

/// Radians, composed as Ry Rx Rz. A camera on a tripod pans and tilts, and keeps its horizon level
/// on the way, where the shortest turn between two rotations would not.
typedef struct Bearing {
    double pan, tilt, bank;
} Bearing;

static ScrimQuat rotation_of(Bearing bearing) {
    return scrim_quat_from_euler((ScrimDouble3){bearing.tilt / SCRIM_RADIANS_PER_DEGREE,
                                                bearing.pan / SCRIM_RADIANS_PER_DEGREE,
                                                bearing.bank / SCRIM_RADIANS_PER_DEGREE});
}

static Bearing bearing_of(ScrimQuat rotation) {
    ScrimBasis axes = scrim_basis_make(rotation, scrim_vec3(1, 1, 1));
    double across = sqrt((double)axes.z.x * axes.z.x + (double)axes.z.z * axes.z.z);
    double tilt = scrim_atan2(-axes.z.y, across);
    // Straight up or down, a pan and a bank are the same turn.
    if (across < 1e-4) {
        return (Bearing){scrim_atan2(-axes.x.z, axes.x.x), tilt, 0};
    }
    return (Bearing){scrim_atan2(axes.z.x, axes.z.z), tilt, scrim_atan2(axes.x.y, axes.y.y)};
}

/// This angle, give or take whole turns, as near as it can be to another.
static double nearest_to(double radians, double wanted) {
    return radians + 2 * SCRIM_PI * round((wanted - radians) / (2 * SCRIM_PI));
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

double scrim_view_pan(const View *from, const View *to) {
    return nearest_to(bearing_of(to->rotation).pan - bearing_of(from->rotation).pan, 0);
}

static ScrimQuat blend_rotation(ScrimQuat from, ScrimQuat to, double share, double pan) {
    Bearing start = bearing_of(from), end = bearing_of(to);
    return rotation_of((Bearing){start.pan + nearest_to(end.pan - start.pan, pan) * share,
                                 mix(start.tilt, end.tilt, share),
                                 start.bank + nearest_to(end.bank - start.bank, 0) * share});
}

/// If the camera and its aim both went straight, they would draw together as it turns, and a
/// reverse shot would fly through its subject. One of them must swing wide, and that is the one
/// with further to go: a camera arcs round a subject that stays, and pans if it stays itself.
static ScrimDouble3 blend_position(const View *from, const View *to, const View *turned,
                                   double share) {
    ScrimDouble3 from_aim = scrim_view_aim(from), to_aim = scrim_view_aim(to);
    double travel = scrim_vec3_length(scrim_double3_relative(to->position, from->position));
    double sweep = scrim_vec3_length(scrim_double3_relative(to_aim, from_aim));
    ScrimVec3 back = scrim_quat_rotate(turned->rotation, scrim_vec3(0, 0, (float)turned->subject));
    ScrimDouble3 straight = scrim_double3_lerp(from->position, to->position, share);
    ScrimDouble3 arced = scrim_double3_offset(scrim_double3_lerp(from_aim, to_aim, share), back);
    return travel > 0 ? scrim_double3_lerp(straight, arced, travel / (travel + sweep)) : straight;
}

/// Blur goes with one over the distance, so that is what changes evenly. It is taken as a share of
/// the subject's, so that a subject which is sharp in both views stays sharp.
static void blend_focus(const View *from, const View *to, double share, View *view) {
    ScrimDouble3 point = from->focus_point, other = to->focus_point;
    if (point.x == other.x && point.y == other.y && point.z == other.z) {
        view->focus_point = point;
        view->focus = scrim_view_depth(view, point);
    } else {
        view->focus_point = (ScrimDouble3){NAN, NAN, NAN};
        view->focus =
            view->subject / mix(from->subject / from->focus, to->subject / to->focus, share);
    }
}

void scrim_view_blend(View *view, const View *next, double share, double pan) {
    View between = {.rotation = blend_rotation(view->rotation, next->rotation, share, pan),
                    .subject = mix(view->subject, next->subject, share),
                    .lens = mix(view->lens, next->lens, share),
                    .roll = mix(view->roll, next->roll, share),
                    .damping = mix(view->damping, next->damping, share),
                    .shutter = mix(view->shutter, next->shutter, share),
                    .opening = mix(view->opening, next->opening, share)};
    between.position = blend_position(view, next, &between, share);
    blend_focus(view, next, share, &between);
    *view = between;
}
