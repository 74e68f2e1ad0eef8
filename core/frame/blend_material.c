#include "blend.h"

void scrim_blend_material(ScrimMaterial *material, const ScrimMaterial *next, float share) {
    material->color = scrim_vec3_lerp(material->color, next->color, share);
    material->alpha = scrim_lerp(material->alpha, next->alpha, share);
    material->metallic = scrim_lerp(material->metallic, next->metallic, share);
    material->roughness = scrim_lerp(material->roughness, next->roughness, share);
    material->specular = scrim_lerp(material->specular, next->specular, share);
    material->emissive = scrim_vec3_lerp(material->emissive, next->emissive, share);
    material->sheen = scrim_vec3_lerp(material->sheen, next->sheen, share);
    ScrimToon *toon = &material->toon;
    toon->shade = scrim_vec3_lerp(toon->shade, next->toon.shade, share);
    toon->matcap = scrim_vec3_lerp(toon->matcap, next->toon.matcap, share);
    toon->rim = scrim_vec3_lerp(toon->rim, next->toon.rim, share);
    toon->outline = scrim_vec3_lerp(toon->outline, next->toon.outline, share);
}
