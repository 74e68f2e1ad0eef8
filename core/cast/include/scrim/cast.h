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
} ScrimBodyCapsule;

/// Solids that stand for a humanoid's skinned mesh.
typedef struct ScrimBody {
    int capsule_count;
    const ScrimBodyCapsule *capsules;
} ScrimBody;

/// Fits capsules to the model at rest. An error names the humanoid bones that it lacks.
const ScrimBody *scrim_body_fit(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                ScrimArena *arena, ScrimError *error);

/// A cape's measures, in metres in the model's space. Zero fits that one to the body.
typedef struct ScrimCapeMeasures {
    float length; ///< From the collar to the hem.
    float width;  ///< Along the hem.
} ScrimCapeMeasures;

/// Cloth that is cut to fit one model.
typedef struct ScrimGarment {
    int node;           ///< The bone that carries it.
    ScrimAffine offset; ///< The cloth's own space, in that node's.
    ScrimClothShape shape;
    /// NULL, or the fitted part that is not simulated, such as a collar. In the cloth's own space.
    const ScrimMesh *trim;
    int trim_joint_count;
    /// For the two functions that follow a pose.
    const struct ScrimGarmentPin *pins, *trim_pins;
    const struct ScrimGarmentBumps *bumps;
    const struct ScrimGarmentPadding *padding;
} ScrimGarment;

const ScrimGarment *scrim_garment_cape(const ScrimModel *model, const ScrimHumanoid *humanoid,
                                       const ScrimBody *body, ScrimCapeMeasures measures,
                                       ScrimArena *arena, ScrimError *error);

/// As scrim_cloth_start, but it leaves the garment behind the body in any pose. The input's first
/// colliders are the body's capsules.
bool scrim_garment_put_on(const ScrimGarment *garment, const ScrimBody *body, ScrimCloth *cloth,
                          const ScrimClothInput *input, float warm_up_seconds, ScrimJobs *jobs,
                          ScrimError *error);

/// Writes the `pin_moves` of a ScrimClothInput, one for each strand, for a finished pose.
void scrim_garment_move_pins(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *pin_moves);

/// Writes the matrices that skin its trim, within the cloth's own space, for a finished pose.
void scrim_garment_skin_trim(const ScrimGarment *garment, const ScrimPose *pose,
                             ScrimAffine *joints);

/// The mesh that scrim_cloth_skin's matrices move: a smooth surface, to be drawn from both sides,
/// where strands are linked, and tubes of this radius where they are not.
const ScrimMesh *scrim_cloth_mesh(const ScrimClothShape *shape, ScrimTaper radius,
                                  ScrimArena *arena, ScrimError *error);

/// The same, with a chain of oval rings in place of each tube.
const ScrimMesh *scrim_cloth_mesh_of_rings(const ScrimClothShape *shape, ScrimTaper radius,
                                           ScrimArena *arena, ScrimError *error);

typedef struct ScrimFabric {
    ScrimClothMaterial material;
    float roughness, specular, sheen; ///< How it looks.
    float lustre;   ///< The share of its colour that is reflected as a highlight, as a metal's is.
    bool has_rings; ///< Its lone strands are drawn as chains.
} ScrimFabric;

/// Ends with NULL.
extern const char *const SCRIM_FABRIC_NAMES[];

/// By its index among the names.
ScrimFabric scrim_fabric(int index);

#endif
