/// Meshes for cloth to meet, in the solver's tests.
#ifndef SCRIM_TEST_BODY_H
#define SCRIM_TEST_BODY_H

#include "rig.h"

enum { BODY_POINTS = 20000, BODY_TRIANGLES = 20000 };

typedef struct Body {
    int point_count, triangle_count;
    ScrimVec3 points[BODY_POINTS]; ///< As given. Once it is placed, as its geometry has them.
    ScrimTriangle triangles[BODY_TRIANGLES];
    ScrimArena arena;
    const ScrimGeometry *geometry;
    ScrimClothSurface *surface;
    ScrimSurfacePose pose;
} Body;

Body *body_create(void);
void body_destroy(Body *body);

/// Gives the point for two shares from 0 to 1.
typedef ScrimVec3 Chart(float u, float v);
/// It faces up if u runs along X and v along Z.
void body_add_chart(Body *body, Chart *chart, int columns, int rows);
/// A level sheet that faces up.
void body_add_floor(Body *body, ScrimVec3 low, ScrimVec3 high, int columns, int rows);
/// With a radius below zero, it faces inward.
void body_add_ball(Body *body, ScrimVec3 centre, float radius, int rings);

/// Makes its surface, poses it, and adds it to the rig. With a `centre` it is a face.
void body_place(Body *body, Rig *rig, const ScrimVec3 *centre);
/// Poses it and steps the rig. Gives the worst of each measure over those ticks.
ScrimClothMeasure body_run(Body *body, Rig *rig, ScrimVec3 velocity, int ticks);

#endif
