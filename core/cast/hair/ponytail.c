/// Hair that is swept back to a tie, and the tail that springs from it. The tail is a few strands
/// of the solver, with drawn locks all round them.
#include "fall.h"
#include "groom.h"

#include <scrim/cast/hair.h>

enum { SWEPT_LOCKS = 30, TAIL_STRANDS = 5, TAIL_POINTS = 13, TAIL_LOCKS = 25, ARCH_PLACES = 16 };

/// On the scalp's map.
static const ScrimVec2 TIE = {0, -64};
/// In the scalp's units: the radius of the hair in the tie and where the tail is fullest, and how
/// far the tail goes straight before it arches over with this radius.
static const float TIE_RADIUS = 0.16f, TAIL_RADIUS = 0.43f, STALK = 0.24f, ARCH = 0.5f;
static const float WAVELENGTH = 2.5f, WAVE_HEIGHT = 0.42f;
/// By default it reaches this far below the neck, as a share of the body's height to the neck.
static const float FITTED_REACH = 0.13f;

static const ScrimMaterial TIE_MATERIAL = {.color = {0.42f, 0.02f, 0.035f},
                                           .specular_color = {1, 1, 1},
                                           .alpha = 1,
                                           .roughness = 0.55f,
                                           .specular = 0.5f,
                                           .sheen = {0.3f, 0.1f, 0.1f},
                                           .sheen_roughness = 0.5f};

/// Draws a lock from the hairline to the tie, by the shortest way over the skull.
static void sweep_back(Groom *groom, float bearing, float lift, Lock lock) {
    const Scalp *scalp = groom->scalp;
    ScrimVec3 root = scrim_spot_direction(scrim_hairline(bearing)), tie = scrim_spot_direction(TIE);
    ScrimVec2 controls[4];
    for (int i = 0; i < 4; i++) {
        controls[i] =
            scrim_spot_toward(scrim_vec3_lerp(root, tie, scrim_lerp(0.03f, 1, (float)i / 3)));
    }
    Path path = {0};
    scrim_groom_comb(groom, controls, lift, 1.3f, &path);
    scrim_path_bridge(&path, 20);
    for (int i = 0; i < path.count; i++) {
        // It climbs into the tie.
        float near = 1 - scrim_ramp(0, 0.55f * scalp->unit,
                                    scrim_vec3_distance(path.places[i].point,
                                                        path.places[path.count - 1].point));
        path.places[i].point = scrim_vec3_add_scaled(path.places[i].point, path.places[i].outward,
                                                     0.1f * near * near * scalp->unit);
    }
    scrim_groom_add_lock(groom, &path, lock);
}

static void add_swept_hair(Groom *groom) {
    for (int i = 0; i < SWEPT_LOCKS; i++) {
        float bearing =
            360 * ((float)i + scrim_groom_random(groom, 0.35f, 0.65f)) / SWEPT_LOCKS - 180;
        // It is fuller on top than over the ears and the nape.
        float fullness = scrim_lerp(0.085f, 0.04f, scrim_ramp(30, 80, fabsf(bearing)));
        sweep_back(groom, bearing, fullness * (i % 2 ? 0.75f : 1.1f),
                   (Lock){.width = scrim_groom_random(groom, 0.32f, 0.4f),
                          .plumpness = 0.15f,
                          .root = 0.1f,
                          .tip = 0.3f,
                          .swell = 0.35f,
                          .taper = 0.55f,
                          .shadow = scrim_groom_random(groom, 0.03f, 0.25f)});
    }
}

/// The middle of the tail: out of the tie, over, and down the back. Its outward side starts on top.
static void lay_tail(const Groom *groom, const Trunk *trunk, float length, Path *path) {
    const Scalp *scalp = groom->scalp;
    ScrimVec3 point = scrim_scalp_point(scalp, TIE, 1, 0.1f), way = scrim_scalp_outward(scalp, TIE);
    double slope = scrim_atan2(way.y, fabsf(way.z)), lowest = -SCRIM_PI / 2 + 0.15;
    float arc = ARCH * (float)(slope - lowest);
    for (int i = 0; i <= ARCH_PLACES; i++) {
        double angle = slope + (lowest - slope) * scrim_max((float)i - 0.5f, 0) / ARCH_PLACES;
        float rise = (float)scrim_sin(angle), run = (float)scrim_cos(angle);
        scrim_path_add(path, point, scrim_vec3(0, run, rise));
        float step = scalp->unit * (i == 0 ? STALK : arc / ARCH_PLACES);
        point = scrim_vec3_add_scaled(point, scrim_vec3(0, rise, -run), step);
    }
    float left = length - scrim_path_length(path);
    scrim_fall(trunk, scalp,
               (Fall){.facing = -1,
                      .end_level = path->places[path->count - 1].point.y - left,
                      .clearance = TAIL_RADIUS * scalp->unit},
               path);
}

/// A line that keeps to one side of the tail's middle.
typedef struct Course {
    float turn;   ///< Radians round the tail.
    float depth;  ///< 0 in the middle, and 1 on the outside.
    float length; ///< In metres.
    float stray;  ///< In the scalp's units: how far out its tip flicks.
    float wave;
} Course;

static void follow_tail(const Groom *groom, const Path *middle, float length, Course course,
                        Path *path) {
    const int count = 48;
    float unit = groom->scalp->unit;
    for (int i = 0; i < count; i++) {
        float share = (float)i / (float)(count - 1), distance = share * course.length;
        PathPlace place = scrim_path_at(middle, distance);
        float swollen = scrim_ramp(0.1f, 1.25f, distance / unit);
        float radius = scrim_lerp(1.05f * TIE_RADIUS, TAIL_RADIUS, swollen) *
                       (1 - 0.65f * scrim_ramp(0.35f, 1.15f, distance / length));
        float end = scrim_max(2.5f * share - 1.5f, 0);
        // The tail winds a little as it falls.
        double turn = course.turn + 0.6f * course.wave * distance / unit;
        ScrimVec3 outward = scrim_vec3_scale(place.outward, (float)scrim_cos(turn));
        outward.x += (float)scrim_sin(turn);
        ScrimVec3 point = scrim_vec3_add_scaled(
            place.point, outward, unit * (radius * course.depth + course.stray * end * end));
        double phase = 2 * SCRIM_PI * distance / (WAVELENGTH * unit);
        float height = course.wave * WAVE_HEIGHT * unit * scrim_ramp(0.8f, 2.8f, distance / unit);
        point.x += height * 0.7f * (float)scrim_sin(phase);
        point.z -= height * 0.5f * (1 + (float)scrim_cos(phase));
        scrim_path_add(path, point, outward);
    }
}

static void add_tail(Groom *groom, const Path *middle, float length) {
    const Strand *strands[TAIL_STRANDS];
    for (int i = 0; i < TAIL_STRANDS; i++) {
        // Strands of unequal length swing at unequal rates, and so the tail fans out.
        Course course = {.turn = 2 * (float)SCRIM_PI * (float)i / TAIL_STRANDS,
                         .depth = 0.3f,
                         .length = length * (1 - 0.06f * (float)(i * 2 % TAIL_STRANDS))};
        Path path = {0};
        follow_tail(groom, middle, length, course, &path);
        strands[i] = scrim_groom_add_strand(groom, &path, TAIL_POINTS);
    }
    for (int i = 0; i < TAIL_LOCKS; i++) {
        const int each = TAIL_LOCKS / TAIL_STRANDS, inner = each / 2;
        const Strand *strand = strands[i / each];
        bool is_inner = i % each == inner;
        float reach = scrim_vec3_distance(strand->points[0], strand->points[1]) * (TAIL_POINTS - 1);
        Course course = {.turn = 2 * (float)SCRIM_PI * (float)(i - inner) / TAIL_LOCKS,
                         .depth = is_inner ? 0.5f : scrim_groom_random(groom, 0.62f, 1),
                         .length = reach * (is_inner ? 1 : scrim_groom_random(groom, 0.72f, 1)),
                         .stray = is_inner ? 0 : scrim_groom_random(groom, -0.04f, 0.22f),
                         .wave = (float)groom->measures.wave};
        Path path = {0};
        follow_tail(groom, middle, length, course, &path);
        scrim_groom_add_lock(
            groom, &path,
            (Lock){.width = is_inner ? 0.4f : scrim_groom_random(groom, 0.22f, 0.36f),
                   .plumpness = 0.32f,
                   .root = 0.25f,
                   .swell = scrim_min(1.5f * groom->scalp->unit / course.length, 0.5f),
                   .taper = 0.5f,
                   .shadow = is_inner ? 0.35f : scrim_groom_random(groom, 0, 0.22f),
                   .strand = strand});
    }
}

/// A ruched band round the root of the tail.
static void add_tie(Groom *groom, const Path *middle) {
    enum { COLUMNS = 61, ROWS = 11, RUCHES = 10 };
    float unit = groom->scalp->unit;
    PathPlace place = scrim_path_at(middle, 0.1f * unit);
    ScrimVec3 left = {1, 0, 0}, axis = scrim_vec3_cross(place.outward, left);
    bool has_room = true;
    for (int i = 0; has_room && i < COLUMNS * ROWS; i++) {
        int column = i / ROWS, row = i % ROWS;
        ScrimVec2 uv = {(float)column / (COLUMNS - 1), (float)row / (ROWS - 1)};
        double turn = 2 * SCRIM_PI * uv.x, roll = 2 * SCRIM_PI * uv.y;
        ScrimVec3 out = scrim_quat_rotate(scrim_quat_from_axis(axis, turn), left);
        ScrimVec3 round = scrim_vec3_cross(axis, out);
        ScrimVec3 away = scrim_quat_rotate(scrim_quat_from_axis(round, roll), out);
        float swell = (float)scrim_cos(RUCHES * turn), slope = (float)scrim_sin(RUCHES * turn);
        ScrimVec3 centre = scrim_vec3_add_scaled(place.point, out, 1.15f * TIE_RADIUS * unit);
        has_room = SCRIM_PUSH(
            groom->ornament.vertices,
            (ClothVertex){
                .position = scrim_vec3_add_scaled(centre, away, (0.07f + 0.008f * swell) * unit),
                .normal =
                    scrim_vec3_normalize(scrim_vec3_add_scaled(away, round, 0.4f * slope), away),
                .tangent = {round.x, round.y, round.z, 1},
                .uv = uv,
                .shadow = 0.15f * (1 - swell),
                .influences = FIXED_TO_HEAD});
    }
    groom->is_out_of_memory |=
        !has_room || !scrim_mesher_join_grid(&groom->ornament, COLUMNS, ROWS, false);
}

static void tie_back(Groom *groom) {
    const Scalp *scalp = groom->scalp;
    float length = groom->measures.length > 0 ? (float)groom->measures.length
                                              : scalp->centre.y + 1.2f * scalp->unit +
                                                    FITTED_REACH * groom->surface->height;
    const Trunk *trunk = scrim_trunk_map(groom->surface, scalp, length, groom->scratch);
    if (!trunk) {
        groom->is_out_of_memory = true;
        return;
    }
    Path middle = {0};
    lay_tail(groom, trunk, length, &middle);
    add_tail(groom, &middle, length);
    add_tie(groom, &middle);
    add_swept_hair(groom);
    scrim_groom_add_cap(groom, TIE, 0.28f);
    scrim_groom_add_fringe(groom, 0.065f);
}

static const ScrimGarment *cut_ponytail(const ScrimFitting *fitting, ScrimArena *arena,
                                        ScrimError *error) {
    return scrim_groom_cut(fitting, tie_back, &TIE_MATERIAL, arena, error);
}

/// The tie packs the hair, which makes its root stiff enough to stand out from the head.
static void adjust_ponytail(ScrimClothMaterial *fabric) {
    fabric->radius = (ScrimTaper){0.02f, 0.016f};
    fabric->bend.root *= 5;
    fabric->bend_side = fabric->twist = fabric->bend;
}

const ScrimPattern SCRIM_PONYTAIL = {.cut = cut_ponytail,
                                     .measures = {"length", "parting", "wave", "fringe"},
                                     .fabric = "hair",
                                     .color = {NAN, NAN, NAN},
                                     .layer = 5,
                                     .adjust = adjust_ponytail};
