// The part is measured at many levels. The points of one spoke, from the lowest level to the
// highest, are a meridian, and each meridian is thinned to a few rows.
#include "hull.h"

#include "garment.h"
#include "girth.h"

#include <float.h>

enum { LEVELS = 72, SPOKES = 24, ROWS = 13, POINTS = SPOKES * ROWS + 2 };
enum { TRIANGLES = 2 * SPOKES * ROWS };

/// The most that a point is raised to cover skin between rows, as a share of the body's height.
static const float MOST_LIFT = 0.006f;

typedef struct Zone {
    uint64_t bones;
    ScrimBounds bounds; ///< That its points stay within.
    int carrier;        ///< The bone that holds a point with no skin near it.
    float crowding;     ///< How much closer rows are at the top than at the bottom.
    float undercut;     ///< The most that it draws in, for each unit that it goes down.
} Zone;

typedef struct Hull {
    const Surface *surface;
    Zone zone;
    int level_count;
    Girth girths[LEVELS];
    Pin pins[POINTS]; ///< Meridian after meridian, and then the middles of the two lids.
    ScrimVec3 points[POINTS];
    ScrimTriangle triangles[TRIANGLES];
} Hull;

/// A neighbour's skin may reach far out, as a shoulder plate that is weighted to the neck does.
static ScrimVec3 within(const Zone *zone, ScrimVec3 point) {
    return scrim_vec3_max(scrim_vec3_min(point, zone->bounds.high), zone->bounds.low);
}

static void measure_levels(Hull *hull) {
    const Zone *zone = &hull->zone;
    hull->level_count = 0;
    for (int i = 0; i < LEVELS; i++) {
        // Levels crowd toward the top, where the shoulders and the crown lie nearly flat.
        float share = ((float)i + 0.2f) / (LEVELS - 0.6f);
        float level =
            scrim_lerp(zone->bounds.low.y, zone->bounds.high.y, share * (1.5f - 0.5f * share));
        ScrimBounds bounds = scrim_girth_bounds(hull->surface, zone->bones, level);
        bounds = (ScrimBounds){within(zone, bounds.low), within(zone, bounds.high)};
        if (!scrim_bounds_is_empty(bounds)) {
            ScrimVec3 centre = scrim_bounds_centre(bounds);
            centre.y = level;
            Girth *girth = &hull->girths[hull->level_count];
            *girth = scrim_girth_measure(hull->surface, zone->bones, centre, SPOKES);
            hull->level_count += 2 * girth->hit_count > SPOKES;
        }
    }
}

/// A thin flap, such as a shoulder plate, would fold as the body moves and catch what lies on it.
static void fill_undercuts(Hull *hull) {
    for (int level = hull->level_count - 2; level >= 0; level--) {
        Girth *girth = &hull->girths[level];
        const Girth *above = girth + 1;
        float most = hull->zone.undercut * (above->centre.y - girth->centre.y);
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            ScrimVec3 overhang =
                scrim_vec3_subtract(scrim_girth_point(above, spoke), girth->centre);
            float reach = scrim_vec3_dot(overhang, scrim_spoke_heading((float)spoke, SPOKES));
            girth->radii[spoke] = scrim_max(girth->radii[spoke], reach - most);
        }
    }
}

/// At right angles to a chord of a meridian, and away from the body.
static ScrimVec3 outward_of(ScrimVec3 chord, int spoke) {
    ScrimVec3 heading = scrim_spoke_heading((float)spoke, SPOKES);
    ScrimVec3 right = {heading.z, 0, -heading.x};
    return scrim_vec3_normalize(scrim_vec3_cross(right, chord), heading);
}

/// Chords cut through whatever bulges between their ends, so the ends are raised.
static void cover_bulges(const Hull *hull, int spoke, const ScrimVec3 *line, const int *below,
                         Pin *pins) {
    float bulges[ROWS + 1] = {0};
    ScrimVec3 outwards[ROWS + 1] = {0};
    for (int row = 1; row < ROWS; row++) {
        outwards[row] =
            outward_of(scrim_vec3_subtract(pins[row].point, pins[row - 1].point), spoke);
        for (int level = below[row - 1] + 1; level <= below[row]; level++) {
            ScrimVec3 offset = scrim_vec3_subtract(line[level], pins[row].point);
            bulges[row] = scrim_max(bulges[row], scrim_vec3_dot(offset, outwards[row]));
        }
    }
    for (int row = 0; row < ROWS; row++) {
        ScrimVec3 outward = scrim_vec3_normalize(scrim_vec3_add(outwards[row], outwards[row + 1]),
                                                 scrim_vec3(0, 0, 0));
        float lift = 0.75f * scrim_max(bulges[row], bulges[row + 1]);
        pins[row].point = scrim_vec3_add_scaled(pins[row].point, outward,
                                                scrim_min(lift, MOST_LIFT * hull->surface->height));
    }
}

static void lay_meridian(Hull *hull, int spoke) {
    int count = hull->level_count, below[ROWS];
    ScrimVec3 line[LEVELS] = {0};
    float arcs[LEVELS] = {0};
    for (int level = 0; level < count; level++) {
        line[level] = within(&hull->zone, scrim_girth_point(&hull->girths[level], spoke));
        float share = (line[level].y - hull->zone.bounds.low.y) /
                      (hull->zone.bounds.high.y - hull->zone.bounds.low.y);
        arcs[level] = level == 0
                          ? 0
                          : arcs[level - 1] + scrim_vec3_distance(line[level], line[level - 1]) *
                                                  scrim_lerp(1, hull->zone.crowding, share * share);
    }
    Pin *pins = hull->pins + spoke * ROWS;
    for (int row = 0, level = 0; row < ROWS; row++) {
        float arc = arcs[count - 1] * (float)row / (ROWS - 1);
        while (level + 2 < count && arcs[level + 1] < arc) {
            level++;
        }
        float share = (arc - arcs[level]) / scrim_max(arcs[level + 1] - arcs[level], 1e-30f);
        SurfaceHit hit = hull->girths[level + (share > 0.5f)].hits[spoke];
        hit.point = scrim_vec3_lerp(line[level], line[level + 1], share);
        pins[row] = scrim_pin_make(hull->surface, hit, (ScrimVec3){0},
                                   hull->surface->humanoid->nodes[hull->zone.carrier]);
        below[row] = level;
    }
    cover_bulges(hull, spoke, line, below, pins);
}

/// A lid's middle moves as the back of its rim does, and stands a little proud of the rim.
static void lay_lid(Hull *hull, int row, float side, Pin *middle) {
    *middle = hull->pins[SPOKES / 2 * ROWS + row];
    middle->point = (ScrimVec3){0};
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        middle->point = scrim_vec3_add_scaled(middle->point, hull->pins[spoke * ROWS + row].point,
                                              1.0f / SPOKES);
    }
    middle->point.y += side * (hull->zone.bounds.high.y - hull->zone.bounds.low.y) / (4 * LEVELS);
}

/// Splits each quad along the diagonal that lies further out.
static void join_points(Hull *hull) {
    ScrimTriangle *triangle = hull->triangles;
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        int own = spoke * ROWS, next = (spoke + 1) % SPOKES * ROWS;
        *triangle++ = (ScrimTriangle){{POINTS - 2, next, own}};
        *triangle++ = (ScrimTriangle){{POINTS - 1, own + ROWS - 1, next + ROWS - 1}};
        for (int row = 0; row + 1 < ROWS; row++) {
            int quad[] = {own + row, next + row, next + row + 1, own + row + 1};
            ScrimVec3 corner = hull->pins[quad[0]].point;
            ScrimBasis edges = {scrim_vec3_subtract(hull->pins[quad[1]].point, corner),
                                scrim_vec3_subtract(hull->pins[quad[2]].point, corner),
                                scrim_vec3_subtract(hull->pins[quad[3]].point, corner)};
            int first = scrim_basis_determinant(edges) > 0;
            *triangle++ = (ScrimTriangle){{quad[first], quad[first + 1], quad[first + 2]}};
            *triangle++ = (ScrimTriangle){{quad[first], quad[first + 2], quad[(first + 3) % 4]}};
        }
    }
}

static bool make_patch(Hull *hull, ScrimArena *arena, const ScrimPatch **made, ScrimError *error) {
    measure_levels(hull);
    if (hull->level_count < 2) {
        return true;
    }
    fill_undercuts(hull);
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        lay_meridian(hull, spoke);
    }
    lay_lid(hull, 0, -1, &hull->pins[POINTS - 2]);
    lay_lid(hull, ROWS - 1, 1, &hull->pins[POINTS - 1]);
    join_points(hull);
    for (int i = 0; i < POINTS; i++) {
        hull->points[i] = scrim_affine_apply(hull->surface->to_model, hull->pins[i].point);
    }
    const ScrimGeometry *geometry =
        scrim_geometry_mesh(hull->points, POINTS, hull->triangles, TRIANGLES, arena, error);
    if (!geometry) {
        return false;
    }
    Pin *pins = SCRIM_NEW(arena, Pin, geometry->point_count);
    for (int i = 0; pins && i < 3 * TRIANGLES; i++) {
        pins[geometry->triangles[i / 3].corners[i % 3]] =
            hull->pins[hull->triangles[i / 3].corners[i % 3]];
    }
    ScrimPatch patch = {.geometry = geometry, .pins = pins};
    *made = pins ? scrim_arena_copy(arena, &patch, 1, sizeof patch) : NULL;
    return *made || SCRIM_FAIL_MEMORY(error);
}

static ScrimBounds bounds_of(const Surface *surface, uint64_t bones) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int i = 0; i < 3 * surface->triangle_count; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i / 3];
        if (bones >> triangle->bone & 1) {
            bounds = scrim_bounds_include(bounds, triangle->corners[i % 3]);
        }
    }
    return bounds;
}

/// Covers the height of the skin of `own` bones. Weights leave that a ragged edge, which the skin
/// of its `neighbour` fills.
static bool add_hull(Hull *hull, uint64_t own, int neighbour, ScrimArena *arena,
                     const ScrimPatch **made, ScrimError *error) {
    ScrimBounds bounds = bounds_of(hull->surface, own);
    hull->zone.bones = own | scrim_bone_pair(neighbour);
    hull->zone.bounds = bounds;
    return !(bounds.low.y < bounds.high.y) || make_patch(hull, arena, made, error);
}

static bool mark_covered(ScrimBody *body, const Surface *surface, uint64_t bones, ScrimArena *arena,
                         ScrimError *error) {
    bool *is_covered = SCRIM_NEW(arena, bool, surface->rest->model->node_count);
    for (int bone = 0; is_covered && bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (bones >> bone & 1 && surface->humanoid->nodes[bone] >= 0) {
            is_covered[surface->humanoid->nodes[bone]] = true;
        }
    }
    body->is_covered = is_covered;
    return is_covered || SCRIM_FAIL_MEMORY(error);
}

bool scrim_body_add_hulls(ScrimBody *body, const Surface *surface, ScrimArena *arena,
                          ScrimError *error) {
    Hull *hull = scrim_allocate(1, sizeof *hull);
    if (!hull) {
        return SCRIM_FAIL_MEMORY(error);
    }
    uint64_t torso = scrim_bone_pair(SCRIM_BONE_SHOULDER);
    for (int bone = SCRIM_BONE_SPINE; bone <= SCRIM_BONE_NECK; bone++) {
        torso |= scrim_bone_pair(bone);
    }
    hull->surface = surface;
    hull->zone = (Zone){.carrier = surface->chest, .crowding = 3, .undercut = 0.9f};
    bool is_well = add_hull(hull, torso, SCRIM_BONE_HIPS, arena, &body->torso, error);
    hull->zone = (Zone){.carrier = SCRIM_BONE_HEAD, .crowding = 1, .undercut = FLT_MAX};
    is_well = is_well && add_hull(hull, scrim_bone_pair(SCRIM_BONE_HEAD), SCRIM_BONE_NECK, arena,
                                  &body->face, error);
    scrim_free(hull);
    uint64_t covered =
        (body->torso ? torso : 0) | (body->face ? scrim_bone_pair(SCRIM_BONE_HEAD) : 0);
    return is_well && mark_covered(body, surface, covered, arena, error);
}
