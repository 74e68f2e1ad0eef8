/// A yoke is meshed as a ring of strands, called ribs here, that run from its edge to its collar.
#include "yoke.h"

/// The points of a rib. The lip turns its edge under.
enum { LIP, EDGE, NECKLINE = EDGE + 6, COLLAR_TOP = NECKLINE + 1, COLLAR_FOLD, COLLAR_EDGE, RIB };

/// Shares of the body's height to the neck.
static const float LIFT = 0.006f;
static const float THICKNESS = 0.003f;
static const float COLLAR_HEIGHT = 0.02f;

/// A level cut through the neck, as an ellipse.
typedef struct Section {
    ScrimVec3 centre;
    float half_width, half_depth; ///< Infinite where the cut is not through a neck.
} Section;

typedef struct Yoke {
    const Surface *surface;
    int rib_count;
    ScrimVec3 *points;
    Section neck; ///< Where it leaves the shoulders.
} Yoke;

static uint64_t trunk_bones(void) {
    uint64_t bones = 0;
    for (int bone = SCRIM_BONE_SPINE; bone <= SCRIM_BONE_NECK; bone++) {
        bones |= UINT64_C(1) << bone;
    }
    return bones;
}

static uint64_t yoke_bones(void) {
    uint64_t bones = trunk_bones();
    for (int side = 0; side < 2; side++) {
        bones |= UINT64_C(1) << scrim_bone_on_side(SCRIM_BONE_SHOULDER, side);
        bones |= UINT64_C(1) << scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side);
    }
    return bones;
}

static SurfaceHit look_out(const Surface *surface, ScrimVec3 inside, ScrimVec3 outward,
                           float reach) {
    SurfaceHit hit = scrim_surface_exit(surface, yoke_bones(), inside, outward, reach);
    hit.point = scrim_vec3_add_scaled(hit.point, outward, LIFT * surface->height);
    return hit;
}

SurfaceHit scrim_yoke_place(const Surface *surface, float across, float degrees) {
    ScrimVec3 left = scrim_surface_joint(surface, SCRIM_BONE_UPPER_ARM);
    ScrimVec3 right =
        scrim_surface_joint(surface, scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, SCRIM_SIDE_RIGHT));
    double rise = degrees * SCRIM_RADIANS_PER_DEGREE;
    return look_out(surface, scrim_vec3_lerp(right, left, (across + 1) / 2),
                    scrim_vec3(0, (float)scrim_sin(rise), -(float)scrim_cos(rise)),
                    surface->height / 2);
}

/// From inside the chest through a point near the skin.
static ScrimVec3 ray_through(const Surface *surface, ScrimVec3 point) {
    ScrimVec3 inside = scrim_surface_joint(surface, SCRIM_BONE_UPPER_ARM);
    inside.x = 0.8f * point.x;
    inside.y -= 0.03f * surface->height;
    return scrim_vec3_subtract(point, inside);
}

ScrimVec3 scrim_yoke_outward(const Surface *surface, ScrimVec3 point) {
    return scrim_vec3_normalize(ray_through(surface, point), scrim_vec3(0, 1, 0));
}

/// The place on the skin over or under a point. Where there is none, the point stays.
static SurfaceHit lay_on_skin(const Surface *surface, ScrimVec3 point) {
    ScrimVec3 ray = ray_through(surface, point);
    SurfaceHit hit = look_out(surface, scrim_vec3_subtract(point, ray),
                              scrim_yoke_outward(surface, point), 1.6f * scrim_vec3_length(ray));
    return hit.triangle ? hit : (SurfaceHit){.point = point};
}

static Section cut_neck(const Surface *surface, float share) {
    ScrimVec3 centre = scrim_vec3_scale(scrim_surface_joint(surface, SCRIM_BONE_HEAD), share);
    float reach = fabsf(scrim_surface_joint(surface, SCRIM_BONE_UPPER_ARM).x);
    SurfaceHit throat =
        scrim_surface_exit(surface, yoke_bones(), centre, scrim_vec3(0, 0, 1), reach);
    SurfaceHit nape =
        scrim_surface_exit(surface, yoke_bones(), centre, scrim_vec3(0, 0, -1), reach);
    centre = scrim_vec3_lerp(throat.point, nape.point, 0.5f);
    SurfaceHit side =
        scrim_surface_exit(surface, yoke_bones(), centre, scrim_vec3(1, 0, 0), 0.7f * reach);
    // What looks like a neck may be hidden inside a boxy trunk.
    SurfaceHit trunk =
        scrim_surface_exit(surface, trunk_bones(), centre, scrim_vec3(1, 0, 0), 2 * reach);
    if (!throat.triangle || !nape.triangle || !side.triangle ||
        trunk.point.x - centre.x > 0.7f * reach) {
        return (Section){centre, INFINITY, INFINITY};
    }
    return (Section){centre, side.point.x - centre.x, throat.point.z - centre.z};
}

/// Riggers put the neck's bone anywhere from the chest to the jaw, so this goes by the skin: the
/// neck begins at the lowest cut that is nearly as slim as the slimmest.
static bool find_neck(const Surface *surface, Section *neck) {
    enum { CUTS = 12 };
    Section cuts[CUTS];
    float slimmest = INFINITY;
    for (int i = 0; i < CUTS; i++) {
        cuts[i] = cut_neck(surface, (float)(i - 2) / (CUTS - 3));
        slimmest = scrim_min(slimmest, cuts[i].half_width + cuts[i].half_depth);
    }
    for (int i = 0; i < CUTS; i++) {
        if (cuts[i].half_width + cuts[i].half_depth < 1.25f * slimmest) {
            *neck = cuts[i];
            return true;
        }
    }
    return false;
}

/// Level, and away from the neck.
static ScrimVec3 heading_of(const Yoke *yoke, ScrimVec3 point) {
    return scrim_vec3_normalize(
        scrim_vec3(point.x - yoke->neck.centre.x, 0, point.z - yoke->neck.centre.z),
        scrim_vec3(0, 0, -1));
}

static void lay_rib(const Yoke *yoke, const Pattern *pattern, SurfaceHit edge, ScrimVec3 *rib,
                    Pin *pins) {
    const Surface *surface = yoke->surface;
    ScrimVec3 heading = heading_of(yoke, edge.point);
    // A neckline dips toward the throat.
    const Section *neck = &yoke->neck;
    ScrimVec3 offset = {1.25f * neck->half_width * heading.x,
                        -neck->half_depth * (0.15f + 0.45f * heading.z),
                        1.15f * neck->half_depth * heading.z};
    SurfaceHit neckline = lay_on_skin(surface, scrim_vec3_add(neck->centre, offset));
    for (int i = 0; i < RIB; i++) {
        float share = (float)(i - EDGE) / (NECKLINE - EDGE);
        SurfaceHit hit =
            i <= EDGE ? edge
            : i >= NECKLINE
                ? neckline
                : lay_on_skin(surface, scrim_vec3_lerp(edge.point, neckline.point, share));
        rib[i] = hit.point;
        pins[i] = scrim_pin_make(surface, hit, scrim_yoke_outward(surface, hit.point),
                                 pattern->garment->node);
    }
}

/// Taut cloth bridges the hollows beside collar bones and straps, so points only move outward.
static ScrimVec3 raised_to(const Surface *surface, ScrimVec3 point, ScrimVec3 neighbours) {
    ScrimVec3 outward = scrim_yoke_outward(surface, point);
    float depth = scrim_vec3_dot(scrim_vec3_subtract(neighbours, point), outward);
    return scrim_vec3_add_scaled(point, outward, scrim_max(depth, 0));
}

void scrim_yoke_smooth_outline(const Surface *surface, SurfaceHit *outline, int count) {
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < count; i++) {
            ScrimVec3 middle = scrim_vec3_lerp(outline[(i + count - 1) % count].point,
                                               outline[(i + 1) % count].point, 0.5f);
            outline[i].point = raised_to(surface, outline[i].point, middle);
        }
    }
}

static void bridge_hollows(const Yoke *yoke) {
    for (int round = 0; round < 12; round++) {
        for (int index = 0; index < yoke->rib_count; index++) {
            ScrimVec3 *rib = yoke->points + index * RIB;
            const ScrimVec3 *next = yoke->points + (index + 1) % yoke->rib_count * RIB;
            const ScrimVec3 *last =
                yoke->points + (index + yoke->rib_count - 1) % yoke->rib_count * RIB;
            for (int i = EDGE + 1; i <= NECKLINE; i++) {
                ScrimVec3 middle = scrim_vec3_lerp(last[i], next[i], 0.5f);
                if (i < NECKLINE) {
                    middle = scrim_vec3_lerp(middle, scrim_vec3_lerp(rib[i - 1], rib[i + 1], 0.5f),
                                             0.5f);
                }
                rib[i] = raised_to(yoke->surface, rib[i], middle);
            }
        }
    }
}

/// Turns the edge under, and stands a collar on the neckline that folds outward. It is low at the
/// throat, to clear the chin.
static void finish_rib(const Yoke *yoke, ScrimVec3 *rib) {
    float height = yoke->surface->height;
    ScrimVec3 outward = scrim_yoke_outward(yoke->surface, rib[EDGE]);
    ScrimVec3 heading = heading_of(yoke, rib[EDGE]);
    ScrimVec3 past = scrim_vec3_normalize(scrim_vec3_subtract(rib[EDGE], rib[EDGE + 1]), heading);
    rib[LIP] = scrim_vec3_add_scaled(scrim_vec3_add_scaled(rib[EDGE], past, THICKNESS * height),
                                     outward, -LIFT * height / 2);
    for (int i = EDGE; i < NECKLINE; i++) {
        float fading = (float)(NECKLINE - i) / (NECKLINE - EDGE);
        rib[i] = scrim_vec3_add_scaled(rib[i], outward, fading * THICKNESS * height);
    }
    static const ScrimVec2 PROFILE[] = {{0, 0.9f}, {0.35f, 1.1f}, {0.8f, 0.25f}};
    float front = scrim_max(heading.z, 0);
    float size = COLLAR_HEIGHT * height * (1 - 0.55f * front * front);
    for (int i = 0; i < SCRIM_COUNT(PROFILE); i++) {
        rib[COLLAR_TOP + i] = scrim_vec3_add_scaled(rib[NECKLINE], heading, size * PROFILE[i].x);
        rib[COLLAR_TOP + i].y += size * PROFILE[i].y;
    }
}

/// The yoke stands off the body with the sheet's pins, which are its first ribs. That fades toward
/// the collar, and round to the front.
static void set_standoff(int rib, int seam_count, int rib_count, Pin *pins) {
    const float fading_ribs = 6;
    float beyond = scrim_min((float)(rib + 1 - seam_count), (float)(rib_count - rib));
    for (int i = 0; i < NECKLINE; i++) {
        pins[i].standoff = scrim_clamp(1 - beyond / fading_ribs, 0, 1) *
                           scrim_min((float)(NECKLINE - i) / (NECKLINE - EDGE), 1);
    }
}

bool scrim_yoke_cut(const Pattern *pattern, const Surface *surface, const SurfaceHit *outline,
                    int outline_count, ScrimArena *arena, ScrimError *error) {
    Yoke yoke = {.surface = surface, .rib_count = outline_count};
    if (!find_neck(surface, &yoke.neck)) {
        return true;
    }
    yoke.points = SCRIM_NEW(arena, ScrimVec3, outline_count * RIB);
    int *counts = SCRIM_NEW(arena, int, outline_count);
    Pin *pins = SCRIM_NEW(arena, Pin, outline_count * RIB);
    if (!yoke.points || !counts || !pins) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int i = 0; i < outline_count; i++) {
        counts[i] = RIB;
        lay_rib(&yoke, pattern, outline[i], yoke.points + i * RIB, pins + i * RIB);
        set_standoff(i, pattern->garment->shape.strand_count, outline_count, pins + i * RIB);
    }
    bridge_hollows(&yoke);
    for (int i = 0; i < outline_count; i++) {
        for (int point = i * RIB + EDGE + 1; point < (i + 1) * RIB; point++) {
            pins[point].point = yoke.points[point];
        }
        finish_rib(&yoke, yoke.points + i * RIB);
    }
    ScrimClothShape shape = {.strand_count = outline_count,
                             .point_counts = counts,
                             .points = yoke.points,
                             .links = SCRIM_LINKS_RING,
                             .normal = {0, 1, 0}};
    ScrimGarment *garment = pattern->garment;
    garment->trim = scrim_cloth_mesh(&shape, (ScrimTaper){0}, arena, error);
    garment->trim_joint_count = outline_count * RIB;
    garment->trim_pins = pins;
    return garment->trim != NULL;
}
