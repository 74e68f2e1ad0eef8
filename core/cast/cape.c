/// A cape is a sheet that is sewn to the back of a yoke, from one shoulder to the other. Each
/// strand goes down over the body, then falls away from it.
#include "finish.h"
#include "girth.h"
#include "workbench.h"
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

/// A hand that swings forward faster than this is either leaving the cape, or has got behind it and
/// would whip it over the head. So it passes through.
static const ScrimVec3 ESCAPE = {0, 0, 1.5f};

/// In m/s, against the crack of a whip.
static const float TOP_SPEED = 8;

typedef struct Cape {
    const Workbench *bench;
    float length;
    ScrimVec3 *points;
} Cape;

/// From 1 at the left edge to -1 at the right, which puts the front of the mesh outside.
static float place_across(int strand) {
    return 1 - 2 * (float)strand / (STRANDS - 1);
}

/// With less `rise` the pins stay further down the back. Gives false if a place will not do.
static bool find_pins(const Cape *cape, float rise, SurfaceHit *pins) {
    const Surface *surface = &cape->bench->surface;
    uint64_t head = scrim_bone_pair(SCRIM_BONE_HEAD);
    float highest =
        scrim_surface_joint(surface, SCRIM_BONE_UPPER_ARM).y + HIGHEST_PIN * surface->height;
    bool all_do = true;
    for (int strand = 0; strand < STRANDS; strand++) {
        float across = place_across(strand);
        float degrees = scrim_lerp(SPINE_DEGREES, CORNER_DEGREES, across * across);
        SurfaceHit pin = scrim_yoke_place(surface, SHOULDER_COVER * across, rise * degrees);
        all_do =
            all_do && pin.triangle && pin.point.y < highest &&
            scrim_workbench_clearance(cape->bench, head, pin.point) > CLEARANCE * surface->height;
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

/// Lays all the strands, and gives the width along the hem. A full cape is laid in ripples, so
/// that it starts near to how it will hang, and falls into folds of a pleasing size.
static float drape(const void *context, float fullness) {
    const Cape *cape = context;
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
            points[i] =
                scrim_workbench_hang(cape->bench, points[i - 1], heading,
                                     lean * SCRIM_RADIANS_PER_DEGREE, segment_length(cape, i - 1));
        }
        width += strand > 0 ? scrim_vec3_distance(points[POINTS - 1], points[-1]) : 0;
    }
    return width;
}

static bool cut_to_width(const Cape *cape) {
    ScrimVec3 last_pin = cape->points[(STRANDS - 1) * POINTS];
    Draping draping = {.garment = "cape",
                       .length = cape->length,
                       .fitted_width = scrim_vec3_distance(cape->points[0], last_pin) +
                                       FITTED_FLARE * cape->length,
                       .least_fullness = LEAST_FULLNESS,
                       .most_fullness = MOST_FULLNESS,
                       .drape = drape,
                       .context = cape};
    float fullness;
    return scrim_workbench_drape(cape->bench, &draping, &fullness);
}

/// Soft gathers under the yoke.
static Relief cape_relief(float across, float down) {
    float left = scrim_max(1 - down / (0.42f + 0.12f * (float)scrim_sin(1.1 * across)), 0);
    return scrim_wrinkle(scrim_sin(3.3 * across + 1.2 * scrim_sin(0.9 * across)),
                         0.2f * left * left * scrim_min(14 * down, 1));
}

static bool finish_cape(const Cape *cape, ScrimGarment *garment) {
    float unit = 0.01f * scrim_min(cape->bench->surface.height, 2 * cape->length);
    Finish finish = {.detail = 4,
                     .relief = cape_relief,
                     .thickness = 0.11f * unit,
                     .tapes = {{0, 2.2f * unit}},
                     .binding = 1.1f * unit};
    return scrim_garment_finish(garment, &finish, cape->bench->arena, cape->bench->error);
}

static const ScrimGarment *cut_cape(const Workbench *bench) {
    const Surface *surface = &bench->surface;
    ScrimArena *arena = bench->arena;
    ScrimError *error = bench->error;
    Pattern pattern;
    if (!scrim_pattern_begin(surface, surface->chest, STRANDS, POINTS, arena, &pattern, error)) {
        return NULL;
    }
    float length = (float)bench->measures.length;
    Cape cape = {bench, length > 0 ? length : FITTED_LENGTH * surface->height, pattern.points};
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
        !scrim_pattern_add_padding(&pattern, surface, bench->body, arena, error)) {
        return NULL;
    }
    scrim_pattern_sew(&pattern, surface);
    pattern.garment->shape.links = SCRIM_LINKS_SHEET;
    Contact contact = {.bones = UINT64_MAX, .ceiling = INFINITY, .escape = ESCAPE};
    bool is_cut = cut_to_width(&cape) &&
                  scrim_workbench_limit_body(bench, contact, pattern.garment) &&
                  finish_cape(&cape, pattern.garment) &&
                  (!has_yoke || scrim_yoke_cut(&pattern, surface, outline, OUTLINE, arena, error));
    return is_cut ? pattern.garment : NULL;
}

static const ScrimGarment *fit_cape(const ScrimFitting *fitting, ScrimArena *arena,
                                    ScrimError *error) {
    return scrim_workbench_cut(fitting, "cape", cut_cape, arena, error);
}

static void adjust(ScrimClothMaterial *fabric) {
    fabric->max_speed = (ScrimTaper){TOP_SPEED, TOP_SPEED};
}

const ScrimPattern SCRIM_CAPE = {.cut = fit_cape,
                                 .measures = {"length", "width"},
                                 .fabric = "cotton",
                                 .color = {0.2f, 0.012f, 0.022f},
                                 .layer = 3,
                                 .is_sheet = true,
                                 .adjust = adjust};
