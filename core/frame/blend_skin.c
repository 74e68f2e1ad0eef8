#include "blend.h"

void scrim_blend_marks(ScrimSkinMarks *marks, const ScrimSkinMarks *next, float share) {
    marks->blush = scrim_vec3_lerp(marks->blush, next->blush, share);
    marks->sweat = scrim_lerp(marks->sweat, next->sweat, share);
}
