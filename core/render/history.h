/// What a picture knows of time: the moments of its shutter, and the live picture before it.
#ifndef SCRIM_RENDER_HISTORY_H
#define SCRIM_RENDER_HISTORY_H

#include "blocks.h"
#include "scene.h"

/// The time for which the shutter is open, in equal slices. The scene is posed once in the middle
/// of each, and is smeared along its motion to the slice's ends.
typedef struct ScrimShutter {
    float ticks; ///< 0 where nothing is blurred.
    int slices;  ///< A power of two, and at most the number of sub-samples.
} ScrimShutter;

/// A zeroed one is empty.
typedef struct ScrimHistory {
    ScrimShutter shutter;
    int slice;         ///< That is being drawn, from the latest.
    ScrimFrame moment; ///< In the middle of that slice.
    /// Where motion vectors start. It has the same draws as the scene's frame.
    ScrimFrame earlier;
    ScrimGpuBuffer block, posed; ///< `posed` is of the earlier frame.
    ScrimGpuLayout layout;
    ScrimGpuTexture widened, tiles, reach, smeared, unsmeared;

    // Of the last live picture.
    int age; ///< How many in a row it is made of.
    ScrimView view;
    ScrimFrame frame;
    ScrimGpuTexture light, motion, spare;
} ScrimHistory;

/// Whether a view shows light, and so has sub-samples, a shutter and a history.
static inline bool scrim_view_is_lit(ScrimView view) {
    return view == SCRIM_VIEW_FINAL || view == SCRIM_VIEW_LINEAR || view == SCRIM_VIEW_CLOTH;
}

// shutter.c. Each is false if memory runs out.

/// Plans the shutter for the scene of a whole frame, and sets `earlier` if it stays shut.
bool scrim_history_plan(ScrimHistory *history, const ScrimScene *scene);
/// Sets `moment` and `earlier` for the slice.
bool scrim_history_enter_slice(ScrimHistory *history, const ScrimFrame *frame,
                               const ScrimPast *past);
/// Notes a finished picture.
bool scrim_history_keep(ScrimHistory *history, const ScrimFrame *frame,
                        const ScrimRenderOptions *options);
/// Frees host memory alone.
void scrim_history_free(ScrimHistory *history);

/// An item's draw in the earlier frame.
static inline const ScrimDraw *scrim_history_draw(const ScrimHistory *history,
                                                  const ScrimScene *scene, const ScrimItem *item) {
    // A set never moves.
    return item->batch ? item->draw
                       : &history->earlier.draws.items[item->draw - scene->frame->draws.items];
}

// travel.c

/// About the farthest that anything has moved since the earlier frame, in widths of the picture.
float scrim_history_travel(const ScrimHistory *history, const ScrimScene *scene);

#endif
