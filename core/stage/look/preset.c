#include "internal.h"

static const char *const SPACE_NAMES[] = {"world", "actor", "shot", NULL};
static const char *const LAMP_NAMES[] = {"point", "spot", NULL};

#define SPACE(Struct, what)                                                                        \
    SCRIM_PROPERTY(Struct, space, CHOICE,                                                          \
                   "Of its " what ". `actor` and `shot` start at the head, with +Y up, and +Z "    \
                   "where the actor faces or toward the camera.",                                  \
                   .choices = SPACE_NAMES)

static const ScrimProperty PRESET_KEY[] = {
    SCRIM_PROPERTY(PresetLight, color, COLOR, "Its colour.", ANY_BRIGHTNESS, .unset = "as it was"),
    SCRIM_PROPERTY(PresetLight, intensity, NUMBER, "As for a sun.", ANY_BRIGHTNESS,
                   .unset = "as it was"),
    {0},
};

static const ScrimProperty PRESET_RIM[] = {
    INLINE(PRESET_KEY),
    SCRIM_PROPERTY(PresetLight, direction, DIRECTION, "The way that it shines.", ANY_DIRECTION,
                   .unset = "as it was, or from behind the subject toward the camera"),
    SPACE(PresetLight, "`direction`"),
    {0},
};

static const ScrimProperty PRESET_EXTRA[] = {
    SCRIM_PROPERTY(LightValues, type, CHOICE, "What kind of lamp it is.", .choices = LAMP_NAMES),
    SCRIM_PROPERTY(ExtraValues, position, VECTOR, "Where it is.", ANYWHERE),
    SCRIM_PROPERTY(LightValues, direction, DIRECTION, "The way that a spot shines.", ANY_DIRECTION,
                   .unset = "at the head, or in the world straight down"),
    SPACE(ExtraValues, "`position` and `direction`"),
    INLINE(SCRIM_BEAM_PROPERTIES),
    {0},
};

static const ScrimProperty PRESET_PROBE[] = {
    SCRIM_PROPERTY(ProbeValues, color, SKY,
                   "Light from all around: a colour, an `.hdr` file or `\"studio\"`.",
                   ANY_BRIGHTNESS, .choices = SCRIM_PANORAMA_NAMES,
                   .unset = "as it was, or black beside `sky` or `ground`"),
    SCRIM_PROPERTY(ProbeValues, sky, COLOR, "More light, from above the horizon.", ANY_BRIGHTNESS,
                   .unset = "as it was, or black beside `color` or `ground`"),
    SCRIM_PROPERTY(ProbeValues, ground, COLOR, "More light, from below it.", ANY_BRIGHTNESS,
                   .unset = "as it was, or black beside `color` or `sky`"),
    SCRIM_PROPERTY(ProbeValues, intensity, SCALE,
                   "Multiplies all that, or else what lies beneath. Three numbers tint it.",
                   ANY_BRIGHTNESS, .unset = "as it was, or 1 for new light"),
    {0},
};

const ScrimProperty SCRIM_PRESET_PROPERTIES[] = {
    SCRIM_PROPERTY(PresetValues, name, TEXT, "What the player calls it.",
                   .unset = "its built-in name, or its file"),
    SCRIM_PROPERTY(PresetValues, key, GROUP, "The sun as actors see it.", .table = PRESET_KEY,
                   .lua_type = "Key"),
    SCRIM_PROPERTY(PresetValues, rim, GROUP,
                   "A light on actors alone, with no shadow. It starts white, at intensity 0.",
                   .table = PRESET_RIM, .lua_type = "Rim"),
    SCRIM_PROPERTY(PresetValues, extra, GROUP,
                   "Up to two lamps, which light the set too. They replace those beneath.",
                   .table = PRESET_EXTRA, .most_items = PRESET_EXTRAS,
                   .item_size = sizeof(ExtraValues), .lua_type = "Extra[]"),
    SCRIM_PROPERTY(PresetValues, ambient, GROUP,
                   "The light from all around on actors, in place of the environment's.",
                   .table = PRESET_PROBE, .has_shorthand = true, .lua_type = "Ambient|scrim.Sky"),
    SCRIM_PROPERTY(PresetValues, reflection, GROUP,
                   "What actors mirror, in place of the environment.", .table = PRESET_PROBE,
                   .has_shorthand = true, .lua_type = "Reflection|scrim.Sky"),
    SCRIM_PROPERTY(PresetValues, post, GROUP,
                   "Post effects, laid over the stage's. What it omits stays as it was.",
                   .table = SCRIM_POST_PROPERTIES, .lua_type = "Post"),
    {0},
};

static bool load_probe(ScrimStage *stage, ScrimSettings settings, size_t offset,
                       ScrimError *error) {
    const ScrimSetting *color = scrim_settings_find(settings, offset);
    return !color || !color->value.text ||
           scrim_find_panorama(stage->options.assets, color->value.text, error);
}

bool scrim_preset_load(ScrimStage *stage, ScrimSettings settings, ScrimError *error) {
    return load_probe(stage, settings, offsetof(ClipValues, preset.ambient.color), error) &&
           load_probe(stage, settings, offsetof(ClipValues, preset.reflection.color), error) &&
           scrim_post_load(stage, settings, offsetof(ClipValues, preset.post), error);
}
