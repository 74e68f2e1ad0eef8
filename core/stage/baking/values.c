#include "baking/baking.h"
#include "rows.h"

static const char *const LIGHTMAP_NAMES[] = {"indirect", "full", "none", NULL};
static const char *const PROBE_NAMES[] = {"fixed", "relit", "none", NULL};

const ScrimProperty SCRIM_BAKE_PROPERTIES[] = {
    SCRIM_PROPERTY(BakeValues, file, PATH, "Where the bake is kept.",
                   .unset = "the script's own name, with `.bake`"),
    SCRIM_PROPERTY(BakeValues, enabled, BOOLEAN,
                   "False draws as if there were no bake. `bake = false` is short for that.",
                   .initial = {1}),
    SCRIM_PROPERTY(BakeValues, lightmaps, CHOICE,
                   "What static props keep on their surfaces. `\"full\"` adds suns and lamps.",
                   .choices = LIGHTMAP_NAMES),
    SCRIM_PROPERTY(BakeValues, texel_size, NUMBER, "Of the lightmaps.", .unit = "m", .low = 0.01,
                   .high = 100, .initial = {0.2}),
    SCRIM_PROPERTY(BakeValues, probes, CHOICE,
                   "They light what has no lightmap. `\"relit\"` ones follow the sun and the sky.",
                   .choices = PROBE_NAMES, .initial = {SCRIM_PROBES_RELIT}),
    SCRIM_PROPERTY(BakeValues, probe_spacing, NUMBER, "Between probes that are near surfaces.",
                   .unit = "m", .low = 0.1, .high = 100, .initial = {1}),
    SCRIM_PROPERTY(BakeValues, bounces, INTEGER, "The most surfaces that light is followed over.",
                   .high = 256, .initial = {64}),
    SCRIM_PROPERTY(
        BakeValues, reflections, DATA,
        "A list of reflection probes, each `{ position, size, centre, blend }`; or false.",
        .unset = "one for each room",
        .lua_type = "boolean|{ position: scrim.Vector, size: scrim.Vector, centre: "
                    "scrim.Vector?, blend: number? }[]"),
    {0},
};

typedef struct SiteValues {
    ScrimDouble3 position, size, centre;
    double blend;
} SiteValues;

static const ScrimProperty SITE[] = {
    SCRIM_PROPERTY(SiteValues, position, VECTOR, "Where it looks from.", ANYWHERE,
                   .required = true),
    SCRIM_PROPERTY(SiteValues, size, VECTOR, "Of the box that it stands for.", .unit = "m",
                   .low = 0.01, .high = 1e5, .required = true),
    SCRIM_PROPERTY(SiteValues, centre, VECTOR, "Of that box.", ANYWHERE, .unset = "its position"),
    SCRIM_PROPERTY(SiteValues, blend, NUMBER, "How far outside the box it has faded out.",
                   .unit = "m", .low = 0.001, .high = 1000, .initial = {0.5}),
    {0},
};

static bool read_site(const ScrimData *fields, ScrimReflectionSite *site, ScrimError *error) {
    SiteValues values;
    ScrimArena scratch = {0};
    bool is_read = scrim_settings_fill(fields, SITE, NULL, &scratch, &values, error);
    scrim_arena_free(&scratch);
    if (!is_read) {
        return false;
    }
    ScrimVec3 half = scrim_vec3_scale(scrim_vec3_from_double3(values.size), 0.5f);
    ScrimVec3 centre = scrim_double3_relative(
        isnan(values.centre.x) ? values.position : values.centre, values.position);
    *site = (ScrimReflectionSite){values.position,
                                  {scrim_vec3_subtract(centre, half), scrim_vec3_add(centre, half)},
                                  (float)values.blend};
    return (fabsf(centre.x) <= half.x && fabsf(centre.y) <= half.y && fabsf(centre.z) <= half.z) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "its position must lie inside its box");
}

static bool read_sites(const ScrimData *list, ScrimBakeSettings *settings, ScrimError *error) {
    if (!list || list->type == SCRIM_DATA_BOOLEAN) {
        settings->reflections = !list || list->numbers[0] != 0;
        return true;
    }
    if (!scrim_data_is_list(list, -1)) {
        scrim_data_mismatch(list, "false, or a list of { position, size }", error);
        scrim_error_prefix(error, "bake.reflections ");
        return false;
    }
    if (list->item_count > SCRIM_MAX_REFLECTION_PROBES) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "bake.reflections has %d probes; the limit is %d", list->item_count,
                          SCRIM_MAX_REFLECTION_PROBES);
    }
    settings->reflections = list->item_count > 0;
    settings->site_count = list->item_count;
    for (int index = 0; index < list->item_count; index++) {
        if (!read_site(&list->items[index], &settings->sites[index], error)) {
            scrim_error_prefix(error, "bake.reflections[%d]: ", index + 1);
            return false;
        }
    }
    return true;
}

bool scrim_bake_values_read(const BakeValues *values, ScrimBakeSettings *settings,
                            ScrimError *error) {
    *settings = (ScrimBakeSettings){.lightmaps = (ScrimLightmapMode)values->lightmaps,
                                    .texel_size = (float)values->texel_size,
                                    .probes = (ScrimProbeMode)values->probes,
                                    .probe_spacing = (float)values->probe_spacing,
                                    .bounces = values->bounces};
    return read_sites(values->reflections, settings, error);
}
