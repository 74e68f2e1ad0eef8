/// A cape is a sheet that is sewn to the back of a yoke, from one shoulder to the other. Each
/// strand goes down over the body, then falls away from it.
#include "capsule_fit.h"
#include "yoke.h"

enum { STRANDS = 25, POINTS = 24 };
/// The yoke's outline is the pins, and then these places round the front.
enum { FRONT_PLACES = 23, OUTLINE = STRANDS + FRONT_PLACES };

/// Shares of the body's height to the neck.
static const float FITTED_LENGTH = 0.8f;
static const float HIGHEST_PIN = 0.09f; ///< Above the shoulder joints.
static const float CLEARANCE = 0.005f;

/// How far out the corners are pinned, where the shoulder joints are at 1.
static const float SHOULDER_COVER = 1.3f;
/// Where the yoke ends, in the degrees of scrim_yoke_place.
static const float SPINE_DEGREES = 12, CORNER_DEGREES = 32, BREAST_DEGREES = 192;
/// The hem of a fitted cape is the shoulders' width, plus this share of its length.
static const float FITTED_FLARE = 1.05f;
/// The range of `fullness`: from a hem narrower than the shoulders to most of a half circle.
static const float LEAST_FULLNESS = -0.15f;
static const float MOST_FULLNESS = 3;

typedef struct Cape {
    const Surface *surface;
    const ScrimBody *body;
    ScrimShape *obstacles; ///< The body's capsules.
    float length;
    ScrimVec3 *points;
} Cape;

/// From 1 at the left edge to -1 at the right, which puts the front of the mesh outside.
static float place_across(int strand) {
    return 1 - 2 * (float)strand / (STRANDS - 1);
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

/// With less `rise` the pins stay further down the back. Gives false if a place will not do.
static bool find_pins(const Cape *cape, float rise, SurfaceHit *pins) {
    const Surface *surface = cape->surface;
    int head = surface->humanoid->nodes[SCRIM_BONE_HEAD];
    float highest =
        scrim_surface_joint(surface, SCRIM_BONE_UPPER_ARM).y + HIGHEST_PIN * surface->height;
    bool all_do = true;
    for (int strand = 0; strand < STRANDS; strand++) {
        float across = place_across(strand);
        float degrees = scrim_lerp(SPINE_DEGREES, CORNER_DEGREES, across * across);
        SurfaceHit pin = scrim_yoke_place(surface, SHOULDER_COVER * across, rise * degrees);
        all_do = all_do && pin.triangle && pin.point.y < highest &&
                 distance_to_body(cape, head, pin.point) > CLEARANCE * surface->height;
        pins[strand] = pin;
    }
    return all_do;
}

/// A toy's head may cover its shoulders, or it may have none. Then the pins retreat down its back,
/// and this gives false, since there is no room for a yoke.
static bool place_pins(const Cape *cape, SurfaceHit *pins) {
    const int tries = 4;
    int left = tries;
    while (!find_pins(cape, (float)left / (float)tries, pins) && left > 0) {
        left--;
    }
    return left == tries;
}

/// Goes on from the pins, round the front.
static void close_outline(const Surface *surface, SurfaceHit outline[OUTLINE]) {
    for (int i = 0; i < FRONT_PLACES; i++) {
        // Half an ellipse, from the last pin to the first.
        double turn = SCRIM_PI * (i + 1) / (FRONT_PLACES + 1);
        outline[STRANDS + i] =
            scrim_yoke_place(surface, -SHOULDER_COVER * (float)scrim_cos(turn),
                             scrim_lerp(CORNER_DEGREES, BREAST_DEGREES, (float)scrim_sin(turn)));
    }
    scrim_yoke_smooth_outline(surface, outline, OUTLINE);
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
        if (widest < 1.03f * narrowest) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "on this body, a cape %.3g m long is too short to be given a width: "
                              "it is as wide as its seam, %.3g m",
                              cape->length, narrowest);
        }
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

/// An animal has all the bones of a humanoid, and a cape cut for it would stand out like a fan.
static bool check_upright(const Surface *surface, ScrimError *error) {
    bool has_foot = surface->humanoid->nodes[SCRIM_BONE_FOOT] >= 0;
    ScrimVec3 leg = scrim_vec3_subtract(
        scrim_surface_joint(surface, has_foot ? SCRIM_BONE_FOOT : SCRIM_BONE_LOWER_LEG),
        scrim_surface_joint(surface, SCRIM_BONE_UPPER_LEG));
    return -leg.y >= fabsf(leg.z) / 2 ||
           SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                      "%s does not stand upright, so it cannot wear a cape: at rest its legs lie "
                      "across the line of its spine, as on all fours",
                      surface->rest->model->path);
}

static const ScrimGarment *cut_cape(const Surface *surface, const ScrimBody *body,
                                    ScrimMeasures measures, ScrimArena *scratch, ScrimArena *arena,
                                    ScrimError *error) {
    Pattern pattern;
    if (!check_upright(surface, error) ||
        !scrim_pattern_begin(surface, surface->chest, STRANDS, POINTS, arena, &pattern, error)) {
        return NULL;
    }
    Cape cape = {.surface = surface,
                 .body = body,
                 .obstacles = SCRIM_NEW(scratch, ScrimShape, body->capsule_count),
                 .length =
                     measures.length > 0 ? (float)measures.length : FITTED_LENGTH * surface->height,
                 .points = pattern.points};
    if (!cape.obstacles) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    for (int i = 0; i < body->capsule_count; i++) {
        cape.obstacles[i] = scrim_capsule_moved(
            body->capsules[i].shape, scrim_surface_node(surface, body->capsules[i].node));
    }
    SurfaceHit outline[OUTLINE];
    bool has_yoke = place_pins(&cape, outline);
    if (has_yoke) {
        close_outline(surface, outline);
    }
    for (int strand = 0; strand < STRANDS; strand++) {
        ScrimVec3 outward = scrim_yoke_outward(surface, outline[strand].point);
        pattern.pins[strand] =
            scrim_pin_make(surface, outline[strand], outward, pattern.garment->node);
        pattern.pins[strand].standoff = 1;
    }
    if (!scrim_pattern_add_bumps(&pattern, surface, arena, error) ||
        !scrim_pattern_add_padding(&pattern, surface, body, arena, error)) {
        return NULL;
    }
    scrim_pattern_sew(&pattern, surface);
    pattern.garment->shape.links = SCRIM_LINKS_SHEET;
    bool is_cut = cut_to_width(&cape, (float)measures.width, error) &&
                  (!has_yoke || scrim_yoke_cut(&pattern, surface, outline, OUTLINE, arena, error));
    return is_cut ? pattern.garment : NULL;
}

static const ScrimGarment *fit_cape(const ScrimFitting *fitting, ScrimArena *arena,
                                    ScrimError *error) {
    ScrimArena scratch = {0};
    Surface surface;
    const ScrimGarment *garment =
        scrim_surface_make(fitting->model, fitting->humanoid, &scratch, &surface, error)
            ? cut_cape(&surface, fitting->body, fitting->measures, &scratch, arena, error)
            : NULL;
    scrim_arena_free(&scratch);
    return garment;
}

const ScrimPattern SCRIM_CAPE = {.cut = fit_cape,
                                 .measures = {"length", "width"},
                                 .fabric = "cotton",
                                 .color = {0.7f, 0.7f, 0.7f},
                                 .is_sheet = true};
