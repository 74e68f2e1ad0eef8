/// Meshes, materials, skeletons and animations as plain data, and the readers that make them.
///
/// A reader checks every offset, count and index, and that every number is finite, so the layers
/// above trust what they get. Nothing changes after loading.
#ifndef SCRIM_MODEL_H
#define SCRIM_MODEL_H

#include <scrim/model/material.h>
#include <scrim/model/mesh.h>

typedef enum ScrimLightType { SCRIM_LIGHT_SUN, SCRIM_LIGHT_POINT, SCRIM_LIGHT_SPOT } ScrimLightType;

/// A light in a model. It sits on its node, and shines along the node's -Z.
typedef struct ScrimModelLight {
    int node;
    ScrimLightType type;
    ScrimVec3 color;
    float intensity;
    float range;                    ///< 0 for no limit.
    float inner_angle, outer_angle; ///< Radians from a spot's axis.
} ScrimModelLight;

typedef struct ScrimNode {
    const char *name; ///< Empty if the file gives none.
    int parent;       ///< An earlier node, or -1.
    ScrimTransform rest;
    int first_weight, weight_count; ///< Its morph weights, among the model's.
} ScrimNode;

typedef struct ScrimSkin {
    int joint_count;
    const int *joints; ///< Nodes.
    const ScrimAffine *inverse_binds;
} ScrimSkin;

/// One thing to draw. Its mesh has as many morphs as its node has weights.
typedef struct ScrimPiece {
    int node;
    int skin; ///< Or -1. A skinned piece follows its joints, and not its own node.
    const ScrimMesh *mesh;
    const ScrimMaterial *material;
    /// Where it is in its node's space, if it is one of that node's instances; or NULL.
    const ScrimAffine *instance;
} ScrimPiece;

typedef enum ScrimChannelPath {
    SCRIM_CHANNEL_POSITION,
    SCRIM_CHANNEL_ROTATION,
    SCRIM_CHANNEL_SCALE,
    SCRIM_CHANNEL_WEIGHTS,
} ScrimChannelPath;

typedef enum ScrimInterpolation {
    SCRIM_INTERPOLATION_STEP,
    SCRIM_INTERPOLATION_LINEAR,
    SCRIM_INTERPOLATION_CUBIC,
} ScrimInterpolation;

typedef struct ScrimChannel {
    int node;
    ScrimChannelPath path;
    ScrimInterpolation interpolation;
    int key_count;
    int width; ///< Floats in one value.
    const float *times;
    const float *values; ///< A cubic key has three: in-tangent, value, out-tangent.
} ScrimChannel;

typedef struct ScrimAnimation {
    const char *name; ///< Empty if the file gives none.
    float duration;   ///< Seconds from the file's time 0 to the last key.
    int channel_count;
    const ScrimChannel *channels;
} ScrimAnimation;

/// One row of a file's own table of humanoid bones.
typedef struct ScrimDeclaredBone {
    const char *name; ///< VRM 1.0's, in snake case: "left_upper_arm".
    int node;
} ScrimDeclaredBone;

typedef struct ScrimModel {
    ScrimArena arena; ///< Owns all below.
    const char *path;
    ScrimAffine root; ///< The parent of nodes that have none. It turns a VRM 0.x to face +Z.
    int node_count, piece_count, skin_count, light_count, animation_count;
    int weight_count, declared_bone_count;
    bool has_instances;
    const ScrimNode *nodes;   ///< Depth first, so each subtree is one unbroken run.
    const ScrimPiece *pieces; ///< Of the default scene, as are the lights.
    const ScrimSkin *skins;
    const ScrimModelLight *lights;
    const ScrimAnimation *animations;
    const float *rest_weights;
    const char *const *weight_names; ///< Empty where the file names no morph.
    const char *const *mesh_names;   ///< Or NULL. See scrim_model_mesh_name.
    const ScrimDeclaredBone *declared_bones;
    const struct ScrimActing *acting;   ///< Or NULL. See <scrim/model/acting.h>.
    const struct ScrimSprings *springs; ///< Or NULL. See <scrim/model/springs.h>.
} ScrimModel;

/// Reads a glTF 2.0, GLB, VRM, VRMA or BVH file. What it skips, it tells `warnings`.
ScrimModel *scrim_model_load(const char *path, ScrimReporter warnings, ScrimError *error);
/// An empty one, for code to fill from its arena. Messages call it by this `path`.
ScrimModel *scrim_model_create(const char *path, ScrimError *error);
void scrim_model_destroy(ScrimModel *model);

/// What the file calls the mesh that a node carries, or "".
static inline const char *scrim_model_mesh_name(const ScrimModel *model, int node) {
    return model->mesh_names ? model->mesh_names[node] : "";
}

/// The first node of this name, or -1.
int scrim_model_find_node(const ScrimModel *model, const char *name);

/// Light from all around, as an equirectangular picture. The top row is +Y and the middle is -Z.
typedef struct ScrimPanorama {
    uint64_t id;
    int width, height;
    const ScrimVec3 *pixels; ///< Linear, finite and not negative.
} ScrimPanorama;

/// Reads a Radiance .hdr file.
const ScrimPanorama *scrim_panorama_load(const char *path, ScrimArena *arena, ScrimError *error);

#endif
