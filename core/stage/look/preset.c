#include "look/preset.h"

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
    {0},
};
