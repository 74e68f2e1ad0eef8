/// What the readers of expressions and node constraints share.
#ifndef SCRIM_MODEL_GLTF_ACTING_H
#define SCRIM_MODEL_GLTF_ACTING_H

#include "json.h"

#include <scrim/model/acting.h>

/// The limits that docs/acting.md states.
enum { GLTF_MAX_EXPRESSIONS = 4096, GLTF_MAX_CONSTRAINTS = 1024 };

/// The binds of the expression that is being read.
typedef struct GltfBinds {
    SCRIM_ARRAY(ScrimMorphBind) morphs;
    SCRIM_ARRAY(ScrimMaterialBind) materials;
} GltfBinds;

/// Keeps a number within a range far past any use, so that sums of them stay finite.
static inline float gltf_bounded(float number) {
    return scrim_clamp(number, -1e6f, 1e6f);
}

/// The model's, made when it is first needed. NULL on failure.
ScrimActing *gltf_acting(GltfReader *reader);

bool gltf_read_expressions(GltfReader *reader);
bool gltf_read_constraints(GltfReader *reader);

/// Makes the expression the preset that VRM 0.x or 1.0 spells so, if there is one.
void gltf_take_preset(const GltfReader *reader, const char *spelling, ScrimExpression *expression);

/// Binds the morph that `bind` names by "index", of this node of the model.
void gltf_bind_morph(GltfReader *reader, const json_t *bind, int node, float amount,
                     GltfBinds *binds);
/// Binds a part of the file's material of this index, if any mesh uses it.
void gltf_bind_material(GltfReader *reader, int material, ScrimMaterialPart part, ScrimVec4 target,
                        GltfBinds *binds);
/// Hands the binds to the expression, and leaves them empty for the next.
void gltf_keep_binds(GltfReader *reader, GltfBinds *binds, ScrimExpression *expression);

/// VRM 0.x's blend shape groups and eyes, from its extension.
void gltf_read_blend_shapes(GltfReader *reader, const json_t *vrm, GltfBinds *binds);

#endif
