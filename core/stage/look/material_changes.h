/// The `material` and `materials` of a new object or of a `set`, with their names resolved and
/// their files read.
#ifndef SCRIM_STAGE_LOOK_MATERIAL_CHANGES_H
#define SCRIM_STAGE_LOOK_MATERIAL_CHANGES_H

#include "look/material.h"

/// How much of an object a change is for. A narrower one lies over a wider one, whichever is later.
typedef enum MaterialScope { SCOPE_OBJECT, SCOPE_MATERIAL, SCOPE_MESH, SCOPE_COUNT } MaterialScope;

typedef struct MaterialChange {
    MaterialScope scope;
    const char *name;       ///< Of the material, or else empty.
    int node;               ///< That carries the mesh, or else -1.
    ScrimSettings settings; ///< Of MaterialValues.
} MaterialChange;

typedef struct MaterialChanges {
    int count;
    const MaterialChange *items;
} MaterialChanges;

/// The materials of cloth that has a generated mesh.
enum { CLOTH_MATERIAL_MAIN, CLOTH_MATERIAL_TRIM, CLOTH_MATERIAL_ORNAMENT };
extern const char *const SCRIM_CLOTH_MATERIAL_NAMES[];

/// The node that carries the mesh of this name, or -1. It is in resolve.c.
int scrim_find_mesh(const ScrimModel *model, const char *name);

struct Object;
struct Cue;

/// Reads the fields of an object that is being made, and whose model is loaded, into it.
bool scrim_material_changes_make(ScrimStage *stage, const ScrimData *fields, struct Object *object,
                                 ScrimError *error);
/// Reads those of a `set` whose target is found.
bool scrim_material_changes_bind(ScrimStage *stage, const ScrimData *fields, struct Cue *cue,
                                 ScrimError *error);

/// Whether `upper` sets all that `lower` does.
bool scrim_material_changes_cover(MaterialChanges upper, MaterialChanges lower);

/// What a material of an object becomes at the playhead, on the mesh of this node or of none.
ScrimMaterial scrim_stage_change_material(ScrimStage *stage, int object, int node,
                                          ScrimMaterial material);

/// The mesh, with tangents if the material needs them; or NULL.
const ScrimMesh *scrim_assets_with_tangents(ScrimAssets *assets, const ScrimMesh *mesh,
                                            const ScrimMaterial *material, ScrimError *error);
/// Gives tangents to each draw whose material has come to need them.
bool scrim_describe_tangents(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);

#endif
