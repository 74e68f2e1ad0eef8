/// Making cloth, and what it needs of a stage.
#ifndef SCRIM_STAGE_MAKE_CLOTH_H
#define SCRIM_STAGE_MAKE_CLOTH_H

#include "journal.h"

// make_cloth.c

/// Gives the fields that a fabric sets their defaults.
void scrim_cloth_take_fabric(ScrimObjectKind kind, ClothValues *values);
/// Cuts the cloth or garment of an object that is about to be made, and adds its part.
bool scrim_stage_cut(ScrimStage *stage, Object *object, ScrimError *error);

// wear.c

bool scrim_stage_fit_garment(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error);

// make_rig.c

/// The actor's humanoid bones, and which nodes are cloth. `added` is NULL, or is about to be made.
bool scrim_stage_shape_of(ScrimStage *stage, int actor, const ScrimChains *added,
                          ScrimHumanoid *humanoid, ScrimError *error);
const ScrimBody *scrim_stage_body(ScrimStage *stage, int actor, const ScrimChains *added,
                                  ScrimError *error);
/// Each of these fills in a part of the cut of an object that is about to be made.
bool scrim_stage_cut_chains(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error);
bool scrim_stage_adhere(ScrimStage *stage, const Object *object, Cut *cut, ScrimError *error);
bool scrim_stage_find_bodies(ScrimStage *stage, const Object *object, Cut *cut, ScrimError *error);
/// Takes new chains out of the skins that their actor has been given on this tick.
bool scrim_stage_recut_skins(ScrimStage *stage, const Cut *cut, ScrimError *error);
bool scrim_stage_make_skin(ScrimStage *stage, Object *object, ScrimSettings settings,
                           ScrimError *error);

// cloth_bones.c and affects.c

/// A scene's `drive_bones`, whose context is the stage.
void scrim_stage_drive_bones(void *context, int actor, ScrimPose *pose);
/// Checks its form now, and its names when scrim_stage_check_aims is called at the tick's end.
bool scrim_stage_note_affects(ScrimStage *stage, const ScrimData *affects, ScrimSource source,
                              ScrimError *error);
bool scrim_stage_check_aims(ScrimStage *stage, ScrimError *error);

#endif
