/// Each item's material, as its shaders take it.
#ifndef SCRIM_RENDER_MATERIALS_MATERIALS_H
#define SCRIM_RENDER_MATERIALS_MATERIALS_H

#include "blocks.h"
#include "scene.h"

struct ScrimGraph;

/// In the order of SCRIM_MATERIAL_SWITCHES. The maps come first, as in ScrimTextureSlot.
enum {
    SCRIM_MATERIAL_COLOR_MAP,
    SCRIM_MATERIAL_METALLIC_ROUGHNESS_MAP,
    SCRIM_MATERIAL_NORMAL_MAP,
    SCRIM_MATERIAL_OCCLUSION_MAP,
    SCRIM_MATERIAL_EMISSIVE_MAP,
    SCRIM_MATERIAL_ROUGHNESS_MAP,
    SCRIM_MATERIAL_METALLIC_MAP,
    SCRIM_MATERIAL_SPECULAR_MAP,
    SCRIM_MATERIAL_SPECULAR_COLOR_MAP,
    SCRIM_MATERIAL_SHEEN_MAP,
    SCRIM_MATERIAL_SHEEN_ROUGHNESS_MAP,
    SCRIM_MATERIAL_CLEARCOAT_MAP,
    SCRIM_MATERIAL_CLEARCOAT_ROUGHNESS_MAP,
    SCRIM_MATERIAL_CLEARCOAT_NORMAL_MAP,
    SCRIM_MATERIAL_SHADING_MAP,
    SCRIM_MATERIAL_SHADE_MAP,
    SCRIM_MATERIAL_SHADE_SHIFT_MAP,
    SCRIM_MATERIAL_MATCAP_MAP,
    SCRIM_MATERIAL_RIM_MAP,
    SCRIM_MATERIAL_OUTLINE_WIDTH_MAP,
    SCRIM_MATERIAL_UV_SPEED_MAP,
    SCRIM_MATERIAL_MAPPED_UVS,
    SCRIM_MATERIAL_MOVING_UVS,
    SCRIM_MATERIAL_VERTEX_COLORS,
    SCRIM_MATERIAL_ALPHA_MASK,
    SCRIM_MATERIAL_ALPHA_BLEND,
    SCRIM_MATERIAL_SHEEN,
    SCRIM_MATERIAL_UNLIT,
    SCRIM_MATERIAL_TOON,
    SCRIM_MATERIAL_TOON_RIM,
    SCRIM_MATERIAL_CLEARCOAT,
    SCRIM_MATERIAL_SKIN,
    SCRIM_MATERIAL_HAIR,
    SCRIM_MATERIAL_EYE,
    SCRIM_MATERIAL_PORES,
    SCRIM_MATERIAL_GRAINED,
    SCRIM_MATERIAL_TRANSLUCENT,
    SCRIM_MATERIAL_CONFINED,
    SCRIM_MATERIAL_MIRROR,
};

#define SCRIM_WITH(name) SCRIM_ON(SCRIM_MATERIAL_##name)

/// A zeroed one is empty.
typedef struct ScrimMaterials {
    ScrimPool blocks, toons;
    ScrimGpuTexture reflectance;
    ScrimGpuTexture far_sides;      ///< Of skin, by which its thin parts are found.
    ScrimGpuTexture leaving, reach; ///< Beside DIFFUSE: skin's colour, and its `scatter_color`.
    ScrimGpuTexture spread;         ///< DIFFUSE, once it is spread along rows.
} ScrimMaterials;

/// Sets the items' switches, uploads the blocks that are new, and sorts the items.
void scrim_materials_prepare(struct ScrimGraph *graph);
/// For a shader with these switches of the item's.
void scrim_materials_bind(struct ScrimGraph *graph, int index, uint64_t switches);
/// Binds one map that a material has.
void scrim_materials_bind_map(struct ScrimGraph *graph, const ScrimMaterial *material,
                              ScrimTextureSlot map, int slot);
/// For a shader that reads no material. It is the same for every item, so their draws can be
/// joined.
void scrim_materials_bind_any(struct ScrimGraph *graph, uint64_t switches);
/// Those of an item's switches that decide where it has holes. None for most.
uint64_t scrim_materials_cutting(const ScrimItem *item);
/// Whether the light that enters it is left for the scatter pass.
bool scrim_item_scatters(const ScrimItem *item);
/// Whether any item does.
bool scrim_graph_has_skin(const struct ScrimGraph *graph);
/// Drops what it keeps between pictures. With a NULL device it frees host memory alone.
void scrim_materials_free(ScrimMaterials *materials, const ScrimGpu *gpu);

#endif
