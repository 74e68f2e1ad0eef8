#include "scalp.h"

#include "../cloth_mesh.h"

/// Degrees from the top of the head to the edge of the map. Beyond it lies the throat.
static const float MAP_REACH = 150;
/// The cosine of the widest angle over which the map is taken to be flat.
static const float FLAT_COSINE = 0.99f;
enum { MOST_SPLITS = 10, SHELL_REACH = 3 };

/// The descent of the hairline at each 15 degrees of bearing, from the face to the nape.
static const float HAIRLINE[] = {56, 56, 58, 63, 77, 93, 82, 87, 114, 124, 127, 129, 129};

ScrimVec2 scrim_spot(float bearing, float descent) {
    double turn = bearing * SCRIM_RADIANS_PER_DEGREE;
    return (ScrimVec2){descent * (float)scrim_sin(turn), descent * (float)scrim_cos(turn)};
}

ScrimVec3 scrim_spot_direction(ScrimVec2 spot) {
    float descent = scrim_max(sqrtf(spot.x * spot.x + spot.y * spot.y), 1e-6f);
    float out = (float)scrim_sin(descent * SCRIM_RADIANS_PER_DEGREE) / descent;
    return scrim_vec3(out * spot.x, (float)scrim_cos(descent * SCRIM_RADIANS_PER_DEGREE),
                      out * spot.y);
}

ScrimVec2 scrim_spot_toward(ScrimVec3 direction) {
    float out = scrim_max(sqrtf(direction.x * direction.x + direction.z * direction.z), 1e-9f);
    float descent = (float)(scrim_atan2(out, direction.y) / SCRIM_RADIANS_PER_DEGREE);
    return (ScrimVec2){descent * direction.x / out, descent * direction.z / out};
}

ScrimVec2 scrim_hairline(float bearing) {
    const int last = SCRIM_COUNT(HAIRLINE) - 1;
    float place = fabsf(bearing) / 180 * (float)last;
    ScrimVec3 near[4] = {0};
    for (int i = 0; i < 4; i++) {
        // The table is mirrored at the face and at the nape.
        int index = (int)place + i - 1;
        near[i].x = HAIRLINE[index < 0 ? -index : index > last ? 2 * last - index : index];
    }
    return scrim_spot(bearing, scrim_curve_between(near, place - floorf(place)).x);
}

ScrimVec3 scrim_scalp_point(const Scalp *scalp, ScrimVec2 spot, float smoothing, float lift) {
    float skin = scrim_relief_height(&scalp->skin, spot);
    float shell = scrim_max(scrim_relief_height(&scalp->shell, spot), skin - lift / 2);
    ScrimVec3 way = scrim_vec3_multiply(scrim_spot_direction(spot), scalp->half_size);
    float radius = scrim_lerp(skin, shell, smoothing) + lift * scalp->unit / scrim_vec3_length(way);
    return scrim_vec3_add_scaled(scalp->centre, way, radius);
}

/// From one side of a spot to the other.
static ScrimVec3 shell_step(const Scalp *scalp, ScrimVec2 spot, ScrimVec2 step) {
    ScrimVec3 sum = {0};
    for (int side = -1; side <= 1; side += 2) {
        ScrimVec2 beside = {spot.x + (float)side * step.x, spot.y + (float)side * step.y};
        sum = scrim_vec3_add_scaled(sum, scrim_spot_direction(beside),
                                    (float)side * scrim_relief_height(&scalp->shell, beside));
    }
    return scrim_vec3_normalize(scrim_vec3_multiply(sum, scalp->half_size), sum);
}

ScrimVec3 scrim_scalp_outward(const Scalp *scalp, ScrimVec2 spot) {
    const float step = 6;
    return scrim_vec3_normalize(scrim_vec3_cross(shell_step(scalp, spot, (ScrimVec2){0, step}),
                                                 shell_step(scalp, spot, (ScrimVec2){step, 0})),
                                scrim_spot_direction(spot));
}

/// A toy's head may be the top of its trunk, so all that lies above the head's joint counts.
static bool is_of_head(const SurfaceTriangle *triangle, float joint_level) {
    const ScrimVec3 *corners = triangle->corners;
    return triangle->bone == SCRIM_BONE_HEAD ||
           (triangle->bone < SCRIM_BONE_HEAD &&
            scrim_min(corners[0].y, scrim_min(corners[1].y, corners[2].y)) > joint_level);
}

/// Around what there is of the head above a level.
static ScrimBounds head_above(const Surface *surface, float level) {
    float joint_level = scrim_surface_joint(surface, SCRIM_BONE_HEAD).y;
    ScrimBounds bounds = scrim_bounds_empty();
    for (int i = 0; i < surface->triangle_count; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i];
        for (int corner = 0; corner < 3 && is_of_head(triangle, joint_level); corner++) {
            ScrimVec3 from = triangle->corners[corner], to = triangle->corners[(corner + 1) % 3];
            if (from.y >= level) {
                bounds = scrim_bounds_include(bounds, from);
            }
            if ((from.y >= level) != (to.y >= level)) {
                float share = (level - from.y) / (to.y - from.y);
                bounds = scrim_bounds_include(bounds, scrim_vec3_lerp(from, to, share));
            }
        }
    }
    return bounds;
}

/// Without bones for them, the eyes are taken to be halfway from the chin to the top.
static float find_eye_level(const Surface *surface, ScrimBounds head) {
    float level = surface->humanoid->nodes[SCRIM_BONE_EYE] >= 0
                      ? scrim_surface_joint(surface, SCRIM_BONE_EYE).y
                      : -INFINITY;
    bool is_likely = level > scrim_lerp(head.low.y, head.high.y, 0.15f) &&
                     level < scrim_lerp(head.low.y, head.high.y, 0.8f);
    return is_likely ? level : scrim_lerp(head.low.y, head.high.y, 0.52f);
}

static bool measure_skull(const Surface *surface, Scalp *scalp) {
    ScrimBounds head = head_above(surface, -INFINITY);
    if (scrim_bounds_is_empty(head)) {
        return false;
    }
    float eyes = find_eye_level(surface, head);
    // The ears and the nose end below this.
    ScrimBounds skull = head_above(surface, scrim_lerp(eyes, head.high.y, 0.25f));
    scalp->centre = scrim_bounds_centre(skull);
    scalp->centre.y = eyes;
    ScrimVec3 size = scalp->half_size = scrim_vec3_subtract(skull.high, scalp->centre);
    scalp->unit = (size.x + size.y + size.z) / 3;
    return scrim_min(size.x, scrim_min(size.y, size.z)) > 1e-3f * surface->height;
}

/// A triangle as seen from the middle of the ball, and how often it may yet be halved.
typedef struct Facet {
    ScrimVec3 corners[3];
    int splits;
} Facet;

/// The corner at which the edge starts that is most in need of halving, or -1.
static int find_widest(const Facet *facet) {
    int widest = -1;
    float least = FLAT_COSINE;
    for (int i = 0; i < 3 && facet->splits > 0; i++) {
        ScrimVec3 from = facet->corners[i], to = facet->corners[(i + 1) % 3];
        float cosine = scrim_vec3_dot(from, to) / (scrim_vec3_length(from) * scrim_vec3_length(to));
        widest = cosine < least ? i : widest;
        least = scrim_min(cosine, least);
    }
    return widest;
}

static void map_facet(Facet facet, Relief *skin) {
    int widest = find_widest(&facet);
    if (widest >= 0) {
        int next = (widest + 1) % 3;
        facet.splits--;
        Facet other = facet;
        other.corners[widest] = facet.corners[next] =
            scrim_vec3_lerp(facet.corners[widest], facet.corners[next], 0.5f);
        map_facet(facet, skin);
        map_facet(other, skin);
        return;
    }
    for (int i = 0; i < 3; i++) {
        ScrimVec2 spot = scrim_spot_toward(facet.corners[i]);
        if (spot.x * spot.x + spot.y * spot.y > MAP_REACH * MAP_REACH) {
            return;
        }
        facet.corners[i] = scrim_vec3(spot.x, spot.y, scrim_vec3_length(facet.corners[i]));
    }
    scrim_relief_raise(skin, facet.corners);
}

static void map_skin(const Surface *surface, Scalp *scalp) {
    float joint_level = scrim_surface_joint(surface, SCRIM_BONE_HEAD).y;
    ScrimVec3 squeeze = {1 / scalp->half_size.x, 1 / scalp->half_size.y, 1 / scalp->half_size.z};
    scrim_relief_begin(&scalp->skin, (ScrimVec2){-MAP_REACH, -MAP_REACH},
                       (ScrimVec2){MAP_REACH, MAP_REACH}, 0);
    for (int i = 0; i < surface->triangle_count; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i];
        if (triangle->bone == SCRIM_BONE_NECK || is_of_head(triangle, joint_level)) {
            Facet facet = {.splits = MOST_SPLITS};
            for (int corner = 0; corner < 3; corner++) {
                facet.corners[corner] = scrim_vec3_multiply(
                    scrim_vec3_subtract(triangle->corners[corner], scalp->centre), squeeze);
            }
            map_facet(facet, &scalp->skin);
        }
    }
    scrim_relief_fill(&scalp->skin);
}

const Scalp *scrim_scalp_map(const Surface *surface, ScrimArena *arena, ScrimError *error) {
    Scalp *scalp = SCRIM_NEW(arena, Scalp, 1);
    if (!scalp) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    if (!measure_skull(surface, scalp)) {
        scrim_error_set(error, SCRIM_ERROR_UNSUPPORTED,
                        "%s has no head to put hair on: its head bone moves no mesh, or a flat one",
                        surface->rest->model->path);
        return NULL;
    }
    map_skin(surface, scalp);
    scalp->shell = scalp->skin;
    scrim_relief_blanket(&scalp->shell, SHELL_REACH);
    return scalp;
}
