/// Making cloth, and what it needs of a stage.
#ifndef SCRIM_STAGE_MAKE_CLOTH_H
#define SCRIM_STAGE_MAKE_CLOTH_H

#include "journal.h"

// make.c

/// Makes an object whose kind, source and values are filled in. `name` is without its wearer's.
bool scrim_stage_add_part(ScrimStage *stage, const char *name, int wearer, Object *object,
                          ScrimError *error);

// make_springs.c

/// Makes the parts of an actor's spring bones. It warns of those that cannot be cloth.
bool scrim_stage_make_springs(ScrimStage *stage, int actor, ScrimError *error);

// make_cloth.c

void scrim_cloth_take_material(const ScrimClothMaterial *material, ClothValues *values);
/// Gives the fields that a fabric sets their defaults.
void scrim_cloth_take_fabric(ScrimObjectKind kind, ClothValues *values);
/// Cuts the cloth or garment of an object that is about to be made, and adds its part.
bool scrim_stage_cut(ScrimStage *stage, Object *object, ScrimError *error);

// wear.c

/// Fails if the settings give what this garment does not have.
bool scrim_garment_check(const ClothValues *values, ScrimSettings settings, ScrimError *error);
/// The fields of a skirt's petticoat, or NULL when memory runs out.
const ScrimData *scrim_petticoat_fields(const ClothValues *skirt, ScrimArena *arena);
bool scrim_stage_fit_garment(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error);

// make_rig.c

/// Fails unless it is a list of texts.
bool scrim_check_names(const ScrimData *list, const char *field, const char *wanted,
                       ScrimError *error);
/// The actor's humanoid bones, and which nodes are cloth. `added` is NULL, or is about to be made.
bool scrim_stage_shape_of(ScrimStage *stage, int actor, const ScrimChains *added,
                          ScrimHumanoid *humanoid, ScrimError *error);
/// Each of these fills in a part of the cut of an object that is about to be made.
bool scrim_stage_cut_chains(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error);
bool scrim_stage_adhere(ScrimStage *stage, const Object *object, Cut *cut, ScrimError *error);
/// Takes new chains out of the skins and bodies that have been made of their actor on this tick.
bool scrim_stage_recut_skins(ScrimStage *stage, const Cut *cut, ScrimError *error);
/// Flags the nodes that the actor's bone chains move, with those of one that is about to be made.
bool *scrim_stage_find_loose(ScrimStage *stage, int actor, const ScrimChains *added);
bool scrim_stage_find_modelled(ScrimStage *stage, const char *name, int *actor, ScrimError *error);
const int *scrim_stage_find_bones(ScrimStage *stage, int actor, const ScrimData *names,
                                  const char *field, ScrimError *error);

// make_body.c

const ScrimBody *scrim_stage_body(ScrimStage *stage, int actor, const ScrimChains *added,
                                  ScrimError *error);
bool scrim_stage_find_bodies(ScrimStage *stage, const Object *object, Cut *cut, ScrimError *error);
/// A hand that swings past a skirt hooks its hem and lifts it over the waist, so a skirt meets
/// none.
const ScrimBody *scrim_stage_suit_body(ScrimStage *stage, const Cut *cut, int actor,
                                       const ScrimBody *body, ScrimError *error);

// make_skin.c

bool scrim_stage_make_skin(ScrimStage *stage, Object *object, ScrimSettings settings,
                           ScrimError *error);
/// Makes the model's space at rest ride on the skin's node.
bool scrim_skin_seat(const ScrimModel *model, Skin *skin, ScrimError *error);
/// Leaves out what the actor's bone chains move, since cloth must not meet its own rest shape.
bool scrim_stage_cut_skin(ScrimStage *stage, Skin *skin, const ScrimChains *added,
                          ScrimError *error);

// cloth_bones.c and affects.c

/// Of a garment from a file, at the playhead, in its actor's space; or NULL.
const ScrimPose *scrim_stage_costume_pose(ScrimStage *stage, int object, ScrimError *error);
/// A scene's `drive_bones`, whose context is the stage.
void scrim_stage_drive_bones(void *context, int actor, ScrimPose *pose);
/// Checks its form now, and its names when scrim_stage_check_aims is called at the tick's end.
bool scrim_stage_note_affects(ScrimStage *stage, const ScrimData *affects, ScrimSource source,
                              ScrimError *error);
bool scrim_stage_check_aims(ScrimStage *stage, ScrimError *error);

#endif
