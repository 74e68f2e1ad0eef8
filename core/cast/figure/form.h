/// Forms are the solids that the figure is blended from: an oval swept along a line, changing as
/// it goes, with a dome on each end.
#ifndef SCRIM_CAST_FIGURE_FORM_H
#define SCRIM_CAST_FIGURE_FORM_H

#include "curves.h"

enum { FORM_MAX_SECTIONS = 12 };

/// A cut through a form, in its own space, where it runs along Y.
typedef struct FormSection {
    float y;
    float width;       ///< Half of its extent in X.
    float front, back; ///< Its greatest and least Z.
    float x;           ///< Its middle.
} FormSection;

typedef struct Form {
    ScrimAffine frame; ///< With no scale.
    int count;
    FormSection sections[FORM_MAX_SECTIONS], slopes[FORM_MAX_SECTIONS];
    float low_dome, high_dome; ///< How far it reaches past its first and last sections.
    float squareness;          ///< From 0, an ellipse, to 1, a rounded box.
    float taper;               ///< How much narrower it is in front than behind.
    ScrimBounds bounds;        ///< In the frame's parent space.
} Form;

/// `sections` rise in Y, and end at FORM_MAX_SECTIONS or with one of no width.
Form scrim_form_sweep(ScrimAffine frame, const FormSection *sections, float low_dome,
                      float high_dome);
Form scrim_form_ellipsoid(ScrimVec3 centre, ScrimVec3 radii);
Form scrim_form_cone(ScrimVec3 from, float from_radius, ScrimVec3 to, float to_radius);

/// A frame at `origin` whose Y is `along`, and whose Z is as near to `front` as it can be.
ScrimAffine scrim_form_frame(ScrimVec3 origin, ScrimVec3 along, ScrimVec3 front);
/// The point on its middle line.
ScrimVec3 scrim_form_middle(const Form *form, float y);

/// Negative inside. Near the surface it is close to the true distance.
float scrim_form_distance(const Form *form, ScrimVec3 point);
/// The distance to a solid once the form is blended into it, given the distance without.
float scrim_form_blend(const Form *form, ScrimVec3 point, float distance, float blend);

/// A solid, as its distance from any point.
typedef struct Solid {
    float (*distance)(const void *context, ScrimVec3 point);
    const void *context;
} Solid;

/// Moves a point that is near the surface onto it, and gives the normal there.
ScrimVec3 scrim_solid_settle(Solid solid, ScrimVec3 *point, float step);
/// How far a ray from inside goes before it leaves, which must be within `reach`.
float scrim_solid_exit(Solid solid, ScrimVec3 origin, ScrimVec3 direction, float reach);
/// From 0 in a deep crease to 1 in the open, judged over `reach`.
float scrim_solid_openness(Solid solid, ScrimVec3 point, ScrimVec3 normal, float reach);

#endif
