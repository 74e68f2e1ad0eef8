/// The set's foliage under the light pre-pass. A pixel holds the number of its material in a table,
/// from which the light volumes and one full-screen pass learn the rest.
#ifndef SCRIM_RENDER_VOLUMES_FOLIAGE_H
#define SCRIM_RENDER_VOLUMES_FOLIAGE_H

#include "blocks.h"
#include "scene.h"

struct ScrimGraph;

/// As in foliage/table.glsl and foliage/shade.frag.glsl.
enum { SCRIM_FOLIAGE_MATERIALS = 64, SCRIM_FOLIAGE_MAPS = 4 };

/// As in foliage/table.glsl.
typedef struct ScrimLeaf {
    ScrimVec3 color;
    float map; ///< Its place among the maps, or -1.
    ScrimVec3 emissive;
    float translucency;
    ScrimVec3 specular_color;
    float specular;
} ScrimLeaf;

typedef struct ScrimFoliageItem {
    int number;     ///< In the table, or -1.
    bool is_simple; ///< The table holds all of its material.
} ScrimFoliageItem;

/// A zeroed one is empty.
typedef struct ScrimFoliage {
    ScrimLeaf leaves[SCRIM_FOLIAGE_MATERIALS];
    const ScrimMaterial *maps[SCRIM_FOLIAGE_MAPS]; ///< One that has each colour map.
    int leaf_count, map_count;
    SCRIM_ARRAY(ScrimFoliageItem) items; ///< For the scene's, up to the last that is in the table.
    bool yields_to_motion;               ///< What moves needs its texels for its vectors.
    ScrimGpuBuffer table;
    ScrimBlocks blocks; ///< What the depth pre-pass knows of each leaf.
} ScrimFoliage;

void scrim_foliage_clear(ScrimFoliage *foliage);
/// Numbers an item's material, unless the table is full. Items are added in their order.
void scrim_foliage_add(struct ScrimGraph *graph, int item);
void scrim_foliage_upload(struct ScrimGraph *graph);
/// Whether the foliage pass shades this item, which then is drawn only in the depth pre-pass.
bool scrim_foliage_is_deferred(const struct ScrimGraph *graph, int item);
/// For the depth pre-pass of an item that has a number.
void scrim_foliage_bind_item(struct ScrimGraph *graph, int item);
void scrim_foliage_bind_table(struct ScrimGraph *graph);
void scrim_foliage_bind_maps(struct ScrimGraph *graph, int first_slot);
/// Frees host memory alone.
void scrim_foliage_free(ScrimFoliage *foliage);

/// Or -1.
static inline int scrim_foliage_number(const ScrimFoliage *foliage, int item) {
    return item < foliage->items.count ? foliage->items.items[item].number : -1;
}

#endif
