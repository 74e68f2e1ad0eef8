#include "look/material.h"

#define FROM_MODEL(otherwise) .unset = "the model's own, or " otherwise

const ScrimProperty SCRIM_MATERIAL_PROPERTIES[] = {
    SCRIM_PROPERTY(MaterialValues, color, COLOR, "The base colour.", SHARE, FROM_MODEL("0.6 grey")),
    SCRIM_PROPERTY(MaterialValues, alpha, NUMBER, "Below 1 it is see-through.", SHARE,
                   FROM_MODEL("1")),
    SCRIM_PROPERTY(MaterialValues, roughness, NUMBER, "0 is a mirror.", SHARE, FROM_MODEL("0.6")),
    SCRIM_PROPERTY(MaterialValues, metallic, NUMBER, "1 is a metal.", SHARE, FROM_MODEL("0")),
    SCRIM_PROPERTY(MaterialValues, specular, NUMBER, "Scales a non-metal's reflection.", SHARE,
                   FROM_MODEL("1")),
    SCRIM_PROPERTY(MaterialValues, emissive, COLOR, "The light that it gives off.", ANY_BRIGHTNESS,
                   FROM_MODEL("black")),
    SCRIM_PROPERTY(MaterialValues, sheen, COLOR, "The glow of fibres at a grazing angle.", SHARE,
                   FROM_MODEL("black")),
    {0},
};
