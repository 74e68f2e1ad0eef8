/// A scarf is a wrap with two tails, which are one sheet with a slit. Cloth does not meet itself,
/// so they hang well apart: one down the chest, and one thrown over the shoulder.
#include "finish.h"
#include "wrap.h"

enum { TAIL_STRANDS = 5, STRANDS = 2 * TAIL_STRANDS, POINTS = 22 };

/// Shares of the body's height to the neck.
static const float FITTED_LENGTH = 0.46f;
static const float FITTED_WIDTH = 0.095f;

/// The share of its width to which a tail is gathered in the wrap, and the most of the wrap that
/// it may take, in spokes.
static const float GATHERED = 0.62f, MOST_SPOKES = 7;

/// In m/s, against the crack of a whip.
static const float TOP_SPEED = 6;

typedef struct Tail {
    float spoke;  ///< Where it leaves the wrap.
    float facing; ///< Along Z.
    float length; ///< As a share of the scarf's.
} Tail;

static const Tail TAILS[] = {{2.6f, 1, 0.72f}, {13, -1, 1}};

static void lay_tail(const Workbench *bench, const Wrap *wrap, const Tail *tail, ScrimVec2 size,
                     Pattern pattern) {
    ScrimVec3 middle = scrim_wrap_pin(bench, wrap, tail->spoke).point;
    float spoke_length =
        scrim_vec3_distance(scrim_wrap_pin(bench, wrap, tail->spoke + 1).point, middle);
    float spread = scrim_min(GATHERED * size.x / scrim_max(spoke_length, 1e-30f), MOST_SPOKES);
    float step = tail->length * size.y / (POINTS - 1);
    for (int strand = 0; strand < TAIL_STRANDS; strand++) {
        float across = (float)strand / (TAIL_STRANDS - 1) - 0.5f;
        ScrimVec3 *points = pattern.points + strand * POINTS;
        pattern.pins[strand] = scrim_wrap_pin(bench, wrap, tail->spoke + across * spread);
        points[0] = pattern.pins[strand].point;
        float aside = middle.x + tail->facing * across * size.x - points[0].x;
        for (int i = 1; i < POINTS; i++) {
            ScrimVec3 start = points[i - 1];
            float closed = scrim_max(1 - (float)i / (0.6f * POINTS), 0);
            start.x = points[0].x + aside * (1 - closed * closed);
            points[i] = scrim_workbench_hang(bench, start, scrim_vec3(0, 0, tail->facing), 0, step);
        }
    }
}

/// Folds that run out of the wrap, and die away.
static Relief scarf_relief(float across, float down) {
    float left = 1 - 0.85f * scrim_min(1.4f * down, 1);
    return scrim_wrinkle(scrim_sin(3.6 * across + 0.8 * scrim_sin(5 * down) + 1), 0.26f * left);
}

/// A toy's head overhangs the wrap. If the tails met it, each nod would fling them.
static uint64_t bones_met(const Workbench *bench, const Wrap *wrap, const Pin *pins) {
    uint64_t head = scrim_bone_pair(SCRIM_BONE_HEAD);
    for (int strand = 0; strand < STRANDS; strand++) {
        if (scrim_workbench_clearance(bench, head, pins[strand].point) < wrap->thickness / 2) {
            return ~head;
        }
    }
    return UINT64_MAX;
}

static const ScrimGarment *cut_scarf(const Workbench *bench) {
    static const bool SLITS[STRANDS] = {[TAIL_STRANDS - 1] = true};
    const Surface *surface = &bench->surface;
    Wrap wrap;
    Pattern pattern;
    if (!scrim_wrap_wind(bench, &wrap) ||
        !scrim_pattern_begin(surface, surface->chest, STRANDS, POINTS, bench->arena, &pattern,
                             bench->error)) {
        return NULL;
    }
    ScrimMeasures asked = bench->measures;
    ScrimVec2 size = {asked.width > 0
                          ? (float)asked.width
                          : scrim_max(FITTED_WIDTH * surface->height, 6 * wrap.thickness),
                      asked.length > 0 ? (float)asked.length : FITTED_LENGTH * surface->height};
    for (int i = 0; i < SCRIM_COUNT(TAILS); i++) {
        Pattern own = {.points = pattern.points + i * TAIL_STRANDS * POINTS,
                       .pins = pattern.pins + i * TAIL_STRANDS};
        lay_tail(bench, &wrap, &TAILS[i], size, own);
    }
    ScrimGarment *garment = pattern.garment;
    garment->shape.links = SCRIM_LINKS_SHEET;
    garment->shape.slits = SLITS;
    float unit = 0.1f * scrim_min(size.x, size.y / 3);
    Finish finish = {
        .detail = 6,
        .relief = scarf_relief,
        .thickness = 0.09f * unit,
        .tapes = {{0, 0.7f * unit}, {2 * unit, 4.2f * unit}, {5.4f * unit, 6.1f * unit}},
        .binding = 0.35f * unit,
        .fringe = 3.6f * unit};
    Contact contact = {.bones = bones_met(bench, &wrap, pattern.pins), .ceiling = INFINITY};
    bool is_cut = scrim_workbench_limit_body(bench, contact, garment) &&
                  scrim_garment_finish(garment, &finish, bench->arena, bench->error) &&
                  scrim_wrap_add_trim(bench, &wrap, garment);
    return is_cut ? garment : NULL;
}

static const ScrimGarment *fit_scarf(const ScrimFitting *fitting, ScrimArena *arena,
                                     ScrimError *error) {
    return scrim_workbench_cut(fitting, "scarf", cut_scarf, arena, error);
}

static ScrimTaper times(ScrimTaper taper, float factor) {
    return (ScrimTaper){taper.root * factor, taper.tip * factor};
}

/// A broad sheet needs its stiffness across to keep from gathering. A narrow one with as much would
/// hang like a plank, where it should twist and catch the wind.
static void adjust(ScrimClothMaterial *fabric) {
    fabric->bend_side = times(fabric->bend_side, 0.04f);
    fabric->twist = times(fabric->twist, 0.1f);
    fabric->drag = times(fabric->drag, 2.5f);
    fabric->lift = times(fabric->lift, 1.5f);
    fabric->friction = times(fabric->friction, 0.6f);
    fabric->max_speed = (ScrimTaper){TOP_SPEED, TOP_SPEED};
}

const ScrimPattern SCRIM_SCARF = {.cut = fit_scarf,
                                  .measures = {"length", "width"},
                                  .fabric = "cotton",
                                  .color = {0.58f, 0.24f, 0.025f},
                                  .layer = 4,
                                  .is_sheet = true,
                                  .adjust = adjust};
