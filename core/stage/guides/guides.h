/// What the guides and the cloth's debug view draw with.
#ifndef SCRIM_STAGE_GUIDES_H
#define SCRIM_STAGE_GUIDES_H

#include "internal.h"

#include <scrim/cloth/sketch_tools.h>

typedef struct Sketching {
    ScrimStage *stage;
    ScrimFrame *frame;
    ScrimLine style; ///< Of the next lines.
    bool has_room;
    ScrimError *error; ///< For failures other than lack of room.
} Sketching;

// guides.c

void scrim_sketch_line(Sketching *sketching, ScrimDouble3 from, ScrimDouble3 to);
ScrimPen scrim_sketch_pen(Sketching *sketching);

/// What the camera looks at.
ScrimDouble3 scrim_sketch_subject(const Sketching *sketching);
/// The metres that the picture is wide at this point, for marks that keep their size in it.
float scrim_sketch_span(const Sketching *sketching, ScrimDouble3 point);

/// Of an object that is a cloth and is being solved; or else NULL. The solver must be at the
/// playhead.
const ScrimCloth *scrim_sketch_cloth_of(const Sketching *sketching, int object);
/// Brings the solver to the playhead.
bool scrim_sketch_solve(const Sketching *sketching);
/// One sort of stroke of every cloth, in the colour of that sort.
bool scrim_sketch_strokes(Sketching *sketching, ScrimStroke stroke);

// One for each guide.

bool scrim_sketch_bones(Sketching *sketching);
bool scrim_sketch_colliders(Sketching *sketching);
bool scrim_sketch_triggers(Sketching *sketching);
bool scrim_sketch_wind(Sketching *sketching);
bool scrim_sketch_lights(Sketching *sketching);

/// The shapes and streamlines of the winds that differ from place to place. Gives the sum of the
/// others' velocities.
ScrimVec3 scrim_sketch_currents(Sketching *sketching);

#endif
