/// Turns shells into the pieces of a skinned model, at the height that was asked for.
#ifndef SCRIM_CAST_FIGURE_ASSEMBLY_H
#define SCRIM_CAST_FIGURE_ASSEMBLY_H

#include "face.h"

enum { MAX_PIECES = 12 };

/// The nodes that hold pieces. They come before the bones.
typedef enum Holder { HOLDER_BODY, HOLDER_FACE, HOLDER_EYES, HOLDER_HAIR, HOLDER_COUNT } Holder;

/// How a piece is skinned.
typedef enum Binding { BINDING_BODY, BINDING_HEAD, BINDING_EYE } Binding;

typedef struct Assembly {
    ScrimModel *model;
    const Anatomy *anatomy;
    float scale;
    ScrimNode *nodes;
    ScrimPiece *pieces;
    int joints[FIGURE_BONE_COUNT]; ///< Each bone's place in the skin.
} Assembly;

/// Gives the model its nodes and its skin. Each of these is false or NULL when memory runs out.
bool scrim_assembly_rig(Assembly *assembly);
/// Frees the shell. Those of any holder but the body's are modelled from HEAD_ORIGIN.
ScrimMesh *scrim_assembly_add(Assembly *assembly, Shell *shell, Holder holder, Binding binding,
                              ScrimMaterial material);
/// Fills the morph that takes a mesh to the shape of a shell, on one side or on both. Frees it.
bool scrim_assembly_morph(Assembly *assembly, const ScrimMesh *mesh, Shell *shell, float only_side,
                          ScrimMorph *morph);

#endif
