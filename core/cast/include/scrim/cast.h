/// Characters: which bone is which, what shape the body has, what it wears, and how cloth looks.
/// All that is made here feeds the solver, so it has the same bits on every machine.
#ifndef SCRIM_CAST_H
#define SCRIM_CAST_H

#include <scrim/cast/rig.h>

enum { SCRIM_BODY_MAX_TRIANGLES = 4000000 };

/// A capsule that rides on a node, in that node's space.
typedef struct ScrimBodyCapsule {
    int node;
    ScrimShape shape;
    ScrimVec3 escape; ///< As for a ScrimClothCollider. Only a garment's own body has any.
} ScrimBodyCapsule;

/// Solids that stand for a humanoid's skinned mesh.
typedef struct ScrimBody {
    int capsule_count;
    const ScrimBodyCapsule *capsules;
    /// Truer shapes, each maybe NULL: a simplified skin of the shoulders, neck, chest and back, and
    /// the head, which is rigid.
    const ScrimPatch *torso, *face;
    const bool *is_covered; ///< With either, for each node whether they stand for its capsules.
} ScrimBody;

/// Fits capsules to the model at rest. An error names the humanoid bones that it lacks.
const ScrimBody *scrim_body_fit(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                ScrimArena *arena, ScrimError *error);

/// What an author may ask of a garment. Lengths are in the model's own metres, and one that is 0 is
/// fitted to the body.
typedef struct ScrimMeasures {
    double length, width;
    double parting, wave; ///< Of hair.
    bool fringe;
} ScrimMeasures;

/// Whom a garment is cut for.
typedef struct ScrimFitting {
    const ScrimModel *model;
    const ScrimHumanoid *humanoid;
    const ScrimBody *body;
    ScrimMeasures measures;
} ScrimFitting;

/// Cloth that is cut to fit one model.
typedef struct ScrimGarment {
    int node;           ///< The bone that carries it.
    ScrimAffine offset; ///< The cloth's own space, in that node's.
    ScrimClothShape shape;
    const ScrimMesh *mesh;        ///< NULL, or its own in place of scrim_cloth_mesh's.
    const ScrimTexture *textures; ///< NULL, or one for each slot of that mesh's material.
    /// NULL, or a second mesh on the same joints, such as a gem, which keeps its own material.
    const ScrimMesh *ornament;
    const ScrimMaterial *ornament_material;
    /// NULL, or hems and stripes on the same joints, which are drawn in its `trim_color`.
    const ScrimMesh *border;
    bool trim_is_border;   ///< So is its trim, as a waistband is.
    const ScrimBody *body; ///< NULL, or what it meets in place of its wearer's.
    /// NULL, or for each piece of the model whether it is hidden while this is worn.
    const bool *replaced;
    const ScrimMesh *const
        *remnants; ///< For each of those: NULL, or a part that stays, as brows do.
    struct ScrimGarmentLayer *layer; ///< NULL, or the room in which scrim_garment_tuck works.
    bool meets_skin; ///< It meets the body's torso and face, and not the capsules there.
    /// NULL, or the fitted part that is not simulated, such as a collar. In the cloth's own space.
    const ScrimMesh *trim;
    int trim_joint_count;
    /// For the two functions that follow a pose. With no `pins`, it rides on its node alone.
    const struct ScrimGarmentPin *pins, *trim_pins;
    const struct ScrimGarmentBumps *bumps;
    const struct ScrimGarmentPadding *padding;
    bool has_even_seam;
} ScrimGarment;

/// A kind of garment: how it is cut, and what it is like unless the author says.
typedef struct ScrimPattern {
    const ScrimGarment *(*cut)(const ScrimFitting *fitting, ScrimArena *arena, ScrimError *error);
    const char *measures[6]; ///< The names of those that it takes.
    const char *fabric;
    ScrimVec3 color; ///< Not a number, if it is that of its wearer's hair.
    int layer;
    bool is_sheet;                              ///< Its strands are linked.
    void (*adjust)(ScrimClothMaterial *fabric); ///< NULL, or suits any fabric to this cut.
} ScrimPattern;

extern const ScrimPattern SCRIM_CAPE, SCRIM_SKIRT, SCRIM_SCARF;
/// It lies beneath a skirt of the same measures.
extern const ScrimPattern SCRIM_PETTICOAT;

/// Writes the `pin_moves` of a ScrimClothInput, one for each strand, for a finished pose.
void scrim_garment_move_pins(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *pin_moves);

/// Writes the matrices that skin its trim, within the cloth's own space, for a finished pose.
void scrim_garment_skin_trim(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *joints);

/// Sinks the matrices that skin one garment's mesh, wherever it would be drawn through another's.
/// Both have a `layer`. `offset` takes the inner one's space to the outer one's.
void scrim_garment_tuck(const ScrimGarment *inner, ScrimAffine *joints, const ScrimGarment *outer,
                        const ScrimAffine *outer_joints, ScrimVec3 offset);

/// The mesh that scrim_cloth_skin's matrices move: a smooth surface, to be drawn from both sides,
/// where strands are linked, and tubes of this radius where they are not.
const ScrimMesh *scrim_cloth_mesh(const ScrimClothShape *shape, ScrimTaper radius,
                                  ScrimArena *arena, ScrimError *error);

/// The same, with a chain of oval rings in place of each tube.
const ScrimMesh *scrim_cloth_mesh_of_rings(const ScrimClothShape *shape, ScrimTaper radius,
                                           ScrimArena *arena, ScrimError *error);

typedef struct ScrimFabric {
    ScrimClothMaterial material;
    ScrimShading shading; ///< This and the rest say how it looks.
    float roughness, specular, sheen, translucency, anisotropy;
    float lustre;   ///< The share of its colour that is reflected as a highlight, as a metal's is.
    bool has_rings; ///< Its lone strands are drawn as chains.
} ScrimFabric;

/// Ends with NULL.
extern const char *const SCRIM_FABRIC_NAMES[];

/// By its index among the names.
ScrimFabric scrim_fabric(int index);

#endif
