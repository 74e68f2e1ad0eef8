/// A strand that has no links: a tube with a dome on each end, or a chain of rings.
#include "cloth_mesh.h"

enum { SIDES = 8, DOME_ROWS = 2, RING_STEPS = 10, WIRE_SIDES = 5 };

/// A strand of no radius is still to be seen.
static const float LEAST_RADIUS = 0.0005f;
/// As multiples of a chain's radius: from one ring to the next, and the radius of their wire.
static const float RING_PITCH = 2, WIRE = 0.3f;

/// One cut through the tube.
typedef struct Section {
    float along;         ///< Segments from the pin.
    ScrimVec3 down, out; ///< Along the strand, and toward the seam.
} Section;

/// A quadratic B-spline, which spreads a bend or a twist over three points and so cannot pinch.
ScrimInfluences scrim_strand_influences(const Strand *strand, float along) {
    ScrimInfluences influences = {0};
    int index = (int)(along + 0.5f);
    float past = along - (float)index;
    scrim_strand_weigh(strand, index - 1, along, (0.5f - past) * (0.5f - past) / 2, &influences);
    scrim_strand_weigh(strand, index, along, 0.75f - past * past, &influences);
    scrim_strand_weigh(strand, index + 1, along, (0.5f + past) * (0.5f + past) / 2, &influences);
    return influences;
}

/// Carries the section to a new place with no twist.
static Section advance(const Strand *strand, Section section, float along) {
    ScrimVec3 chord = scrim_vec3_subtract(scrim_strand_curve(strand, along + 0.05f),
                                          scrim_strand_curve(strand, along - 0.05f));
    ScrimVec3 down = scrim_vec3_normalize(chord, section.down);
    ScrimVec3 out = scrim_vec3_add_scaled(section.out, down, -scrim_vec3_dot(section.out, down));
    bool lost = scrim_vec3_length(out) < 0.01f;
    return (Section){along, down,
                     lost ? scrim_vec3_perpendicular(down) : scrim_vec3_normalize(out, down)};
}

static float radius_at(const Strand *strand, ScrimTaper radius, float along) {
    float share = along / (float)(strand->count - 1);
    return scrim_max(scrim_lerp(radius.root, radius.tip, share), LEAST_RADIUS);
}

/// `latitude` is 0 on the tube, and runs to a right angle over each dome.
static void fill_row(const Strand *strand, Section section, ScrimTaper radius, double latitude,
                     ClothVertex *first, int stride) {
    float share = section.along / (float)(strand->count - 1);
    float size = radius_at(strand, radius, section.along);
    ScrimVec3 centre = scrim_strand_curve(strand, section.along);
    ScrimInfluences influences = scrim_strand_influences(strand, section.along);
    for (int side = 0; side <= SIDES; side++) {
        ScrimQuat turn = scrim_quat_from_axis(section.down, -2 * SCRIM_PI * (side % SIDES) / SIDES);
        ScrimVec3 out = scrim_quat_rotate(turn, section.out);
        ScrimVec3 right = scrim_vec3_cross(out, section.down);
        ScrimVec3 normal = scrim_vec3_add_scaled(scrim_vec3_scale(out, (float)scrim_cos(latitude)),
                                                 section.down, (float)scrim_sin(latitude));
        first[side * stride] =
            (ClothVertex){.position = scrim_vec3_add_scaled(centre, normal, size),
                          .normal = normal,
                          .tangent = {right.x, right.y, right.z, 1},
                          .uv = {(float)side / SIDES, share},
                          .influences = influences};
    }
}

bool scrim_mesher_add_tube(ClothMesher *mesher, const Strand *strand, ScrimTaper radius) {
    // A tube has many vertices to a step, and only its length needs them.
    int detail = mesher->detail - 1;
    int steps = (strand->count - 1) * detail;
    int rows = steps + 1 + 2 * DOME_ROWS;
    int first = mesher->vertices.count;
    if (!SCRIM_RESERVE(mesher->vertices, first + (SIDES + 1) * rows)) {
        return false;
    }
    mesher->vertices.count += (SIDES + 1) * rows;
    Section section = {.down = {0, -1, 0}};
    for (int row = 0; row < rows; row++) {
        float step = scrim_clamp((float)(row - DOME_ROWS), 0, (float)steps);
        double latitude = ((float)(row - DOME_ROWS) - step) * SCRIM_PI / 2 / DOME_ROWS;
        section = advance(strand, section, step / (float)detail);
        fill_row(strand, section, radius, latitude, mesher->vertices.items + first + row, rows);
    }
    return scrim_mesher_join_grid(mesher, SIDES + 1, rows, false);
}

/// One ring of a chain. It lies in the plane of its section's `down` and `out`.
typedef struct Ring {
    Section section;
    float span;          ///< Its share of its segment.
    float pitch, radius; ///< In metres.
} Ring;

/// Cuts through the wire, `step` of the way round the ring.
static void fill_wire(const Strand *strand, const Ring *ring, int step, ClothVertex *vertices) {
    Section section = ring->section;
    double turn = 2 * SCRIM_PI * (step % RING_STEPS) / RING_STEPS;
    float down = (float)scrim_cos(turn), out = (float)scrim_sin(turn), wire = WIRE * ring->radius;
    ScrimVec3 away = scrim_vec3_add_scaled(scrim_vec3_scale(section.down, down), section.out, out);
    ScrimVec3 face = scrim_vec3_cross(section.down, section.out);
    ScrimVec3 onward = scrim_vec3_cross(face, away);
    // Each end reaches one wire past its share of the strand, and so hooks into the next ring.
    ScrimVec3 centre = scrim_vec3_add_scaled(scrim_strand_curve(strand, section.along),
                                             section.down, down * (ring->pitch / 2 + wire));
    centre = scrim_vec3_add_scaled(centre, section.out, out * (ring->radius - wire));
    float along = section.along + down * ring->span / 2;
    for (int side = 0; side <= WIRE_SIDES; side++) {
        double angle = 2 * SCRIM_PI * (side % WIRE_SIDES) / WIRE_SIDES;
        ScrimVec3 normal = scrim_vec3_add_scaled(scrim_vec3_scale(away, (float)scrim_cos(angle)),
                                                 face, -(float)scrim_sin(angle));
        vertices[side] = (ClothVertex){.position = scrim_vec3_add_scaled(centre, normal, wire),
                                       .normal = normal,
                                       .tangent = {onward.x, onward.y, onward.z, 1},
                                       .uv = {(float)step / RING_STEPS, (float)side / WIRE_SIDES},
                                       .influences = scrim_strand_influences(strand, along)};
    }
}

static bool add_ring(ClothMesher *mesher, const Strand *strand, const Ring *ring) {
    const int columns = RING_STEPS + 1, rows = WIRE_SIDES + 1;
    if (!SCRIM_RESERVE(mesher->vertices, mesher->vertices.count + columns * rows)) {
        return false;
    }
    for (int step = 0; step < columns; step++) {
        fill_wire(strand, ring, step, mesher->vertices.items + mesher->vertices.count);
        mesher->vertices.count += rows;
    }
    return scrim_mesher_join_grid(mesher, columns, rows, false);
}

bool scrim_mesher_add_rings(ClothMesher *mesher, const Strand *strand, ScrimTaper radius) {
    Section section = {.down = {0, -1, 0}};
    for (int segment = 0; segment + 1 < strand->count; segment++) {
        float length = scrim_vec3_distance(strand->points[segment], strand->points[segment + 1]);
        float size = radius_at(strand, radius, (float)segment + 0.5f);
        // A fine chain on long segments gets long rings, to bound the mesh.
        float most = (float)(1 << (mesher->detail - 1));
        float count = scrim_clamp(roundf(length / (RING_PITCH * size)), 1, most);
        for (int i = 0; i < (int)count; i++) {
            section = advance(strand, section, (float)segment + ((float)i + 0.5f) / count);
            section.out = scrim_vec3_cross(section.down, section.out);
            if (!add_ring(mesher, strand, &(Ring){section, 1 / count, length / count, size})) {
                return false;
            }
        }
    }
    return true;
}
