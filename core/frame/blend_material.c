#include "blend.h"

void scrim_blend_material(ScrimMaterial *material, const ScrimMaterial *next, float share) {
    scrim_material_blend(material, next, share);
}
