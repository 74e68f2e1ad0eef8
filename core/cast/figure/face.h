/// The head. Its skin is a grid on a chart, wrapped round a solid skull by casting rays from
/// within. Two rows of the grid part to make the eye and the mouth, so lids and lips have clean
/// edges, and an expression is the same grid made again with other curves.
///
/// A place on the chart is metres round from the nose, and up from the eyes. Points in space are
/// from HEAD_ORIGIN.
#ifndef SCRIM_CAST_FIGURE_FACE_H
#define SCRIM_CAST_FIGURE_FACE_H

#include "anatomy.h"
#include "shell.h"

/// The chart is true to scale at this distance from the head's axis.
static const float CHART_RADIUS = 0.085f;
static const float CHART_BACK = 0.085f * SCRIM_PI, CHART_BOTTOM = -0.165f, CHART_TOP = 0.1735f;
static const float EYE_INNER = 0.0165f, EYE_OUTER = 0.0495f, EYE_LINE = -0.001f;
static const float MOUTH_CORNER = 0.020625f, MOUTH_LINE = -0.059f;
static const float EYE_RADIUS = 0.0195f, LID_THICKNESS = 0.0014f;
static const ScrimVec3 EYE_CENTRE = {0.029f, 0.0005f, 0.055f};

/// The share of the way between the lids that the upper one goes in a blink.
#define LID_MEETING 0.9f

/// Lengths are metres, and are zero at rest.
typedef struct Expression {
    float blink;  ///< The share of the way that the upper lid is shut. Below 0, it is wide open.
    float squint; ///< The same for the lower lid.
    float inner_brow, outer_brow, frown;
    float smile;  ///< Lifts the corners of the mouth.
    float spread; ///< Widens the mouth.
    float pout;   ///< Pushes the lips forward.
    float bare;   ///< Lifts the upper lip from the teeth.
    float jaw;
    float only_side; ///< 1 for the left alone, and -1 for the right.
} Expression;

typedef struct Face {
    const Anatomy *anatomy;
    float man; ///< 1 or 0, for choosing between two measures.
    Form skull, cheek, chin, bridge, nose_tip, nostril;
} Face;

/// The woman's measure or the man's.
static inline float by_body(const Face *face, float woman, float man) {
    return scrim_lerp(woman, man, face->man);
}

void scrim_face_shape(Face *face, const Anatomy *anatomy, const ScrimFigureDef *def);
Solid scrim_face_solid(const Face *face);
/// The point on the skin at a place on the chart, less the lips. `outward` gets the ray's way.
ScrimVec3 scrim_face_point(const Face *face, ScrimVec2 place, ScrimVec3 *outward);
/// The height on the chart at which the skin of the head gives way to that of the body.
float scrim_face_neck_seam(const Face *face, float round);
/// How far the lips stand out from that.
float scrim_face_lip_relief(const Face *face, ScrimVec2 place);

/// Heights on the chart, at a distance round it.
float scrim_face_upper_lid(const Face *face, float round);
float scrim_face_lower_lid(const Face *face, float round);
float scrim_face_lip_line(const Face *face, float round);
/// From that line to the edge of each lip.
float scrim_face_upper_lip(const Face *face, float round);
float scrim_face_lower_lip(const Face *face, float round);

/// Where the skin from a place on the resting chart goes. `is_upper` tells which lid or lip it is
/// part of, for those that touch. `resting`, if not NULL, is where it is at rest, and saves time.
ScrimVec3 scrim_face_move(const Face *face, const Expression *expression, ScrimVec2 place,
                          bool is_upper, const ScrimVec3 *resting);
/// How a point moves as the jaw opens.
ScrimVec3 scrim_face_jaw_motion(const Expression *expression, ScrimVec3 point);

static inline ScrimVec2 chart_uv(ScrimVec2 place) {
    return (ScrimVec2){0.5f + place.x / (2 * CHART_BACK),
                       (CHART_TOP - place.y) / (CHART_TOP - CHART_BOTTOM)};
}

static inline ScrimVec2 chart_place(ScrimVec2 uv) {
    return (ScrimVec2){(uv.x - 0.5f) * 2 * CHART_BACK, scrim_lerp(CHART_TOP, CHART_BOTTOM, uv.y)};
}

/// Each makes the left half, with the same triangles for any expression.
/// `resting`, if not NULL, is the skin with no expression.
Shell scrim_face_skin(const Face *face, const Expression *expression, const Shell *resting);
/// Lashes, teeth and the inside of the mouth.
Shell scrim_face_features(const Face *face, const Expression *expression,
                          const ScrimFigureDef *def);
/// The shadow that the lids cast on the eye.
Shell scrim_face_lid_shadow(const Face *face, const Expression *expression);

/// Each makes the left one.
Shell scrim_face_ear(const Face *face);
Shell scrim_face_eye(void);
/// Makes both, since light comes from the same side for each.

/// The faces of locks that the sky shines on, and those that other hair hides from it.
typedef struct Locks {
    Shell lit, shaded;
} Locks;

/// The hair that lies on the scalp, and the locks over it. Each is whole, and may be empty.
Shell scrim_face_scalp(const Face *face, const ScrimFigureDef *def);
Locks scrim_face_locks(const Face *face, const ScrimFigureDef *def);

#endif
