/// What the sketches of cloth and of wind share.
#ifndef SCRIM_CLOTH_EASEL_H
#define SCRIM_CLOTH_EASEL_H

#include <scrim/cloth/sketch.h>

/// Draws in a space of its own.
typedef struct Easel {
    ScrimPen pen;
    ScrimPlace place;
} Easel;

static inline void draw_line(const Easel *easel, ScrimVec3 from, ScrimVec3 to) {
    easel->pen.draw(easel->pen.context, scrim_place_apply(easel->place, from),
                    scrim_place_apply(easel->place, to));
}

/// A plane is drawn for `reach` metres around the spot on it that is nearest to `near`.
void scrim_easel_shape(const Easel *easel, const ScrimShape *shape, ScrimVec3 near, float reach);
/// Its head is this many metres long.
void scrim_easel_arrow(const Easel *easel, ScrimVec3 from, ScrimVec3 to, float head);

#endif
