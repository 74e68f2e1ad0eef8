/// What an author changes of a material.
#ifndef SCRIM_STAGE_LOOK_MATERIAL_H
#define SCRIM_STAGE_LOOK_MATERIAL_H

#include "rows.h"

/// What is not given is unset.
typedef struct MaterialValues {
    int shading, grain; ///< A ScrimShading and a ScrimGrain.
    ScrimDouble3 color, emissive, sheen, specular_color, scatter_color, shading_color;
    double alpha, alpha_cutoff, roughness, metallic, specular, sheen_roughness;
    double clearcoat, clearcoat_roughness, normal_scale, shading_tolerance;
    double scatter, pores, translucency, anisotropy, catchlight, map_repeat;
    const char *color_map, *normal_map, *roughness_map, *metallic_map, *occlusion_map;
    const char *emissive_map, *specular_map, *sheen_map, *clearcoat_map, *shading_map;
    const char *skin_masks, *reflection;
    bool flip_maps, flip_green, mirror;
} MaterialValues;

/// The fields of any object that is drawn.
typedef struct MaterialFields {
    MaterialValues material;
    const ScrimData *materials;
} MaterialFields;

extern const ScrimProperty SCRIM_MATERIAL_PROPERTIES[];
/// The rows of MaterialFields for a mesh, and for an object.
extern const ScrimProperty SCRIM_MESH_MATERIAL_FIELDS[], SCRIM_MATERIAL_FIELDS[];

/// What a prop's shape is made of.
ScrimMaterial scrim_plain_material(void);
/// Sets the values that tell it from glTF's default.
void scrim_material_values_make_plain(MaterialValues *values);

/// Changes all that the values give. It fails if a file cannot be read, which one that these
/// assets have read before always can.
bool scrim_material_values_apply(const MaterialValues *values, ScrimAssets *assets,
                                 ScrimMaterial *material, ScrimError *error);

/// Gives each number and colour that is set the value that it has in this material.
void scrim_material_values_update(MaterialValues *values, const ScrimMaterial *material);

/// Gives it another colour. A toon's shade follows.
void scrim_material_dye(ScrimMaterial *material, ScrimVec3 color);

#endif
