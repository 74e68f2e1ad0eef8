/// Static props and scatters. One *sleeps* until something needs it on every tick: a cue, or a
/// light in its model. No loop over a scene's objects visits those that sleep, and a scene gives
/// them no state until one is asked about.
#ifndef SCRIM_STAGE_SETS_STATICS_H
#define SCRIM_STAGE_SETS_STATICS_H

#include "scene.h"

/// What takes over from a distance.
typedef struct Detail {
    float distance;
    const ScrimModelAsset *asset; ///< Another model; or NULL, for the one before it...
    float share;                  ///< ...with this share of its triangles. At 0, nothing is drawn.
} Detail;

/// What a static prop has beside an object's record.
typedef struct Still {
    ScrimPlace place;
    const ScrimPose *pose; ///< Or NULL. All static props of one model share it.
    int first_number;      ///< Of its instances.
    bool makes_levels;     ///< They are chosen for it, and it has no details.
    int detail_count;
    const Detail *details;
    int copy_count;
    const ScrimAffine *copies; ///< Of a scatter, in its own space; or NULL.
    ScrimBounds bounds;        ///< Around those.
} Still;

/// A few sets, so that a thing that blinks does not have them built again.
typedef struct SetCache {
    struct {
        uint64_t key;
        const ScrimSet *set;
    } recent[4]; ///< The latest first.
} SetCache;

static inline ScrimPlace scrim_still_place(const Still *still, int copy) {
    return still->copies ? scrim_place_multiply(still->place, still->copies[copy]) : still->place;
}

// make_static.c

/// Gives a new prop, whose model and parent are found, its Still. `scatter` is the fields of a
/// scatter, or NULL.
bool scrim_static_prepare(ScrimStage *stage, const ScrimData *scatter, Object *object,
                          ScrimError *error);
/// Once it has been made, and once it has been removed. Each takes any object.
bool scrim_static_note_made(ScrimStage *stage, int object, ScrimError *error);
void scrim_static_note_removed(ScrimStage *stage, int object);
/// Wakes what is to hold the cue, and fails if its kind would move a static prop.
bool scrim_static_admit_cue(ScrimStage *stage, const Cue *cue, ScrimError *error);
/// The same for the settings of a `set`, once they are read.
bool scrim_static_admit_set(ScrimStage *stage, const Cue *cue, ScrimError *error);
/// The rest pose, which lasts as long as the assets.
const ScrimPose *scrim_assets_rest_pose(ScrimAssets *assets, const ScrimModelAsset *asset,
                                        ScrimError *error);

// scatter.c and details.c

bool scrim_scatter_read(const ScrimData *fields, const Object *object, ScrimArena *arena,
                        Still *still, ScrimError *error);
bool scrim_details_read(ScrimStage *stage, const Object *object, Still *still, ScrimError *error);

// still_meshes.c. Each result lasts as long as the assets, or is NULL after an error.

/// The mesh as these joints and weights leave it, with neither. Either may be NULL.
const ScrimMesh *scrim_assets_frozen(ScrimAssets *assets, const ScrimMesh *mesh,
                                     const ScrimAffine *joints, int joint_count,
                                     const float *weights, ScrimError *error);
/// One copy of the facets for all props with equal points, in this stage and the next.
const ScrimMesh *scrim_assets_facets(ScrimAssets *assets, const Object *record, ScrimError *error);
const ScrimMesh *scrim_assets_simplified(ScrimAssets *assets, const ScrimMesh *mesh, float share,
                                         ScrimError *error);
/// Levels for a look that has only its first.
bool scrim_assets_make_levels(ScrimAssets *assets, ScrimSetLook *look, ScrimError *error);

// gather.c

/// Of the static props at the playhead.
const ScrimSet *scrim_stage_gather_set(ScrimStage *stage, ScrimError *error);

// describe_set.c

/// Changes whenever a static prop is made, removed, shown or hidden. It is 0 before the first.
uint64_t scrim_scene_statics_key(Scene *scene);
/// Whether a static prop exists and is shown.
bool scrim_scene_shows_static(Scene *scene, int object);
/// Whether it is one thing with one level, which ordinary draws can show as well as a set can.
bool scrim_static_is_single(const Object *record);
/// Whether a static prop is left out of the set just now, and is drawn as any other.
bool scrim_static_is_loose(const Scene *scene, int object);
bool scrim_describe_set(ScrimStage *stage, ScrimFrame *frame, ScrimError *error);
void scrim_set_cache_free(SetCache *cache);

// describe.c

/// What takes a shape's unit mesh to its size. Of a capsule, the end at `from`.
ScrimAffine scrim_shape_sizing(ScrimShape shape);

#endif
