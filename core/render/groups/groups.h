/// Draws a frame's set. Its groups are cut into batches, and each level of detail of a batch is one
/// item of the scene, so materials, lighting and every pass take it as they take any other.
///
/// Such an item draws whichever instances the last cull left in the instance stream. Its draw is
/// placed at the camera, unturned, and its bounds hold the whole batch.
#ifndef SCRIM_RENDER_GROUPS_GROUPS_H
#define SCRIM_RENDER_GROUPS_GROUPS_H

#include "scene.h"

struct ScrimGraph;

/// As in groups/instance.glsl.
enum { SCRIM_INSTANCE_STREAM = 3, SCRIM_INSTANCE_ATTRIBUTE = 8 };

/// Which of the stats a cull's instances are added to.
typedef enum ScrimTally { SCRIM_TALLY_NONE, SCRIM_TALLY_CAMERA, SCRIM_TALLY_SHADOWS } ScrimTally;

/// One way of looking at the set.
typedef struct ScrimCullView {
    ScrimDouble3 origin;  ///< The stream's instances, and all that follows, are measured from here.
    ScrimVec4 to_clip[4]; ///< Rows.
    bool culls;           ///< If not, every instance is drawn.
    /// Leaves out what lies wholly where `dot(xyz, point) + w` is negative. Zero keeps all.
    ScrimVec4 plane;
    /// NULL, or what scrim_pyramid_build made of the greatest depth that matters at each place in
    /// the view. An instance that lies wholly past it is left out.
    const struct ScrimPyramid *limits;
    const uint8_t *potentially_visible; ///< As in ScrimSetView.
    /// Every instance has its finest level. Otherwise it has the one that the camera draws.
    bool is_finest;
    /// Coarser levels take over this many times as near, though nothing vanishes sooner. 0 is as 1.
    float coarseness;
    /// NULL, or a shader with a further test, as groups/cull.comp.glsl describes it. The caller
    /// binds what that reads.
    const ScrimRecipe *recipe;
    ScrimTally tally;
} ScrimCullView;

static inline bool scrim_scene_has_set(const ScrimScene *scene) {
    const ScrimSet *set = scene->frame->set;
    return set && set->instance_count > 0 && set->version == scene->groups.version;
}

/// Adds the set's items, unsorted. False if memory runs out.
bool scrim_groups_add_items(ScrimScene *scene, ScrimAssets *assets, ScrimGpu *gpu);

/// Fills the instance stream and the commands for this view, in one dispatch. Call it before the
/// pass that draws them begins.
void scrim_groups_cull(struct ScrimGraph *graph, const ScrimCullView *view);

/// The same for the camera's present sub-sample, whose view block is bound. It first draws that
/// sub-sample's occluders, so the items must be posed.
void scrim_groups_cull_for_camera(struct ScrimGraph *graph, const ScrimViewBlock *block,
                                  ScrimTally tally);

/// Brings back what the camera's last cull left, once other views have had the stream.
void scrim_groups_restore_camera(struct ScrimGraph *graph);

/// False for an item of the set that the last cull is known to have left empty. Drawing one does
/// nothing, and is not a draw call.
bool scrim_groups_may_draw(const ScrimItem *item);

/// The last step of drawing an item of the set, with a program that has INSTANCED.
void scrim_groups_draw(struct ScrimGraph *graph, const ScrimItem *item, ScrimGpuPipeline pipeline,
                       ScrimGpuGeometry geometry);

/// Adds the tallies to the graph's stats. It waits for the device, so it follows the picture.
void scrim_groups_read_stats(struct ScrimGraph *graph);

/// Gives each of the set's instances, in its order, the vector that shaders read as
/// `instance_spare`. They are uploaded only when `version` changes. Bakers do not share an
/// instance: only those whose `w` is not zero are taken. `user` is 0 or 1.
void scrim_groups_set_spares(struct ScrimGraph *graph, int user, const ScrimVec4 *spares,
                             uint64_t version);

#endif
