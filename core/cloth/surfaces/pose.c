// Takes a surface from one pose to the next.
#include "surfaces/mesh.h"

#include <string.h>

static const float MOST_SIZE = 1e6f;
/// A place that is scaled by less than this along any axis holds nothing.
static const float LEAST_SCALE = 1e-6f;
/// A stretch is rounded to so many steps, so that the rounding in a place that only turns does not
/// change it. The frame takes up the remainder.
static const float STRETCH_STEPS = 4096;

static bool is_within(ScrimVec3 vector, double most) {
    return fabsf(vector.x) <= most && fabsf(vector.y) <= most && fabsf(vector.z) <= most;
}

static bool is_usable(const ScrimSurfacePose *pose, int point_count) {
    const ScrimBasis *basis = &pose->place.basis;
    bool fits = is_within(scrim_vec3_from_double3(pose->place.origin), SCRIM_COLLISION_RANGE) &&
                is_within(basis->x, MOST_SIZE) && is_within(basis->y, MOST_SIZE) &&
                is_within(basis->z, MOST_SIZE);
    for (int point = 0; fits && pose->points && point < point_count; point++) {
        fits = is_within(pose->points[point], MOST_SIZE);
    }
    return fits;
}

/// To steps that are a fixed share of `size`.
static ScrimVec3 round_axis(ScrimVec3 axis, float size) {
    int exponent;
    (void)frexpf(size * 0.75f, &exponent); // So that 1 is not where the steps change.
    float step = ldexpf(1, exponent) / STRETCH_STEPS;
    return scrim_vec3(floorf(axis.x / step + 0.5f) * step, floorf(axis.y / step + 0.5f) * step,
                      floorf(axis.z / step + 0.5f) * step);
}

/// Parts a place into a frame and a stretch. It fails if the place is flat.
static bool part_place(ScrimPlace place, Posture *posture, ScrimBasis *stretch) {
    posture->rotation = scrim_basis_rotation(place.basis);
    ScrimBasis own = scrim_basis_multiply(
        scrim_basis_make(scrim_quat_inverse(posture->rotation), scrim_vec3(1, 1, 1)), place.basis);
    if (!(scrim_min(fabsf(own.x.x), scrim_min(fabsf(own.y.y), fabsf(own.z.z))) >= LEAST_SCALE)) {
        return false;
    }
    posture->scale = fabsf(own.z.z);
    float shrink = 1 / posture->scale;
    *stretch = (ScrimBasis){round_axis(scrim_vec3_scale(own.x, shrink), own.x.x * shrink),
                            round_axis(scrim_vec3_scale(own.y, shrink), own.y.y * shrink),
                            round_axis(scrim_vec3_scale(own.z, shrink), own.z.z * shrink)};
    posture->frame = (ScrimPlace){scrim_basis_multiply(place.basis, scrim_basis_inverse(*stretch)),
                                  place.origin};
    return true;
}

static bool is_same_vector(ScrimVec3 a, ScrimVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_basis(ScrimBasis a, ScrimBasis b) {
    return is_same_vector(a.x, b.x) && is_same_vector(a.y, b.y) && is_same_vector(a.z, b.z);
}

static bool is_same_place(ScrimPlace a, ScrimPlace b) {
    return is_same_basis(a.basis, b.basis) &&
           is_same_vector(scrim_double3_relative(a.origin, b.origin), scrim_vec3(0, 0, 0));
}

static void find_normals(ScrimClothSurface *surface) {
    const ScrimVec3 *points = surface->to.points;
    for (int triangle = 0; triangle < surface->facet_count; triangle++) {
        const int *corners = surface->facets[triangle].corners;
        ScrimVec3 first = scrim_vec3_subtract(points[corners[1]], points[corners[0]]);
        ScrimVec3 second = scrim_vec3_subtract(points[corners[2]], points[corners[0]]);
        surface->to.normals[triangle] = scrim_vec3_normalize(
            scrim_vec3_scale(scrim_vec3_cross(first, second), surface->handedness),
            scrim_vec3(0, 0, 0));
    }
}

/// Moves into the frame the travel that all the points share, so that the boxes of a body that runs
/// within its place stay small.
static void take_out_travel(ScrimClothSurface *surface) {
    int count = surface->geometry->point_count;
    ScrimVec3 sum = {0, 0, 0};
    for (int point = 0; point < count; point++) {
        sum = scrim_vec3_add(sum, point_travel(surface, point));
    }
    ScrimVec3 mean = scrim_vec3_scale(sum, 1 / (float)count);
    for (int point = 0; point < count; point++) {
        surface->from.points[point] = scrim_vec3_add(surface->from.points[point], mean);
    }
    surface->from.frame.origin = scrim_place_apply(surface->from.frame, scrim_vec3_scale(mean, -1));
}

/// Says whether they differ from the last. If so, those are now in `from`.
static bool take_points(ScrimClothSurface *surface, const ScrimVec3 *points) {
    int count = surface->geometry->point_count;
    ScrimVec3 *taken = surface->from.points, *normals = surface->from.normals;
    for (int point = 0; point < count; point++) {
        taken[point] = scrim_basis_apply(surface->stretch, points[point]);
    }
    if (!surface->is_absent && memcmp(taken, surface->to.points, count * sizeof *taken) == 0) {
        return false;
    }
    surface->from.points = surface->to.points;
    surface->from.normals = surface->to.normals;
    surface->to.points = taken;
    surface->to.normals = normals;
    find_normals(surface);
    return true;
}

static void copy_frame(Posture *posture, const Posture *source) {
    posture->frame = source->frame;
    posture->rotation = source->rotation;
    posture->scale = source->scale;
}

void scrim_cloth_surface_pose(ScrimClothSurface *surface, const ScrimSurfacePose *pose) {
    Posture next;
    ScrimBasis stretch;
    surface->is_unusable = !is_usable(pose, surface->geometry->point_count);
    if (surface->is_unusable || surface->facet_count == 0 ||
        !part_place(pose->place, &next, &stretch)) {
        surface->is_absent = true;
        return;
    }
    float handedness = scrim_basis_determinant(stretch) < 0 ? -1 : 1;
    bool appears = pose->teleported || surface->is_absent || handedness != surface->handedness;
    bool is_rigid = !surface->is_absent && surface->is_as_made && !pose->points &&
                    is_same_basis(stretch, surface->stretch);
    bool was_bending = surface->bends;
    copy_frame(&surface->from, appears ? &next : &surface->to);
    copy_frame(&surface->to, &next);
    surface->stretch = stretch;
    surface->unstretch = scrim_basis_inverse(stretch);
    surface->handedness = handedness;
    bool is_changed =
        !is_rigid && take_points(surface, pose->points ? pose->points : surface->geometry->points);
    surface->bends = is_changed && !appears;
    surface->moves = appears || is_changed || !is_same_place(surface->from.frame, next.frame);
    surface->is_as_made = !pose->points;
    surface->is_absent = false;
    surface->teleported = pose->teleported;
    if (surface->bends) {
        take_out_travel(surface);
    }
    if (is_changed || was_bending) {
        scrim_surface_hash(surface);
    }
}

ScrimBounds scrim_surface_bounds(const ScrimClothSurface *surface, ScrimDouble3 start,
                                 ScrimDouble3 end) {
    if (surface->is_absent) {
        return scrim_bounds_empty();
    }
    ScrimBounds own = surface->hash.bounds;
    const Posture *from = &surface->from, *to = &surface->to;
    ScrimBounds ends =
        scrim_bounds_merge(scrim_affine_bounds(scrim_place_relative(from->frame, start), own),
                           scrim_affine_bounds(scrim_place_relative(to->frame, end), own));
    // A point that turns by an angle a bulges from its chord by 1 - cos(a/2) of its arm.
    float arm = scrim_vec3_length(scrim_vec3_max(own.high, scrim_vec3_scale(own.low, -1)));
    float bulge = 1 - scrim_min(fabsf(scrim_quat_dot(from->rotation, to->rotation)), 1);
    return bounds_grown(ends, bulge * arm * scrim_max(from->scale, to->scale));
}

ScrimBounds scrim_cloth_surface_bounds(const ScrimClothSurface *surface, ScrimDouble3 origin) {
    return scrim_surface_bounds(surface, origin, origin);
}
