/// Hair that hangs loose from a parting. It is a ring of tresses, open at the face. Each tress is
/// one strand of the solver, pinned where the hair starts to leave the skull, and a few drawn
/// locks.
#include "fall.h"
#include "groom.h"

#include <scrim/cast/hair.h>

/// Of each side, and of those the ones that fall in front of the shoulder.
enum { TRESSES = 11, FRONT_TRESSES = 3 };

/// Degrees: the bearing of the tress beside the face, and the descent of the pins.
static const float FIRST_BEARING = 63, PIN_DESCENT = 66;
/// By default it reaches this far below the neck, as a share of the body's height to the neck.
static const float FITTED_REACH = 0.2f;
/// In the scalp's units.
static const float STRAND_LIFT = 0.085f, SEGMENT = 0.36f, WAVELENGTH = 1.8f, WAVE_HEIGHT = 0.24f;
static const float TUCK = 0.3f;

/// One of the locks of every tress.
typedef struct Tier {
    float aside;  ///< From the middle of the tress, as a share of the way to the next.
    float lift;   ///< Over the shell.
    float length; ///< The least share of the tress's that it may have.
    float stray;  ///< How far its tip may curl away from the others.
    Lock lock;
} Tier;

static const Tier TIERS[] = {
    {0.5f, 0.045f, 0.85f, 0.03f, {0.46f, 0.13f, 0.6f, 0, 0.1f, 0.25f, .shadow = 0.28f}},
    {0, 0.115f, 0.97f, 0.14f, {0.38f, 0.28f, 0.55f, 0, 0.15f, 0.36f, .shadow = 0.08f}},
    {-0.45f, 0.175f, 0.68f, 0.24f, {0.2f, 0.3f, 0.4f, 0, 0.2f, 0.45f, .shadow = 0.02f}},
};

typedef struct Tress {
    float side;   ///< 1 on the left, and -1 on the right.
    float place;  ///< From 0 beside the face to 1 at the spine.
    float facing; ///< As for a fall.
    float length; ///< Below the eyes.
    float phase;  ///< Of its waves.
} Tress;

static float bearing_at(float place) {
    return scrim_lerp(FIRST_BEARING, 180, place);
}

/// The ends of a bob turn under, toward the neck. Longer hair has the shoulders in its way.
static void tuck(const Scalp *scalp, Tress tress, Path *path) {
    float reach = (scalp->centre.y - path->places[path->count - 1].point.y) / scalp->unit;
    float depth = TUCK * scrim_ramp(0.4f, 1, reach) *
                  (1 - scrim_ramp(1.3f, 1.9f, tress.length / scalp->unit));
    for (int i = 1; i <= FALL_PLACES; i++) {
        PathPlace *place = &path->places[path->count - 1 - FALL_PLACES + i];
        float share = (float)i / FALL_PLACES;
        place->point = scrim_vec3_add_scaled(place->point, place->outward,
                                             -depth * scalp->unit * share * share * share);
    }
}

/// Goes on from the brink of the head.
static void hang(const Groom *groom, const Trunk *trunk, Tress tress, float lift, Path *path) {
    const Scalp *scalp = groom->scalp;
    scrim_path_bridge(path, 40);
    float x = path->places[path->count - 1].point.x - scalp->centre.x;
    // Seen from behind, tresses crowd at the sides of the head. They even out as they fall.
    float even = tress.facing > 0 ? scrim_lerp(0.85f, 1.9f, tress.place) : 1.6f * (1 - tress.place);
    scrim_fall(trunk, scalp,
               (Fall){.facing = tress.facing,
                      .end_level = scalp->centre.y - tress.length,
                      .drift = 0.6f * (tress.side * even * scalp->half_size.x - x),
                      .clearance = lift * scalp->unit},
               path);
    tuck(scalp, tress, path);
}

static const Strand *add_strand(Groom *groom, const Trunk *trunk, Tress tress) {
    const Scalp *scalp = groom->scalp;
    const int steps = 12;
    float bearing = tress.side * bearing_at(tress.place), brink = scrim_fall_brink(scalp, bearing);
    Path path = {0};
    for (int i = 0; i <= steps; i++) {
        ScrimVec2 spot =
            scrim_spot(bearing, scrim_lerp(PIN_DESCENT, brink, (float)i / (float)steps));
        scrim_path_add(&path, scrim_scalp_point(scalp, spot, 1, STRAND_LIFT),
                       scrim_scalp_outward(scalp, spot));
    }
    hang(groom, trunk, tress, STRAND_LIFT, &path);
    float segments = scrim_path_length(&path) / (SEGMENT * scalp->unit);
    return scrim_groom_add_strand(groom, &path,
                                  (int)scrim_clamp(segments + 1, 5, GROOM_MOST_POINTS));
}

/// Hair leaves the parting sideways, and the crown in every direction.
static void comb_down(const Groom *groom, Tress tress, float lift, Path *path) {
    float bearing = tress.side * bearing_at(tress.place);
    float brink = scrim_fall_brink(groom->scalp, bearing);
    ScrimVec2 root = scrim_groom_parting(groom, scrim_clamp(0.06f + 1.3f * tress.place, 0, 1));
    ScrimVec2 away =
        scrim_spot(tress.side * scrim_lerp(88, 180, scrim_ramp(0.35f, 1.05f, tress.place)), 24);
    const ScrimVec2 controls[] = {root,
                                  {root.x + away.x, root.y + away.y},
                                  scrim_spot(bearing, brink - 24),
                                  scrim_spot(bearing, brink)};
    scrim_groom_comb(groom, controls, lift, 0.45f, path);
}

/// Waves run level round the head, so that neighbours nest. They only rise, to stay off the body.
static void curl(Groom *groom, Tress tress, const Tier *tier, Path *path) {
    float unit = groom->scalp->unit;
    float stray = scrim_groom_random(groom, -1, 1) * tier->stray * unit;
    float flick = scrim_groom_random(groom, -0.3f, 0.8f) * tier->stray * unit;
    float phase = tress.phase + scrim_groom_random(groom, -2, 2) * tier->stray;
    for (int i = COMB_PLACES; i < path->count; i++) {
        PathPlace *place = &path->places[i];
        float drop = (groom->scalp->centre.y - place->point.y) / unit;
        float fallen = (path->places[COMB_PLACES - 1].point.y - place->point.y) / unit;
        float height =
            (float)groom->measures.wave * WAVE_HEIGHT * unit * scrim_ramp(0, 1.8f, fallen);
        double turn = 2 * SCRIM_PI * drop / WAVELENGTH + phase;
        float end = scrim_max(1 - (float)(path->count - 1 - i) / (0.45f * FALL_PLACES), 0);
        float aside = tress.side * height * 1.3f * (float)scrim_sin(turn) + stray * end * end;
        float out = height * 0.7f * (1 + (float)scrim_cos(turn)) + flick * end * end;
        ScrimVec3 across = {place->outward.z, 0, -place->outward.x};
        place->point = scrim_vec3_add_scaled(scrim_vec3_add_scaled(place->point, across, aside),
                                             place->outward, out);
    }
}

static void add_tress(Groom *groom, const Trunk *trunk, Tress tress) {
    const Strand *strand = add_strand(groom, trunk, tress);
    for (int i = 0; i < SCRIM_COUNT(TIERS); i++) {
        const Tier *tier = &TIERS[i];
        Tress own = tress;
        own.place +=
            (tress.side * tier->aside + scrim_groom_random(groom, -0.12f, 0.12f)) / TRESSES;
        own.length *= scrim_groom_random(groom, tier->length, 1);
        float lift = tier->lift * scrim_groom_random(groom, 0.85f, 1.15f);
        Path path = {0};
        comb_down(groom, own, lift, &path);
        hang(groom, trunk, own, lift, &path);
        curl(groom, own, tier, &path);
        Lock lock = tier->lock;
        lock.width *= scrim_groom_random(groom, 0.85f, 1.15f);
        lock.shadow += scrim_groom_random(groom, 0, 0.25f);
        // The few tresses in front are seen from both sides, and must not look thin.
        lock.width *= tress.facing > 0 ? 1.15f : 1;
        lock.plumpness *= tress.facing > 0 ? 1.35f : 1;
        lock.strand = strand;
        scrim_groom_add_lock(groom, &path, lock);
    }
}

static void let_down(Groom *groom) {
    float length = groom->measures.length > 0
                       ? (float)groom->measures.length
                       : groom->scalp->centre.y + FITTED_REACH * groom->surface->height;
    const Trunk *trunk = scrim_trunk_map(groom->surface, groom->scalp, length, groom->scratch);
    if (!trunk) {
        groom->is_out_of_memory = true;
        return;
    }
    // A bob is cut level. Long hair is layered, shorter toward the face.
    float layering = 0.3f * scrim_ramp(1.2f, 4, length / groom->scalp->unit);
    for (int i = 0; i < 2 * TRESSES; i++) {
        int number = i < TRESSES ? i : 2 * TRESSES - 1 - i;
        Tress tress = {.side = i < TRESSES ? 1.0f : -1.0f,
                       .place = (float)number / (TRESSES - 0.5f),
                       .facing = number < FRONT_TRESSES ? 1.0f : -1.0f};
        float short_by =
            (1 - tress.place) * (1 - tress.place) + scrim_groom_random(groom, 0, 0.25f);
        tress.length = length * (1 - layering * short_by);
        tress.phase = 2 * tress.place + scrim_groom_random(groom, -0.4f, 0.4f);
        add_tress(groom, trunk, tress);
    }
    scrim_groom_add_cap(groom, scrim_groom_parting(groom, 1), 0.45f);
    scrim_groom_add_fringe(groom, 0.16f);
}

static const ScrimGarment *cut_hair(const ScrimFitting *fitting, ScrimArena *arena,
                                    ScrimError *error) {
    return scrim_groom_cut(fitting, let_down, NULL, arena, error);
}

/// A strand stands for a whole tress, which is thicker than the fabric's lock.
static void adjust_hair(ScrimClothMaterial *fabric) {
    fabric->radius = (ScrimTaper){0.007f, 0.008f};
}

const ScrimPattern SCRIM_HAIR = {.cut = cut_hair,
                                 .measures = {"length", "parting", "wave", "fringe"},
                                 .fabric = "hair",
                                 .color = {NAN, NAN, NAN},
                                 .layer = 5,
                                 .adjust = adjust_hair};
