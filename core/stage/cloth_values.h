/// The struct that the tables of cloth, garments and bone chains describe.
#ifndef SCRIM_STAGE_CLOTH_VALUES_H
#define SCRIM_STAGE_CLOTH_VALUES_H

#include "cut.h"
#include "rows.h"

enum { ATTACH_BONE, ATTACH_SKIN };

/// Of a cloth or a garment.
typedef struct ClothValues {
    const ScrimData *strands, *roots, *collide_with, *petticoat;
    const char *type, *model;
    int garment, fabric, links, layer, attach;
    bool pin_tips, body;
    ScrimMeasures measures;
    double leaf_length, warm_up, gravity, keep_shape;
    ScrimDouble3 normal, color, trim_color;
    ScrimPair density, bend, bend_side, twist, damping, drag, lift, radius, friction;
    ScrimPair stretch, inertia, max_speed, angle_limit, max_distance, backstop;
    const ScrimSprungCloth *springs; ///< No field: what a file's spring bones were cut as.
    int over;                        ///< No field: as in a Cut.
} ClothValues;

/// The names end with NULL, and the patterns are in their order.
extern const char *const SCRIM_GARMENT_NAMES[];
extern const ScrimPattern *const SCRIM_PATTERNS[];

extern const ScrimProperty SCRIM_CLOTH_PROPERTIES[], SCRIM_GARMENT_PROPERTIES[],
    SCRIM_CHAINS_PROPERTIES[];

/// The rows among those that can change once it is made.
extern const ScrimProperty SCRIM_CLOTH_CHANGES[];

/// Checks the form of an `affects`, which may be NULL.
bool scrim_affects_check(const ScrimData *affects, ScrimError *error);

#endif
