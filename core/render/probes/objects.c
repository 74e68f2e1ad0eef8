// What moves is lit at up to four points, and blends them by its barycentric coordinates.
#include "passes/passes.h"

static ScrimProbePoints points_of(const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    int count = draw->probe_points.count;
    if (draw->probe_points.is_placed) {
        return draw->probe_points;
    }
    if (!item->is_skinned) {
        return scrim_probe_points_fit(count, draw->mesh->bounds, draw->place.basis);
    }
    // Cloth changes its shape, so its longest side would change too, and its light would jump.
    ScrimVec3 centre = scrim_bounds_centre(item->bounds);
    ScrimVec3 reach = scrim_vec3_scale(scrim_vec3_subtract(item->bounds.high, centre), 0.75f);
    return scrim_probe_points_spread(
        count ? count : 2, scrim_vec3_subtract(centre, item->place.origin),
        (ScrimBasis){{0, reach.y, 0}, {reach.x, 0, 0}, {0, 0, reach.z}});
}

/// The shares of the points after the first, for the place among them that is nearest to a
/// position, are its offset from the first along these.
static void find_gradients(const ScrimProbePoints *points, ScrimVec3 gradients[3]) {
    ScrimVec3 edges[3] = {0};
    float total = 0;
    for (int index = 1; index < points->count; index++) {
        edges[index - 1] = scrim_vec3_subtract(points->offsets[index], points->offsets[0]);
        total += scrim_vec3_dot(edges[index - 1], edges[index - 1]);
    }
    // Least squares, with a little damping for edges that are missing or lie along each other.
    float scale = 1 / sqrtf(scrim_max(total, 1e-12f));
    ScrimBasis products = {{1e-3f, 0, 0}, {0, 1e-3f, 0}, {0, 0, 1e-3f}};
    for (int index = 0; index < 3; index++) {
        ScrimVec3 edge = scrim_vec3_scale(edges[index], scale);
        products.x = scrim_vec3_add_scaled(products.x, edge, edge.x);
        products.y = scrim_vec3_add_scaled(products.y, edge, edge.y);
        products.z = scrim_vec3_add_scaled(products.z, edge, edge.z);
    }
    ScrimBasis inverse = scrim_affine_inverse((ScrimAffine){.basis = products}).basis;
    for (int index = 0; index < 3; index++) {
        gradients[index] =
            scrim_vec3_scale(scrim_basis_apply(inverse, edges[index]), scale * scale);
    }
}

static ScrimProbeBlock describe_object(ScrimGraph *graph, const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    ScrimProbePoints points = points_of(item);
    ScrimProbeSet set = draw->lighting >= 0 ? SCRIM_ACTORS_PROBES : SCRIM_PROPS_PROBES;
    ScrimProbeBlock block = {
        .first = scrim_eye_at(scrim_double3_offset(draw->place.origin, points.offsets[0])),
        .shares = {{0, 0, 0, 1}}};
    ScrimVec3 gradients[3];
    find_gradients(&points, gradients);
    for (int index = 0; index < points.count; index++) {
        ScrimDouble3 point = scrim_double3_offset(draw->place.origin, points.offsets[index]);
        block.points[index] = scrim_probe_record(
            scrim_relight_point(&graph->probes.now, set, point), draw->lighting >= 0);
        if (index > 0) {
            ScrimVec4 share = scrim_matrix_row(gradients[index - 1], 1, 0);
            ScrimVec4 rest = block.shares[0];
            block.shares[index] = share;
            block.shares[0] =
                (ScrimVec4){rest.x - share.x, rest.y - share.y, rest.z - share.z, rest.w - share.w};
        }
    }
    return block;
}

/// The pieces of one object follow each other, and mostly have the same points.
static bool is_lit_alike(const ScrimDraw *one, const ScrimDraw *other) {
    const ScrimProbePoints *a = &one->probe_points, *b = &other->probe_points;
    bool is_alike =
        a->is_placed && b->is_placed && a->count == b->count && one->lighting == other->lighting;
    ScrimVec3 apart = scrim_double3_relative(one->place.origin, other->place.origin);
    for (int index = 0; is_alike && index < a->count; index++) {
        is_alike = scrim_vec3_distance(scrim_vec3_add(a->offsets[index], apart),
                                       b->offsets[index]) < 1e-5f;
    }
    return is_alike;
}

static void copy_block(const void *context, int index, void *block) {
    *(ScrimProbeBlock *)block = ((const ScrimProbeBlock *)context)[index];
}

static bool describe_objects(ScrimGraph *graph) {
    ScrimProbeState *state = &graph->probes;
    const ScrimFrame *frame = graph->scene.frame;
    if (!SCRIM_RESERVE(state->object_of_draw, frame->draws.count)) {
        return false;
    }
    // At first it holds each draw's item, so that they can be taken in the frame's order.
    int *of_draw = state->object_of_draw.items;
    for (int index = 0; index < frame->draws.count; index++) {
        of_draw[index] = -1;
    }
    for (int index = 0; index < graph->scene.items.count; index++) {
        const ScrimItem *item = &graph->scene.items.items[index];
        if (!item->batch) {
            of_draw[item->draw - frame->draws.items] = index;
        }
    }
    const ScrimDraw *last = NULL;
    state->objects.count = 0;
    for (int index = 0; index < frame->draws.count; index++) {
        const ScrimItem *item =
            of_draw[index] < 0 ? NULL : &graph->scene.items.items[of_draw[index]];
        if (item && !(last && is_lit_alike(last, item->draw))) {
            if (!SCRIM_PUSH(state->objects, describe_object(graph, item))) {
                return false;
            }
            last = item->draw;
        }
        of_draw[index] = state->objects.count - 1;
    }
    return true;
}

void scrim_probes_light_objects(ScrimGraph *graph) {
    ScrimProbeState *state = &graph->probes;
    if (!describe_objects(graph)) {
        scrim_gpu_fail_memory(graph->gpu);
    } else if (state->objects.count > 0) {
        scrim_blocks_fill(&state->blocks, graph->gpu, state->objects.count, sizeof(ScrimProbeBlock),
                          copy_block, state->objects.items);
    }
}
