// The baker of light probes.
#include "probes/steps.h"

#include <scrim/frame/daylight.h>

static ScrimBakerNeeds needs(const ScrimBakeSettings *settings) {
    uint64_t digest = scrim_hash_integer(settings->probes, (uint64_t)settings->bounces);
    return (ScrimBakerNeeds){.is_wanted = settings->probes != SCRIM_PROBES_NONE,
                             .sources = settings->probes == SCRIM_PROBES_RELIT
                                            ? SCRIM_FROM_LAMPS | SCRIM_FROM_EMISSION
                                            : SCRIM_FROM_ALL,
                             .settings = scrim_hash_bytes(digest, &settings->probe_spacing,
                                                          sizeof settings->probe_spacing)};
}

/// Each costs time whenever the light changes, so it takes only as many as leave out a hundredth of
/// the light in a closed room of the set's mean colour.
static int choose_bounces(const ScrimLightProbes *probes, int most) {
    float albedo = 0;
    for (int index = 0; index < probes->surfel_count; index++) {
        ScrimVec3 color = probes->surfels[index].albedo;
        albedo += scrim_max(color.x, scrim_max(color.y, color.z)) / (float)probes->surfel_count;
    }
    int bounces = 1;
    while (bounces < most && bounces < SCRIM_MOST_PROBE_BOUNCES &&
           powf(albedo, (float)bounces) > 0.01f) {
        bounces++;
    }
    return bounces;
}

static bool note_daylight(const ScrimBaking *baking, ScrimLightProbes *probes, ScrimError *error) {
    ScrimDaylight *daylight = SCRIM_NEW(baking->arena, ScrimDaylight, 1);
    ScrimPanoramaLight panorama = {0};
    probes->daylight = daylight;
    return (daylight &&
            scrim_daylight_describe(baking->frame, probes->ray_count, &panorama, daylight)) ||
           SCRIM_FAIL_MEMORY(error);
}

static bool bake_probes(const ScrimBaking *baking, ScrimBake *bake, ScrimError *error) {
    if (scrim_bounds_is_empty(scrim_tracer_bounds(baking->tracer))) {
        return true;
    }
    ScrimLightProbes *probes = SCRIM_NEW(baking->arena, ScrimLightProbes, 1);
    if (!probes) {
        return SCRIM_FAIL_MEMORY(error);
    }
    ScrimLightProbe *placed = scrim_probes_place(baking, probes, error);
    if (!placed || probes->probe_count == 0) {
        return placed != NULL;
    }
    if (!scrim_probes_look(baking, probes, placed, error) ||
        !scrim_probes_assign(baking, probes, error) || !note_daylight(baking, probes, error)) {
        return false;
    }
    probes->bounces = choose_bounces(probes, baking->settings.bounces);
    probes->is_relit = baking->settings.probes == SCRIM_PROBES_RELIT;
    bake->probes = probes;
    return true;
}

const ScrimBaker scrim_probe_baker = {.tag = "PROB",
                                      .name = "light probes",
                                      .needs = needs,
                                      .bake = bake_probes,
                                      .write = scrim_probes_write,
                                      .read = scrim_probes_read};
