/// What the steps of finding a face share. All is in the model's space, at rest.
#ifndef SCRIM_CAST_HEAD_SURVEY_H
#define SCRIM_CAST_HEAD_SURVEY_H

#include <scrim/cast/head.h>

/// An ordinary head, in metres: across the skull, and from the eyes down to the chin.
#define HEAD_WIDTH 0.15f
#define EYES_TO_CHIN 0.11f

typedef struct Corner {
    ScrimVec3 position, normal;
    int piece, vertex;
    int island; ///< The first corner of all that are joined to it.
    bool is_used, is_on_head, is_on_eye;
} Corner;

/// The vertices of all pieces, in one list.
typedef struct Bust {
    const ScrimModel *model;
    const ScrimPose *rest;
    int corner_count;
    Corner *corners;
    int *first_corners; ///< Of each piece.
    bool *is_ruled_out; ///< For each piece: its name or its shading says that it is no skin.
    int island_count;
    ScrimBounds *island_bounds; ///< Of the first few hundred.
} Bust;

enum { RELIEF_SIDE = 128, ANY_ISLAND = -1 };

/// What is nearest at one place, seen from the front.
typedef struct Sight {
    float z;        ///< -INFINITY where there is nothing.
    int corners[3]; ///< Of the triangle.
    float shares[3];
} Sight;

typedef struct Relief {
    ScrimBounds bounds;
    Sight sights[RELIEF_SIDE][RELIEF_SIDE]; ///< Rows, from the bottom.
} Relief;

// bust.c

bool scrim_bust_gather(Bust *bust, const ScrimModel *model, const ScrimHumanoid *humanoid,
                       ScrimArena *arena);

// relief.c

/// Of one island or all, leaving out pieces that are ruled out.
void scrim_relief_carve(Relief *relief, const Bust *bust, ScrimBounds bounds, int island);
const Sight *scrim_relief_at(const Relief *relief, float x, float y);
float scrim_relief_x(const Relief *relief, int column);
float scrim_relief_y(const Relief *relief, int row);
/// From the first thing in a row to the last.
float scrim_relief_width(const Relief *relief, int row);

// eyes.c

/// The middle of the one at +X, if the eyes are islands. The relief holds the face.
bool scrim_find_set_eye(const Relief *relief, const Bust *bust, ScrimVec3 *eye);

// features.c

/// Leaves the face in the relief, and gives its island, or ANY_ISLAND if there is none.
int scrim_find_face(Relief *relief, const Bust *bust, const ScrimHumanoid *humanoid);
/// Fills the head's space, and all of its features but the ears.
void scrim_find_features(const Relief *relief, const Bust *bust, const ScrimHumanoid *humanoid,
                         ScrimHeadSurvey *head);

// tone.c

ScrimSwatch scrim_swatch_of(const Bust *bust, const Corner *corner);
ScrimSwatch scrim_swatch_at(const Bust *bust, const Sight *sight);
/// Whether the corner's own colour is near enough to this one to be the same skin.
bool scrim_corner_has_tone(const Bust *bust, const Corner *corner, ScrimVec3 tone);

#endif
