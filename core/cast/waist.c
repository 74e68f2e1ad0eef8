#include "waist.h"

/// Shares of the way from the hip joints up to the neck.
static const float LOWEST_WAIST = 0.2f, HIGHEST_WAIST = 0.38f;

/// Shares of the body's height to the neck.
static const float BAND_HEIGHT = 0.03f;
static const float EASE = 0.002f; ///< Between the band and the skin.
static const float BAND_THICKNESS = 0.004f;

uint64_t scrim_waist_bones(void) {
    uint64_t bones = 0;
    for (int bone = SCRIM_BONE_HIPS; bone <= SCRIM_BONE_UPPER_CHEST; bone++) {
        bones |= scrim_bone_pair(bone);
    }
    return bones | scrim_bone_pair(SCRIM_BONE_UPPER_LEG) | scrim_bone_pair(SCRIM_BONE_LOWER_LEG);
}

static Girth tape_at(const Surface *surface, ScrimVec3 axis, float level, int spoke_count) {
    Girth girth = scrim_girth_measure(surface, scrim_waist_bones(),
                                      scrim_vec3(axis.x, level, axis.z), spoke_count);
    scrim_radii_tighten(girth.radii, spoke_count);
    return girth;
}

/// Gives the middle of the band where it is shortest, or false if there is no skin to go round.
static bool find_narrowest(const Surface *surface, int spoke_count, ScrimVec3 *middle) {
    const int tries = 7;
    float hips = scrim_surface_joint(surface, SCRIM_BONE_UPPER_LEG).y, shortest = INFINITY;
    for (int i = 0; i < tries; i++) {
        float share = (float)i / (float)(tries - 1);
        float level = hips * (1 - scrim_lerp(LOWEST_WAIST, HIGHEST_WAIST, share));
        ScrimBounds bounds = scrim_girth_bounds(surface, scrim_waist_bones(), level);
        if (scrim_bounds_is_empty(bounds)) {
            continue;
        }
        Girth girth = tape_at(surface, scrim_bounds_centre(bounds), level, spoke_count);
        Girth below =
            tape_at(surface, girth.centre, level - BAND_HEIGHT * surface->height, spoke_count);
        // A trunk with no waist gets its band halfway.
        float length = (scrim_girth_length(&girth) + scrim_girth_length(&below)) *
                       (1 + 0.06f * fabsf(share - 0.5f));
        if (girth.hit_count > 0 && length < shortest) {
            shortest = length;
            *middle = girth.centre;
        }
    }
    return shortest < INFINITY;
}

/// Raises both edges, so that the straight band between them covers a cut `down` of the way.
static void cover(Waist *waist, const Girth *cut, float down) {
    for (int spoke = 0; spoke < cut->count; spoke++) {
        float band = scrim_lerp(waist->top.radii[spoke], waist->bottom.radii[spoke], down);
        float lack = scrim_max(cut->radii[spoke] - band, 0);
        waist->top.radii[spoke] += lack;
        waist->bottom.radii[spoke] += lack;
    }
}

bool scrim_waist_find(const Workbench *bench, int spoke_count, Waist *waist) {
    const Surface *surface = &bench->surface;
    ScrimVec3 middle = {0};
    if (!find_narrowest(surface, spoke_count, &middle)) {
        return SCRIM_FAIL(bench->error, SCRIM_ERROR_UNSUPPORTED,
                          "%s has no waist for a skirt: its hips and spine move no mesh there",
                          surface->rest->model->path);
    }
    float top = middle.y + BAND_HEIGHT * surface->height / 2;
    float bottom = middle.y - BAND_HEIGHT * surface->height / 2;
    waist->top = tape_at(surface, middle, top, spoke_count);
    waist->bottom = tape_at(surface, middle, bottom, spoke_count);
    for (int quarter = 1; quarter < 4; quarter++) {
        float down = (float)quarter / 4;
        Girth cut = tape_at(surface, middle, scrim_lerp(top, bottom, down), spoke_count);
        cover(waist, &cut, down);
    }
    Girth *edges[] = {&waist->top, &waist->bottom};
    for (int edge = 0; edge < 2; edge++) {
        scrim_radii_tighten(edges[edge]->radii, spoke_count);
        scrim_radii_round(edges[edge]->radii, spoke_count);
        for (int spoke = 0; spoke < spoke_count; spoke++) {
            edges[edge]->radii[spoke] += EASE * surface->height;
        }
    }
    return true;
}

Pin scrim_waist_pin(const Workbench *bench, const Waist *waist, int spoke, float down, float out) {
    // A band is stiff. It keeps its height and its line, even across a joint of a rigid doll.
    enum { SPREAD = 5 };
    int count = waist->top.count;
    SurfaceHit skin[2 * SPREAD];
    for (int i = 0; i < SPREAD; i++) {
        int near = (spoke + count + i - SPREAD / 2) % count;
        skin[2 * i] = waist->top.hits[near];
        skin[2 * i + 1] = waist->bottom.hits[near];
    }
    Pin pin = scrim_pin_among(&bench->surface, skin, 2 * SPREAD,
                              bench->surface.humanoid->nodes[SCRIM_BONE_HIPS]);
    pin.outward = scrim_spoke_heading((float)spoke, count);
    pin.point = scrim_vec3_lerp(scrim_girth_point(&waist->top, spoke),
                                scrim_girth_point(&waist->bottom, spoke), down);
    pin.point = scrim_vec3_add_scaled(pin.point, pin.outward, out);
    return pin;
}

bool scrim_waist_add_band(const Workbench *bench, const Waist *waist, ScrimGarment *garment) {
    // Down the band, and out from it in thicknesses: both edges roll under, inside a line of
    // stitches.
    static const ScrimVec2 PROFILE[] = {{0.04f, -1.5f}, {-0.03f, 0.2f}, {0.06f, 1},
                                        {0.16f, 0.75f}, {0.45f, 1},     {0.84f, 0.9f},
                                        {0.96f, 1.3f},  {1.06f, 0.8f},  {1, -1}};
    enum { RIB = SCRIM_COUNT(PROFILE) };
    int count = waist->top.count * RIB;
    ScrimVec3 *points = SCRIM_NEW(bench->scratch, ScrimVec3, count);
    Pin *pins = SCRIM_NEW(bench->arena, Pin, count);
    if (!points || !pins) {
        return SCRIM_FAIL_MEMORY(bench->error);
    }
    for (int i = 0; i < count; i++) {
        ScrimVec2 step = PROFILE[i % RIB];
        pins[i] = scrim_waist_pin(bench, waist, i / RIB, step.x,
                                  step.y * BAND_THICKNESS * bench->surface.height);
        points[i] = pins[i].point;
    }
    garment->trim_is_border = true;
    return scrim_workbench_add_trim(bench, points, pins, waist->top.count, RIB, garment);
}
