#include "internal.h"

_Static_assert((int)SCRIM_PATH_MIX_PARTS == (int)SCRIM_POST_MAX_TABLES, "a frame holds each table");

static const char *const TONE_MAP_NAMES[] = {"film", "neutral", "none", NULL};

const ScrimProperty SCRIM_POST_PROPERTIES[] = {
    SCRIM_PROPERTY(
        PostValues, ambient_occlusion, NUMBER,
        "How much nearby things block the environment's light. 1 is true to life, and 0 is off.",
        .high = 4, .initial = {1}),
    SCRIM_PROPERTY(PostValues, ambient_occlusion_radius, NUMBER, "How near they must be.",
                   .unit = "m", .low = 0.001, .high = 1000, .initial = {1}),
    SCRIM_PROPERTY(PostValues, bloom, NUMBER,
                   "The share of all light that the lens scatters into a glow.", SHARE),
    SCRIM_PROPERTY(PostValues, bloom_radius, NUMBER,
                   "How far it goes, as a share of the picture's longer side.", .low = 0.02,
                   .high = 0.5, .initial = {0.2}),
    SCRIM_PROPERTY(PostValues, exposure, NUMBER, "Each stop doubles the picture's light.",
                   .unit = "stops", .low = -30, .high = 30),
    SCRIM_PROPERTY(PostValues, vignette, NUMBER, "The share of their light that the corners lose.",
                   SHARE),
    SCRIM_PROPERTY(PostValues, temperature, NUMBER,
                   "White balance: below 0 is cooler, and above is warmer.", .low = -2, .high = 2),
    SCRIM_PROPERTY(PostValues, tint, NUMBER,
                   "White balance: below 0 is greener, and above is more magenta.", .low = -2,
                   .high = 2),
    SCRIM_PROPERTY(PostValues, contrast, NUMBER,
                   "Multiplies the stops between any light and middle grey.", .low = 0.1, .high = 4,
                   .initial = {1}),
    SCRIM_PROPERTY(PostValues, saturation, NUMBER, "0 is black and white.", .high = 4,
                   .initial = {1}),
    SCRIM_PROPERTY(PostValues, tone_map, CHOICE, "How light is fitted to the screen's range.",
                   .choices = TONE_MAP_NAMES, .initial = {SCRIM_TONE_MAP_FILM}),
    SCRIM_PROPERTY(PostValues, lift, SCALE,
                   "What the screen shows for black, in red, green and blue.", .low = -1,
                   .high = 1),
    SCRIM_PROPERTY(PostValues, gamma, SCALE, "Above 1 brightens the tones between black and white.",
                   .low = 0.1, .high = 10, .initial = {1, 1, 1}),
    SCRIM_PROPERTY(PostValues, gain, SCALE, "What the screen shows for white.", .high = 10,
                   .initial = {1, 1, 1}),
    SCRIM_PROPERTY(
        PostValues, lut, PATH,
        "A .cube table that the picture goes through, in sRGB. A `blend` cross-fades it.",
        .unset = "none", .cross_fades = true),
    SCRIM_PROPERTY(PostValues, lut_amount, NUMBER, "How much of that table's change is made.",
                   SHARE, .initial = {1}),
    SCRIM_PROPERTY(PostValues, fade, NUMBER, "How far the picture has faded to `fade_color`.",
                   SHARE),
    SCRIM_PROPERTY(PostValues, fade_color, COLOR, "What `fade` fades to, as the screen shows it.",
                   SHARE),
    SCRIM_PROPERTY(PostValues, letterbox, NUMBER,
                   "How far black bars have slid in, toward `letterbox_aspect`.", SHARE),
    SCRIM_PROPERTY(PostValues, letterbox_aspect, NUMBER,
                   "The width over the height of what the bars leave.", .low = 0.1, .high = 10,
                   .initial = {2.39}),
    {0},
};

bool scrim_post_load(ScrimStage *stage, ScrimSettings settings, size_t offset, ScrimError *error) {
    const ScrimSetting *lut = scrim_settings_find(settings, offset + offsetof(PostValues, lut));
    return !lut || scrim_assets_color_table(stage->options.assets, lut->value.text, error);
}

static ScrimVec3 beyond_one(ScrimDouble3 values) {
    return scrim_vec3_subtract(to_floats(values), scrim_vec3(1, 1, 1));
}

static bool describe_tables(ScrimStage *stage, const PostValues *values, ScrimTableShare *tables,
                            ScrimError *error) {
    for (int index = 0; index < SCRIM_POST_MAX_TABLES; index++) {
        const char *path = values->lut.parts[index].path;
        float share = (float)(values->lut.parts[index].share * values->lut_amount);
        if (share > 0) {
            tables[index] = (ScrimTableShare){
                scrim_assets_color_table(stage->options.assets, path, error), share};
            if (!tables[index].table) {
                return false;
            }
        }
    }
    return true;
}

bool scrim_describe_post(ScrimStage *stage, const PostValues *values, ScrimPost *post,
                         ScrimError *error) {
    *post = (ScrimPost){.occlusion = (float)values->ambient_occlusion,
                        .occlusion_radius = (float)values->ambient_occlusion_radius,
                        .bloom = (float)values->bloom,
                        .bloom_radius = (float)values->bloom_radius,
                        .exposure = (float)values->exposure,
                        .vignette = (float)values->vignette,
                        .tone_map = (ScrimToneMap)values->tone_map,
                        .grade = {.temperature = (float)values->temperature,
                                  .tint = (float)values->tint,
                                  .contrast = (float)values->contrast - 1,
                                  .saturation = (float)values->saturation - 1,
                                  .lift = to_floats(values->lift),
                                  .gamma = beyond_one(values->gamma),
                                  .gain = beyond_one(values->gain)},
                        .fade = (float)values->fade,
                        .fade_color = to_floats(values->fade_color),
                        .letterbox = (float)values->letterbox,
                        .letterbox_aspect = (float)values->letterbox_aspect};
    return describe_tables(stage, values, post->tables, error);
}
