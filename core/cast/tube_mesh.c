/// The tube round a strand that has no links, with a dome on each end.
#include "cloth_mesh.h"

enum { SIDES = 8, DOME_ROWS = 2 };

/// A strand of no radius is still to be seen.
static const float LEAST_RADIUS = 0.0005f;

/// One cut through the tube.
typedef struct Section {
    float along;         ///< Segments from the pin.
    ScrimVec3 down, out; ///< Along the strand, and toward the seam.
} Section;

/// A quadratic B-spline, which spreads a bend or a twist over three points and so cannot pinch.
static ScrimInfluences influences_at(const Strand *strand, float along) {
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

/// `latitude` is 0 on the tube, and runs to a right angle over each dome.
static void fill_row(const Strand *strand, Section section, ScrimTaper radius, double latitude,
                     ClothVertex *first, int stride) {
    float share = section.along / (float)(strand->count - 1);
    float size = scrim_max(scrim_lerp(radius.root, radius.tip, share), LEAST_RADIUS);
    ScrimVec3 centre = scrim_strand_curve(strand, section.along);
    ScrimInfluences influences = influences_at(strand, section.along);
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
