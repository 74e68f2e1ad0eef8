// Which strands share a bundle. That changes how fast a tick is, and never its result.
#include "state.h"

#include <stdlib.h>

static int compare_strands(const void *first, const void *second) {
    const Strand *a = first, *b = second;
    return a->sort_key < b->sort_key ? -1 : a->sort_key > b->sort_key ? 1 : a->number - b->number;
}

/// The axis along which the pins are most spread out.
static ScrimVec3 widest_axis(const ScrimCloth *cloth, const Strand *strands, int count) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int index = 0; index < count; index++) {
        bounds = scrim_bounds_include(bounds, cloth->rest_points[strands[index].first]);
    }
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    return size.x >= size.y && size.x >= size.z ? scrim_vec3(1, 0, 0)
           : size.z >= size.y                   ? scrim_vec3(0, 0, 1)
                                                : scrim_vec3(0, 1, 0);
}

/// As a k-d tree whose leaves are bundles.
static void divide(const ScrimCloth *cloth, Strand *strands, int count) {
    int lanes = cloth->kernels->lane_count;
    if (count <= lanes) {
        return;
    }
    ScrimVec3 axis = widest_axis(cloth, strands, count);
    for (int index = 0; index < count; index++) {
        strands[index].sort_key = scrim_vec3_dot(axis, cloth->rest_points[strands[index].first]);
    }
    qsort(strands, count, sizeof *strands, compare_strands);
    int half = (count + lanes - 1) / lanes / 2 * lanes;
    divide(cloth, strands, half);
    divide(cloth, strands + half, count - half);
}

void scrim_cloth_order_strands(ScrimCloth *cloth) {
    if (cloth->layout.stems) {
        // The keys are generations. A bundle is swept once for each that it holds.
        qsort(cloth->strands, cloth->layout.strand_count, sizeof(Strand), compare_strands);
    } else {
        divide(cloth, cloth->strands, cloth->layout.strand_count);
    }
}
