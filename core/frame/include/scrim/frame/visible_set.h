/// Which of a set's clusters may be seen from each cell of a grid.
#ifndef SCRIM_FRAME_VISIBLE_SET_H
#define SCRIM_FRAME_VISIBLE_SET_H

#include <scrim/frame.h>

/// Metres by which cells and clusters were grown. A wall that is nearer than this to the eye hides
/// nothing, so a near plane may cut that far into it.
#define SCRIM_VISIBLE_SET_MARGIN 0.25f

typedef struct ScrimVisibleSet {
    ScrimDouble3 corner; ///< The lowest.
    float cell_size;
    int cells[3]; ///< Along each axis.
    int cluster_count;
    /// For each cell, with X changing fastest: whole bytes that have a bit for each cluster.
    const uint8_t *bits;
} ScrimVisibleSet;

static inline size_t scrim_visible_set_row_size(const ScrimVisibleSet *visible) {
    return ((size_t)visible->cluster_count + 7) / 8;
}

/// The `potentially_visible` of a ScrimSetView, for an eye whose near plane has no corner farther
/// than `near_reach`. It is NULL where nothing is known.
const uint8_t *scrim_visible_clusters(const ScrimFrame *frame, ScrimDouble3 eye, float near_reach);

#endif
