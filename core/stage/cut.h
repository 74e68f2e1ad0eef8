/// What the journal keeps of cloth, and of the bodies and skins that keep it out.
#ifndef SCRIM_STAGE_CUT_H
#define SCRIM_STAGE_CUT_H

#include <scrim/cast.h>
#include <scrim/cast/costume.h>
#include <scrim/cast/springs.h>

typedef struct Bodily {
    int actor;
    const ScrimBody *body;
    const struct Skin *skins[2]; ///< Its torso and face, if the cloth meets those.
    int skin_count;
} Bodily;

/// What any cloth is cut as.
typedef struct Cut {
    ScrimClothShape shape;
    int actor;                   ///< That it was made on, or -1.
    const ScrimGarment *garment; ///< Each of these pointers may be NULL.
    const ScrimChains *chains;   ///< Of its costume if it has one, or else of its actor.
    const ScrimCostume *costume; ///< With no chains, its shape has no strands.
    const ScrimSprungCloth *springs;
    const ScrimAffine *offset;     ///< Its own space in its bone's, if that is none of its fields.
    const ScrimAdhesion *adhesion; ///< For its pins, and then for its tips.
    ScrimAffine rest_space;        ///< With adhesion, its own space in the model's at rest.
    Bodily *bodies;                ///< That keep it out, its own actor's first.
    int *partners;                 ///< The actors of `collide_with`.
    int body_count, partner_count;
    int over; ///< The object that it is shown and removed with, such as its skirt; or 0.
    int point_count;
    ScrimBounds rest_bounds, pin_bounds;
    float longest; ///< The length of its longest strand.
    int part;      ///< Its number in the solver.
} Cut;

/// The chains that move its actor's own bones, or NULL.
static inline const ScrimChains *scrim_cut_own_chains(const Cut *cut) {
    return cut->costume ? NULL : cut->chains;
}

/// A collider that is a part of an actor's surface.
typedef struct Skin {
    int actor;
    const bool *is_chosen; ///< For each node of its model.
    const ScrimPatch *patch;
    bool is_face;
    int node;           ///< That carries a face, or -1.
    ScrimAffine offset; ///< The model's space at rest, in that node's.
} Skin;

#endif
