/// A cape is a sheet whose pins run from the front of one shoulder, round the back of the neck, to
/// the front of the other. Each strand goes back over the body, then falls away from it.
#include "capsule_fit.h"
#include "garment.h"

enum { STRANDS = 29, POINTS = 24 };

/// Shares of the body's height to the neck.
static const float FITTED_LENGTH = 0.84f;
static const float HIGHEST_PIN = 0.07f;
static const float PIN_LIFT = 0.004f;
static const float CLEARANCE = 0.005f;

/// How far out the corners are pinned, where the shoulder joints are at 1.
static const float SHOULDER_COVER = 1.1f;
/// The hem of a fitted cape is the shoulders' width, plus this share of its length.
static const float FITTED_FLARE = 0.9f;
/// The range of `fullness`: from a hem narrower than the shoulders to most of a half circle.
static const float LEAST_FULLNESS = -0.15f;
static const float MOST_FULLNESS = 3;

typedef struct Cape {
    const Surface *surface;
    const ScrimBody *body;
    ScrimShape *obstacles; ///< The body's capsules.
    float neck_radius, length;
    ScrimVec3 *points;
} Cape;

static float smooth_step(float from, float to, float value) {
    float share = scrim_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/// From 1 at the left edge to -1 at the right, which puts the front of the mesh outside.
static float place_across(int strand) {
    return 1 - 2 * (float)strand / (STRANDS - 1);
}

static uint64_t yoke_bones(void) {
    uint64_t bones = 0;
    for (int bone = SCRIM_BONE_SPINE; bone <= SCRIM_BONE_NECK; bone++) {
        bones |= UINT64_C(1) << bone;
    }
    for (int side = 0; side < 2; side++) {
        bones |= UINT64_C(1) << scrim_bone_on_side(SCRIM_BONE_SHOULDER, side);
        bones |= UINT64_C(1) << scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, side);
    }
    return bones;
}

/// Halfway up the neck.
static float neck_radius(const Surface *surface) {
    ScrimVec3 middle = scrim_vec3_scale(scrim_surface_joint(surface, SCRIM_BONE_HEAD), 0.7f);
    uint64_t bones = UINT64_C(1) << SCRIM_BONE_NECK | UINT64_C(1) << SCRIM_BONE_HEAD;
    return scrim_surface_exit(surface, bones, middle, scrim_vec3(1, 0, 0), surface->height)
               .point.x -
           middle.x;
}

/// From a point to the nearest capsule, of this node alone unless it is -1.
static float distance_to_body(const Cape *cape, int node, ScrimVec3 point) {
    float nearest = INFINITY;
    for (int i = 0; i < cape->body->capsule_count; i++) {
        if (node < 0 || cape->body->capsules[i].node == node) {
            nearest = scrim_min(nearest, scrim_shape_distance(&cape->obstacles[i], point));
        }
    }
    return nearest;
}

/// Finds a pin by looking out from a line between the neck and the shoulder joint: backward at the
/// nape, then further and further over the top. With less `wrap` it stays further back. Gives
/// false if the place will not do.
static bool find_pin(const Cape *cape, int strand, float wrap, SurfaceHit *pin) {
    const Surface *surface = cape->surface;
    float across = fabsf(place_across(strand));
    ScrimVec3 shoulder = scrim_surface_joint(surface, SCRIM_BONE_UPPER_ARM);
    if (shoulder.x * place_across(strand) < 0) {
        shoulder = scrim_surface_joint(surface,
                                       scrim_bone_on_side(SCRIM_BONE_UPPER_ARM, SCRIM_SIDE_RIGHT));
    }
    ScrimVec3 inside = scrim_vec3_scale(shoulder, SHOULDER_COVER * across);
    float nape = scrim_max(shoulder.y + 0.6f * cape->neck_radius, 0);
    inside.y = scrim_lerp(shoulder.y, nape, wrap * (1 - across));
    float neck = scrim_min(cape->neck_radius / fabsf(SHOULDER_COVER * shoulder.x), 0.5f);
    float degrees = scrim_lerp(25, 130, smooth_step(0, 0.55f + 0.9f * neck, across));
    double rise = wrap * degrees * SCRIM_RADIANS_PER_DEGREE;
    ScrimVec3 outward = {0, (float)scrim_sin(rise), -(float)scrim_cos(rise)};
    *pin = scrim_surface_exit(surface, yoke_bones(), inside, outward, surface->height / 2);
    pin->point = scrim_vec3_add_scaled(pin->point, outward, PIN_LIFT * surface->height);
    int head = surface->humanoid->nodes[SCRIM_BONE_HEAD];
    return pin->triangle && pin->point.y < HIGHEST_PIN * surface->height &&
           distance_to_body(cape, head, pin->point) > CLEARANCE * surface->height;
}

/// A toy's head may cover its shoulders, or it may have none. Then the pins retreat to its back.
static void pin_strands(const Cape *cape, const Pattern *pattern) {
    const int tries = 6;
    SurfaceHit pins[STRANDS];
    int placed = 0;
    for (int left = tries - 1; left >= 0 && placed < STRANDS; left--) {
        float wrap = (float)left / (float)(tries - 1);
        for (placed = 0; placed < STRANDS; placed++) {
            if (!find_pin(cape, placed, wrap, &pins[placed]) && left > 0) {
                break;
            }
        }
    }
    for (int strand = 0; strand < STRANDS; strand++) {
        scrim_pattern_pin(pattern, cape->surface, strand, pins[strand]);
        cape->points[strand * POINTS] = pins[strand].point;
    }
}

/// Segments are short at the top, to bend over the shoulders, and longer where the cape is free.
static float segment_length(const Cape *cape, int segment) {
    float sum = 0;
    float own = 0;
    for (int i = 0; i < POINTS - 1; i++) {
        float weight = scrim_min(0.45f + 0.07f * (float)i, 1);
        sum += weight;
        own = i == segment ? weight : own;
    }
    return cape->length * own / sum;
}

/// Where a segment ends that hangs in the upright plane of `heading`, at `lean` from the vertical
/// or as near to that as the body lets it.
static ScrimVec3 hang_segment(const Cape *cape, ScrimVec3 start, ScrimVec3 heading, double lean,
                              float length) {
    const double notch = 4 * SCRIM_RADIANS_PER_DEGREE;
    const double highest = 140 * SCRIM_RADIANS_PER_DEGREE;
    float wanted = CLEARANCE * cape->surface->height;
    float best = -INFINITY;
    ScrimVec3 best_end = start;
    for (int notches = 0; best < wanted && lean + notches * notch < highest; notches++) {
        ScrimVec3 way = scrim_vec3_scale(heading, (float)scrim_sin(lean + notches * notch));
        way.y = -(float)scrim_cos(lean + notches * notch);
        ScrimVec3 end = scrim_vec3_add_scaled(start, way, length);
        float clearance = distance_to_body(cape, -1, end);
        if (clearance > best) {
            best = clearance;
            best_end = end;
        }
    }
    return best_end;
}

/// Lays all the strands, and gives the width along the hem. A full cape is laid in ripples, so
/// that it starts near to how it will hang, and falls into folds of a pleasing size.
static float drape(const Cape *cape, float fullness) {
    float width = 0;
    for (int strand = 0; strand < STRANDS; strand++) {
        double across = place_across(strand);
        double turn = across * scrim_min(fullness * 45, 45 + fullness * 10);
        double ripple = scrim_cos(across * (17 + 3 * across));
        double lean = 12 + scrim_max(fullness, 0) * (2.5 * ripple + 5 * fullness);
        ScrimVec3 heading = {(float)scrim_sin(turn * SCRIM_RADIANS_PER_DEGREE), 0,
                             -(float)scrim_cos(turn * SCRIM_RADIANS_PER_DEGREE)};
        ScrimVec3 *points = cape->points + strand * POINTS;
        for (int i = 1; i < POINTS; i++) {
            points[i] = hang_segment(cape, points[i - 1], heading, lean * SCRIM_RADIANS_PER_DEGREE,
                                     segment_length(cape, i - 1));
        }
        width += strand > 0 ? scrim_vec3_distance(points[POINTS - 1], points[-1]) : 0;
    }
    return width;
}

static bool cut_to_width(const Cape *cape, float width, ScrimError *error) {
    float least = LEAST_FULLNESS;
    float most = MOST_FULLNESS;
    if (width > 0) {
        float narrowest = drape(cape, least);
        float widest = drape(cape, most);
        if (width < narrowest || width > widest) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "on this body, a cape %.3g m long can have a width from %.3g to %.3g "
                              "m, not %g",
                              cape->length, narrowest * 1.005, widest * 0.995, width);
        }
    } else {
        ScrimVec3 last_pin = cape->points[(STRANDS - 1) * POINTS];
        width = scrim_vec3_distance(cape->points[0], last_pin) + FITTED_FLARE * cape->length;
    }
    for (int halving = 0; halving < 10; halving++) {
        float middle = (least + most) / 2;
        *(drape(cape, middle) < width ? &least : &most) = middle;
    }
    return true;
}

static const ScrimGarment *cut_cape(const Surface *surface, const ScrimBody *body,
                                    ScrimCapeMeasures measures, ScrimArena *scratch,
                                    ScrimArena *arena, ScrimError *error) {
    Pattern pattern;
    if (!scrim_pattern_begin(surface, surface->chest, STRANDS, POINTS, arena, &pattern, error)) {
        return NULL;
    }
    Cape cape = {.surface = surface,
                 .body = body,
                 .obstacles = SCRIM_NEW(scratch, ScrimShape, body->capsule_count),
                 .length = measures.length > 0 ? measures.length : FITTED_LENGTH * surface->height,
                 .points = pattern.points};
    if (!cape.obstacles) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    for (int i = 0; i < body->capsule_count; i++) {
        cape.obstacles[i] = scrim_capsule_moved(
            body->capsules[i].shape, scrim_surface_node(surface, body->capsules[i].node));
    }
    cape.neck_radius = neck_radius(surface);
    pin_strands(&cape, &pattern);
    pattern.garment->shape.links = SCRIM_LINKS_SHEET;
    return cut_to_width(&cape, measures.width, error) ? pattern.garment : NULL;
}

const ScrimGarment *scrim_garment_cape(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                       const ScrimBody *body, ScrimCapeMeasures measures,
                                       ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    Surface surface;
    const ScrimGarment *garment = scrim_surface_make(model, humanoid, &scratch, &surface, error)
                                      ? cut_cape(&surface, body, measures, &scratch, arena, error)
                                      : NULL;
    scrim_arena_free(&scratch);
    return garment;
}
