/// What an author changes of a material.
#ifndef SCRIM_STAGE_LOOK_MATERIAL_H
#define SCRIM_STAGE_LOOK_MATERIAL_H

#include "rows.h"

typedef struct MaterialValues {
    ScrimDouble3 color, emissive, sheen;
    double alpha, roughness, metallic, specular;
} MaterialValues;

extern const ScrimProperty SCRIM_MATERIAL_PROPERTIES[];

#endif
