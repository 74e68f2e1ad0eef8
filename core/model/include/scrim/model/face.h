/// Where the features of a model's face are, as plain data.
///
/// Face space holds the model at rest, with its own axes. The origin is between the eyes, as far
/// forward as the tip of the nose. Its unit is a metre on a head of ordinary size, whatever units
/// the model is in.
#ifndef SCRIM_MODEL_FACE_H
#define SCRIM_MODEL_FACE_H

#include <scrim/base.h>

/// In face space. Of a pair, it has the one at +X.
typedef struct ScrimFeatures {
    ScrimVec3 eye, cheek, ear, nose, mouth, chin;
    float side; ///< X of the side of the head, from which the ears stand out.
} ScrimFeatures;

/// A vertex in face space.
typedef struct ScrimSkinVertex {
    ScrimVec3 position;
    float skin; ///< 1 if it may be skin, or else 0.
    ScrimVec3 normal;
    float padding;
} ScrimSkinVertex;

/// Coordinates for a mesh that, unlike its UVs, have no seams, no mirroring and one scale.
typedef struct ScrimSkinChart {
    uint64_t id; ///< From scrim_unique_id.
    int vertex_count;
    const ScrimSkinVertex *vertices;
    float metres; ///< In a unit of face space, for the sizes of beads and drops.
    bool has_skin;
} ScrimSkinChart;

#endif
