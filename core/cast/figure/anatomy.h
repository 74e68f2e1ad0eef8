/// The body below the head, as a solid and its joints. All of the figure is modelled at one height,
/// and on its left side, where x is positive.
#ifndef SCRIM_CAST_FIGURE_ANATOMY_H
#define SCRIM_CAST_FIGURE_ANATOMY_H

#include "form.h"

#include <scrim/cast/figure.h>
#include <scrim/cast/humanoid.h>

enum { FINGER_COUNT = 5 };

static const float MODELLED_HEIGHT = 1.688f;
/// Between the ears, at the level of the eyes.
static const ScrimVec3 HEAD_ORIGIN = {0, 1.57f, 0};
/// The height at which the skin of the head takes over from that of the body.
static const float NECK_SEAM = 1.448f;
/// Along the arm from the shoulder.
static const float ELBOW_REACH = 0.275f, WRIST_REACH = 0.515f;

typedef struct Anatomy {
    Form torso, neck, yoke, breast, buttock;
    Form arm, palm, fingers[FINGER_COUNT];
    Form leg, foot;
    float breast_blend;
    ScrimVec3 joints[SCRIM_BONE_FIRST_RIGHT];
} Anatomy;

/// Its limbs are as full as the outfit's sleeves and trousers.
void scrim_anatomy_shape(Anatomy *anatomy, const ScrimFigureDef *def);

Solid scrim_anatomy_solid(const Anatomy *anatomy);
/// The distance to the torso and neck alone.
float scrim_anatomy_trunk(const Anatomy *anatomy, ScrimVec3 point);
/// How much nearer a point is to the arm than to the rest. It is 0 where a sleeve is sewn on.
float scrim_anatomy_past_armhole(const Anatomy *anatomy, ScrimVec3 point);
/// How far a point lies along a form's line.
static inline float along_form(const Form *form, ScrimVec3 point) {
    return scrim_vec3_dot(scrim_vec3_subtract(point, form->frame.origin), form->frame.basis.y);
}

/// Bones that turn half as far as a joint does. Skin that is blended between two bones at right
/// angles loses a third of its girth, and these keep it full.
typedef enum Helper {
    HELPER_SHOULDER,
    HELPER_ELBOW,
    HELPER_WRIST,
    HELPER_KNEE,
    HELPER_COUNT
} Helper;

/// Helpers are numbered on from the humanoid bones: the left ones, and then the right.
enum {
    FIRST_HELPER = SCRIM_HUMANOID_BONE_COUNT,
    FIGURE_BONE_COUNT = FIRST_HELPER + 2 * HELPER_COUNT
};

/// The bones that move a point on the skin or clothes of either side.
ScrimInfluences scrim_anatomy_weigh(const Anatomy *anatomy, ScrimVec3 point);

#endif
