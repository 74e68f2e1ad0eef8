// Where in an object its light is sampled.
#include <scrim/frame/probes.h>

/// Metres. The light hardly changes across a thing that is smaller.
static const float LONGEST_OF_ONE_POINT = 1;

/// Of the way from a box's middle to its faces, which may be pressed against a wall.
static const float INSET = 0.75f;

ScrimProbePoints scrim_probe_points_spread(int count, ScrimVec3 centre, ScrimBasis reaches) {
    static const ScrimVec3 CORNERS[SCRIM_MOST_PROBE_POINTS][SCRIM_MOST_PROBE_POINTS] = {
        {{0, 0, 0}},
        {{-1, 0, 0}, {1, 0, 0}},
        {{-1, 0, 0}, {1, -1, 0}, {1, 1, 0}},
        {{-1, 0, -1}, {-1, 0, 1}, {1, -1, 0}, {1, 1, 0}}};
    ScrimProbePoints points = {.count = count, .is_placed = true};
    for (int index = 0; index < count; index++) {
        points.offsets[index] =
            scrim_vec3_add(centre, scrim_basis_apply(reaches, CORNERS[count - 1][index]));
    }
    return points;
}

// Sides that are about equal keep their order, or rounding would swap them as a thing turns.
static void put_longer_first(ScrimVec3 *first, ScrimVec3 *second) {
    if (scrim_vec3_length(*second) > 1.003f * scrim_vec3_length(*first)) {
        ScrimVec3 longer = *second;
        *second = *first;
        *first = longer;
    }
}

ScrimProbePoints scrim_probe_points_fit(int count, ScrimBounds box, ScrimBasis basis) {
    ScrimVec3 half = scrim_vec3_scale(scrim_vec3_subtract(box.high, box.low), INSET / 2);
    ScrimBasis reaches = {scrim_vec3_scale(basis.y, half.y), scrim_vec3_scale(basis.x, half.x),
                          scrim_vec3_scale(basis.z, half.z)};
    put_longer_first(&reaches.x, &reaches.y);
    put_longer_first(&reaches.y, &reaches.z);
    put_longer_first(&reaches.x, &reaches.y);
    if (count == 0) {
        count = 2 * scrim_vec3_length(reaches.x) / INSET > 1.003f * LONGEST_OF_ONE_POINT ? 2 : 1;
    }
    return scrim_probe_points_spread(count, scrim_basis_apply(basis, scrim_bounds_centre(box)),
                                     reaches);
}
