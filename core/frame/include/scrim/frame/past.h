/// What came just before a frame, from which a renderer finds how things are moving.
///
/// Only the camera, places, joints, morph weights and time go back. What exists, and how it is
/// coloured and lit, stays the frame's own, so a change that is made on a tick shows whole on it.
#ifndef SCRIM_FRAME_PAST_H
#define SCRIM_FRAME_PAST_H

#include <scrim/frame.h>

/// A quarter of a second, and the tick in which that starts.
enum { SCRIM_PAST_LONGEST = SCRIM_TICKS_PER_SECOND / 4, SCRIM_PAST_MAX = SCRIM_PAST_LONGEST + 1 };

/// A zeroed one is empty: all has always been as it is.
typedef struct ScrimPast {
    const ScrimFrame *frames[SCRIM_PAST_MAX]; ///< Of whole ticks, from the latest.
    int count;
    /// Ticks back to the first of them: 1, or less for a frame that lies between two.
    float gap;
} ScrimPast;

/// How many ticks back the frame's shot can be followed. That ends at a cut.
float scrim_past_reach(const ScrimPast *past, const ScrimFrame *frame);

/// Makes `moment` a copy of the frame as it was this many ticks ago. Nothing goes back past a cut,
/// and no draw past a teleport or its first appearance. False if memory runs out.
bool scrim_frame_rewind(ScrimFrame *moment, const ScrimFrame *frame, const ScrimPast *past,
                        float ticks);

/// The same, to another frame however far away. Its meshes need no longer exist.
bool scrim_frame_rewind_to(ScrimFrame *moment, const ScrimFrame *frame, const ScrimFrame *earlier);

#endif
