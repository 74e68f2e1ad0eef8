/// A skirt is a ring of strands under a waistband. Each lies taut over the hips in an upright plane
/// through the waist's middle, and then falls away in a fold. A petticoat is cut the same way.
#include "finish.h"
#include "waist.h"

enum { STRANDS = 48, POINTS = 16, FOLDS = 12, LEVELS = 28 };

/// Shares of the body's height to the neck.
static const float CLEARANCE = 0.007f;
static const float CLIMB = 0.06f; ///< Below the band, over which the cloth comes to that clearance.
static const float THINNEST_LEG = 0.022f;  ///< A thinner one would slip between the strands.
static const float PETTICOAT_SHOW = 0.04f; ///< Below the hem of its skirt.

/// The length of a fitted skirt, as a share of the way from the waist to the knee.
static const float FITTED_LENGTH = 0.98f;
/// The hem of a fitted skirt is the waist, plus this many lengths: over half a circle.
static const float FITTED_FLARE = 3.9f;
/// The most by which the cloth may lean out from the vertical, as a sine.
static const float MOST_FULLNESS = 0.97f;
static const float PETTICOAT_FULLNESS = 0.7f; ///< As a share of its skirt's.
/// By how much crests lean out further than the skirt does, as a share of that.
static const float FOLD_DEPTH = 0.9f;
/// The share of its fullness that it loses at the sides, where the hands hang.
static const float FLAT_SIDES = 0.25f;

/// A fold is a column, and far stiffer than flat cloth, but strands do not stiffen each other. So
/// their `bend` is raised to its geometric mean with their density times these, in m^4/s^2.
static const float ROOT_BODY = 1, HEM_BODY = 0.15f;
/// In m/s. It keeps a jolt from throwing a skirt over the head, as real air would: that resists
/// with the square of speed, and the solver's does not.
static const float TOP_SPEED = 4;

typedef struct Skirt {
    const Workbench *bench;
    bool is_petticoat;
    Waist waist;
    Pattern pattern;
    float length;
    float depths[LEVELS];         ///< Below the band.
    float radii[LEVELS][STRANDS]; ///< That the cloth must reach there, to clear the body.
    float lengths[STRANDS];
} Skirt;

/// How far out along a spoke the capsules reach at one level.
static float reach_of_capsules(const Skirt *skirt, ScrimVec3 centre, ScrimVec3 heading) {
    const Workbench *bench = skirt->bench;
    float height = bench->surface.height, radius = height;
    // Steps as long as the clearance come to the outermost surface without passing it.
    for (int step = 0; step < 24 && radius > 0; step++) {
        float gap = scrim_workbench_clearance(bench, scrim_waist_bones(),
                                              scrim_vec3_add_scaled(centre, heading, radius));
        if (gap < 0.001f * height) {
            return radius;
        }
        radius -= gap;
    }
    return 0;
}

static void measure_body(Skirt *skirt) {
    const Girth *band = &skirt->waist.bottom;
    float height = skirt->bench->surface.height;
    for (int level = 0; level < LEVELS; level++) {
        float share = (float)(level + 1) / LEVELS, *radii = skirt->radii[level];
        float depth = scrim_min(skirt->length, height) * share * (0.3f + 0.7f * share);
        ScrimVec3 centre = scrim_vec3_add(band->centre, scrim_vec3(0, -depth, 0));
        Girth skin =
            scrim_girth_measure(&skirt->bench->surface, scrim_waist_bones(), centre, STRANDS);
        float climbed = scrim_min(depth / (CLIMB * height), 1);
        for (int strand = 0; strand < STRANDS; strand++) {
            float padded =
                reach_of_capsules(skirt, centre, scrim_spoke_heading((float)strand, STRANDS));
            float bare = skin.radii[strand];
            radii[strand] = scrim_lerp(bare, scrim_max(bare, padded), climbed) +
                            CLEARANCE * height * (skirt->is_petticoat ? climbed / 2 : climbed);
        }
        scrim_radii_tighten(radii, STRANDS);
        scrim_radii_round(radii, STRANDS);
        skirt->depths[level] = depth;
    }
}

/// From -1 in the trough of a fold to 1 on its crest. Folds differ, and come round without a seam.
static float fold_at(float across) {
    double turn = 2 * SCRIM_PI * across / STRANDS;
    return (
        float)(scrim_cos(FOLDS * turn + 0.8 * scrim_sin(3 * turn + 1) + 0.4 * scrim_sin(5 * turn)) *
               (0.85 + 0.15 * scrim_sin(4 * turn + 2)));
}

/// Segments are short at the top, to bend over the hips, and even where the skirt is free.
static float segment_share(int segment) {
    float sum = 0, own = 0;
    for (int i = 0; i < POINTS - 1; i++) {
        float weight = scrim_min(0.55f + 0.09f * (float)i, 1);
        sum += weight;
        own = i == segment ? weight : own;
    }
    return own / sum;
}

/// The sine of the least lean at which a straight line from a point clears all that is below it.
static float taut_lean(const Skirt *skirt, int strand, ScrimVec2 from, float step) {
    float lean = 0;
    for (int level = 0; level < LEVELS; level++) {
        float out = skirt->radii[level][strand] - from.x, down = skirt->depths[level] - from.y;
        if (out > 0 && down > step / 2) {
            lean = scrim_max(lean, out / sqrtf(out * out + down * down));
        }
    }
    return lean;
}

/// Gives the depth of the hem below the band.
static float lay_strand(const Skirt *skirt, int strand, float fullness) {
    ScrimVec3 heading = scrim_spoke_heading((float)strand, STRANDS);
    ScrimVec3 centre = skirt->waist.bottom.centre,
              *points = skirt->pattern.points + strand * POINTS;
    points[0] = skirt->pattern.pins[strand].point;
    ScrimVec2 place = {scrim_vec3_dot(scrim_vec3_subtract(points[0], centre), heading),
                       centre.y - points[0].y};
    fullness *= 1 - FLAT_SIDES * heading.x * heading.x * (1 - fullness);
    // A very full skirt is laid flat, as a circle is, and has no room for folds.
    float fold = FOLD_DEPTH * fullness * (1 - fullness) * fold_at((float)strand), travelled = 0;
    for (int i = 1; i < POINTS; i++) {
        float step = skirt->lengths[strand] * segment_share(i - 1);
        travelled += segment_share(i - 1);
        float taut = taut_lean(skirt, strand, place, step);
        float lean = fullness + fold * scrim_min(travelled * 2.5f, 1);
        lean = scrim_min(scrim_max(lean, taut), MOST_FULLNESS);
        place = (ScrimVec2){place.x + step * lean, place.y + step * sqrtf(1 - lean * lean)};
        points[i] = scrim_vec3_add_scaled(scrim_vec3(centre.x, centre.y - place.y, centre.z),
                                          heading, place.x);
    }
    return place.y;
}

/// Cloth that goes over a hip or a pouch is cut longer, so that the hem hangs level.
static void level_hem(Skirt *skirt) {
    float drops[STRANDS], mean = 0;
    for (int strand = 0; strand < STRANDS; strand++) {
        skirt->lengths[strand] = skirt->length;
        drops[strand] = lay_strand(skirt, strand, 0);
        mean += drops[strand] / STRANDS;
    }
    for (int strand = 0; strand < STRANDS; strand++) {
        skirt->lengths[strand] +=
            scrim_clamp(mean - drops[strand], -skirt->length / 4, skirt->length / 4);
    }
}

/// Lays all the strands, and gives the width round the hem.
static float drape(const void *context, float fullness) {
    const Skirt *skirt = context;
    float width = 0;
    for (int strand = 0; strand < STRANDS; strand++) {
        lay_strand(skirt, strand, fullness);
    }
    const ScrimVec3 *tips = skirt->pattern.points + POINTS - 1;
    for (int strand = 0; strand < STRANDS; strand++) {
        width += scrim_vec3_distance(tips[strand * POINTS], tips[(strand + 1) % STRANDS * POINTS]);
    }
    return width;
}

static float fitted_length(const Skirt *skirt) {
    const Surface *surface = &skirt->bench->surface;
    ScrimVec3 hip = scrim_surface_joint(surface, SCRIM_BONE_UPPER_LEG);
    float thigh = scrim_vec3_distance(hip, scrim_surface_joint(surface, SCRIM_BONE_LOWER_LEG));
    return FITTED_LENGTH * (scrim_max(skirt->waist.bottom.centre.y - hip.y, 0) + thigh);
}

/// Gathers that start under the band, and merge into the folds.
static Relief skirt_relief(float across, float down) {
    double turn = 2 * SCRIM_PI * across / STRANDS;
    double wave =
        scrim_sin(34 * turn + 1.6 * scrim_sin(7 * turn) + 0.9 * scrim_sin(11 * turn + 3 * down));
    float reach = 0.55f + 0.2f * (float)scrim_sin(9 * turn);
    float left = scrim_max(1 - down / reach, 0);
    return scrim_wrinkle(wave, 0.22f * left * left * scrim_min(0.1f + 12 * down, 1));
}

/// It is drawn a little sunken where the skirt hides it, and ends in a frill.
static Relief petticoat_relief(float across, float down) {
    double turn = 2 * SCRIM_PI * across / STRANDS;
    float frill = scrim_clamp((down - 0.84f) / 0.16f, 0, 1);
    double wave = scrim_sin(36 * turn + 0.9 * scrim_sin(7 * turn));
    return (Relief){0.17f * frill * (float)wave - 0.15f * (1 - frill),
                    0.08f * frill * (1 - (float)wave)};
}

static bool finish_skirt(const Skirt *skirt) {
    float unit = 0.01f * scrim_min(skirt->bench->surface.height, 3 * skirt->length);
    Finish finish = {.detail = 5,
                     .relief = skirt_relief,
                     .thickness = 0.1f * unit,
                     .tapes = {{0, 2.2f * unit}, {3.1f * unit, 3.6f * unit}}};
    if (skirt->is_petticoat) {
        finish = (Finish){.detail = 5,
                          .relief = petticoat_relief,
                          .hidden = 0.33f,
                          .thickness = 0.07f * unit,
                          .tapes = {{0, 0.3f * unit}},
                          .scallop = 0.3f * unit};
    }
    return scrim_garment_finish(skirt->pattern.garment, &finish, skirt->bench->arena,
                                skirt->bench->error);
}

static bool cut_to_measure(Skirt *skirt) {
    const Workbench *bench = skirt->bench;
    ScrimMeasures measures = bench->measures;
    skirt->length = measures.length > 0 ? (float)measures.length : fitted_length(skirt);
    measure_body(skirt);
    level_hem(skirt);
    Draping draping = {.garment = "skirt",
                       .length = skirt->length,
                       .fitted_width =
                           scrim_girth_length(&skirt->waist.bottom) + FITTED_FLARE * skirt->length,
                       .most_fullness = MOST_FULLNESS,
                       .drape = drape,
                       .context = skirt};
    float fullness;
    if (!scrim_workbench_drape(bench, &draping, &fullness)) {
        return false;
    }
    if (skirt->is_petticoat) {
        float show = scrim_min(PETTICOAT_SHOW * bench->surface.height, skirt->length / 5);
        for (int strand = 0; strand < STRANDS; strand++) {
            skirt->lengths[strand] += show;
        }
        drape(skirt, PETTICOAT_FULLNESS * fullness);
    }
    return true;
}

static const ScrimGarment *cut_layer(const Workbench *bench, bool is_petticoat) {
    Skirt skirt = {.bench = bench, .is_petticoat = is_petticoat};
    if (!scrim_waist_find(bench, STRANDS, &skirt.waist) ||
        !scrim_pattern_begin(&bench->surface, SCRIM_BONE_HIPS, STRANDS, POINTS, bench->arena,
                             &skirt.pattern, bench->error)) {
        return NULL;
    }
    float height = bench->surface.height;
    for (int strand = 0; strand < STRANDS; strand++) {
        // A petticoat starts lower as well as further in, since broad hips send both out level.
        skirt.pattern.pins[strand] =
            is_petticoat ? scrim_waist_pin(bench, &skirt.waist, strand, 1.3f, -0.006f * height)
                         : scrim_waist_pin(bench, &skirt.waist, strand, 1, 0);
    }
    ScrimGarment *garment = skirt.pattern.garment;
    garment->shape.links = SCRIM_LINKS_RING;
    // Hands would snag it and lift it, and the chest would pinch it against a raised thigh.
    Contact contact = {.bones = scrim_waist_bones() | scrim_bone_pair(SCRIM_BONE_FOOT),
                       .ceiling = skirt.waist.top.centre.y,
                       .least_radius = THINNEST_LEG * height};
    bool is_cut = cut_to_measure(&skirt) && scrim_workbench_limit_body(bench, contact, garment) &&
                  finish_skirt(&skirt) &&
                  (is_petticoat || scrim_waist_add_band(bench, &skirt.waist, garment));
    return is_cut ? garment : NULL;
}

static const ScrimGarment *cut_skirt(const Workbench *bench) {
    return cut_layer(bench, false);
}

static const ScrimGarment *cut_petticoat(const Workbench *bench) {
    return cut_layer(bench, true);
}

static const ScrimGarment *fit_skirt(const ScrimFitting *fitting, ScrimArena *arena,
                                     ScrimError *error) {
    return scrim_workbench_cut(fitting, "skirt", cut_skirt, arena, error);
}

static const ScrimGarment *fit_petticoat(const ScrimFitting *fitting, ScrimArena *arena,
                                         ScrimError *error) {
    return scrim_workbench_cut(fitting, "petticoat", cut_petticoat, arena, error);
}

static void adjust(ScrimClothMaterial *fabric) {
    // Cloth lies close at the waist, and well clear of the knees.
    fabric->radius.root *= 0.25f;
    fabric->max_speed = (ScrimTaper){TOP_SPEED, TOP_SPEED};
    float weave = fabric->bend.root * fabric->density.root;
    fabric->bend.root = scrim_max(fabric->bend.root, sqrtf(ROOT_BODY * weave));
    fabric->bend.tip = scrim_max(fabric->bend.tip, sqrtf(HEM_BODY * weave));
}

const ScrimPattern SCRIM_SKIRT = {.cut = fit_skirt,
                                  .measures = {"length", "width"},
                                  .fabric = "cotton",
                                  .color = {0.03f, 0.11f, 0.25f},
                                  .layer = 2,
                                  .is_sheet = true,
                                  .adjust = adjust};

const ScrimPattern SCRIM_PETTICOAT = {.cut = fit_petticoat,
                                      .measures = {"length", "width"},
                                      .fabric = "cotton",
                                      .color = {0.9f, 0.85f, 0.75f},
                                      .layer = 1,
                                      .is_sheet = true,
                                      .adjust = adjust};
