/// An outline's tracks as rows on the screen, and the clip that is selected among them.
#ifndef SCRIM_PANEL_LANES_H
#define SCRIM_PANEL_LANES_H

#include <scrim/stage/outline.h>

/// Past this many, the clips of a track lie over each other.
enum { MOST_STACKED = 6 };

/// A track, or the heading of an object's tracks.
typedef struct Lane {
    bool is_heading, is_folded;
    int track, track_count; ///< A heading's are those under it.
    int row, row_count;
} Lane;

/// What finds a clip again in the outline of an edited cutscene.
typedef struct Selection {
    int clip; ///< Or -1, which it also is while an outline lacks the clip.
    bool is_made;
    uint64_t track, file, name; ///< Digests.
    int line, start;
} Selection;

/// A zeroed one is empty.
typedef struct Lanes {
    uint64_t outline_id;
    uint64_t version; ///< Changes whenever the rows do.
    SCRIM_ARRAY(Lane) items;
    SCRIM_ARRAY(uint8_t) levels;  ///< For each clip, its row within its lane.
    SCRIM_ARRAY(uint64_t) folded; ///< Digests of objects' names.
    int row_count;
    Selection selection;
} Lanes;

void scrim_lanes_free(Lanes *lanes);
/// Does nothing for the outline that it has, which may be NULL. False when memory runs out.
bool scrim_lanes_update(Lanes *lanes, const ScrimOutline *outline);
/// Folds or unfolds the lanes under a heading.
void scrim_lanes_fold(Lanes *lanes, const ScrimOutline *outline, const Lane *heading);
/// -1 selects nothing.
void scrim_lanes_select(Lanes *lanes, const ScrimOutline *outline, int clip);
/// The selected clip, or NULL.
const ScrimOutlineClip *scrim_lanes_selected(const Lanes *lanes, const ScrimOutline *outline);
/// The index of the lane that holds a row, or -1.
int scrim_lanes_at(const Lanes *lanes, int row);
/// The row of a clip, or -1 if it is folded away.
int scrim_lanes_row_of(const Lanes *lanes, const ScrimOutline *outline, int clip);

/// How much of a track's target is its object's name.
int scrim_track_object_length(const ScrimOutlineTrack *track);

#endif
