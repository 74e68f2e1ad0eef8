/// How a cloth keeps track of the triangles near it during a tick.
#ifndef SCRIM_CLOTH_SURFACES_GUARD_H
#define SCRIM_CLOTH_SURFACES_GUARD_H

#include "state.h"
#include "surfaces/mesh.h"

enum { MOST_SPOTS = 3, MOST_RIDGES = 3, MOST_HOLDS = 8 };

/// A surface at the start of a substep, as a cloth sees it.
typedef struct View {
    Moment moment;
    ScrimAffine outward, inward; ///< From the surface's space to the cloth's frame, and back.
    ScrimAffine inward_at_end;   ///< Of the tick.
    ScrimAffine carry;           ///< How `outward` changes in the substep.
    float scale;                 ///< Of `outward`.
    float bend_step;             ///< The share of the tick's bending that is in a substep.
    bool stands_still;           ///< In its last pose.
    bool rides_along;            ///< It has jumped with the cloth, and so travels with it too.
    ScrimBounds bounds;          ///< Around its way, in the cloth's frame.
} View;

/// A segment or a link, in a surface's space.
typedef struct Probe {
    ScrimVec3 start, end;
    ScrimVec3 start_travel, end_travel; ///< As expected, in what is left of the tick.
    float reach;                        ///< The radius, and how far it may stray.
    float least_at;                     ///< Only the part from here to the end meets ridges.
    bool has_point;                     ///< Its end is looked after too. A link's is not.
    bool has_ridges;
} Probe;

/// Where an edge of a triangle is nearest to a probe.
typedef struct Ridge {
    int triangle, edge;
    float at, along; ///< Shares of the probe, and of the edge.
    ScrimVec3 apart; ///< From the edge to the probe.
    float distance;
} Ridge;

/// What is near a probe.
typedef struct Finding {
    Spot spots[MOST_SPOTS];    ///< That its end may meet, nearest first.
    Ridge ridges[MOST_RIDGES]; ///< The same for its length.
    int spot_count, ridge_count;
    bool enters, leaves; ///< It passes through a triangle from the front, and from the back.
} Finding;

/// How a point stands to a surface that its strand may have gone into.
typedef struct Sinking {
    bool is_sunk;
    Spot way_out; ///< Its triangle is NO_TRIANGLE if none is in range.
} Sinking;

typedef enum HoldKind { HOLD_POINT, HOLD_ROOT, HOLD_SEGMENT, HOLD_LINK } HoldKind;

/// A triangle that a point is kept off, or an edge that its segment or link is.
typedef struct Hold {
    int triangle;
    ScrimVec3 normal; ///< As last found, in the surface's space.
    float excuse;     ///< Metres that it may stay in, since its strand is too short to get it out.
    uint8_t view, kind, edge;
    int8_t side;    ///< That a point is kept on.
    bool is_at_rim; ///< When it was found.
} Hold;

/// A point, with the segment that ends at it and the link that starts at it.
typedef struct Guard {
    ScrimVec3 expected, step; ///< Where it was going to be, when it was last searched around.
    uint64_t sunk;            ///< A bit for each view whose surface it is in.
    float radius, arc;
    bool is_lost; ///< A walk could not keep up.
    int hold_count;
    Hold holds[MOST_HOLDS];
} Guard;

/// The rows of a strand that may come near a surface in this tick.
typedef struct Rows {
    int first, end;
} Rows;

struct Surfaces {
    Guard *guards;     ///< In the shape's order.
    Rows *near_rows;   ///< For each strand.
    float *pin_depths; ///< For each strand and each view, with the radius.
    unsigned disabled;
    int substep;
    int view_count;
    View views[SCRIM_CLOTH_MAX_NEAR_SURFACES];
};

/// A vector of a point. This is scrim_cloth_gather, for where the time of a call would count.
static inline ScrimVec3 vector_in(const float *lane, int lane_count) {
    return scrim_vec3(lane[0], lane[lane_count], lane[(ptrdiff_t)2 * lane_count]);
}

// view.c
/// Of the surface's last pose, from `origin`. It has only what a still surface needs.
View scrim_surface_view_still(const ScrimClothSurface *surface, ScrimDouble3 origin);
void scrim_surface_aim_view(const ScrimCloth *cloth, View *view, int substep);

// search.c
void scrim_surface_search(const Moment *moment, const Probe *probe, Finding *finding);
/// The nearest ridge within `range` that a probe has cut into, if there is one.
bool scrim_surface_find_cut(const Moment *moment, const Probe *probe, float range, Ridge *ridge);
Ridge scrim_surface_ridge(const Moment *moment, int triangle, int edge, const Probe *probe);

// sinking.c
/// `has_entered` says that the strand is known to have gone in on its way to the point.
Sinking scrim_surface_sinking(const Moment *moment, ScrimVec3 point, const Finding *finding,
                              bool has_entered, float range, bool uses_map);
/// The same for a pin, where `next` is the point after it.
Sinking scrim_surface_pin_sinking(const Moment *moment, ScrimVec3 pin, ScrimVec3 next, float range,
                                  bool uses_map);
/// How far behind a surface the way out is looked for, in its space.
float scrim_surface_rescue_range(const View *view, float cloth_scale);

/// A point of a strand at the start of a substep, in the cloth's frame.
typedef struct Mover {
    ScrimVec3 position, step;
} Mover;

/// A guard, with its surroundings.
typedef struct Subject {
    ScrimCloth *cloth;
    Guard *guard;
    int strand, row;
    Mover own, before, beside;
    bool is_linked;
} Subject;

/// Metres, at a scale of 1, that a point may stray from its expected way before a new search.
#define STRAY 0.003f
/// The pin cannot give way, so the first segment meets ridges only from this far along it. That
/// place, its root, is held as a point is.
#define ROOT_AT 0.25f
/// How steeply a strand must climb out of a surface that holds its pin, as with a solid.
#define CLIMB 0.7f

/// With its radius. It is below zero if the strand's pin is clear of the view's surface.
static inline float *pin_depth_of(const Subject *subject, int view) {
    const Surfaces *surfaces = subject->cloth->surfaces;
    return &surfaces->pin_depths[subject->strand * surfaces->view_count + view];
}

// holds.c
/// Finds how the strand's pin stands to each surface.
void scrim_surface_find_pin(const Subject *first_point);
void scrim_surface_find_holds(const Subject *subject);

// touches.c
/// Walks the holds on, and makes touches of them.
void scrim_surface_keep_holds(const Subject *subject);

#endif
