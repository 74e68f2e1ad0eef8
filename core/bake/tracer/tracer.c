// Making a tracer, and finding what a ray meets. One tree holds the instances, and each mesh has a
// tree of its triangles, so a thing that is placed many times is stored once.
#include "tracer/internal.h"

/// Triangles overlap by this share of their size, so that no ray slips between two.
static const float OVERLAP = 2e-6f;
/// Where a front and a back lie together, as in a wall of two sheets, the front is met.
static const float BACK_DELAY = 1e-4f;

static const ScrimBoxTree *plant_triangles(const ScrimMesh *mesh, ScrimArena *arena,
                                           ScrimError *error) {
    int count = mesh->index_count / 3;
    ScrimBounds *boxes = scrim_allocate((size_t)count, sizeof *boxes);
    if (!boxes) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    for (int index = 0; index < 3 * count; index++) {
        ScrimBounds before = index % 3 ? boxes[index / 3] : scrim_bounds_empty();
        boxes[index / 3] = scrim_bounds_include(before, mesh->positions[mesh->indices[index]]);
    }
    const ScrimBoxTree *tree = scrim_box_tree_create(boxes, count, arena, error);
    scrim_free(boxes);
    return tree;
}

static bool make_models(ScrimTracer *tracer, const ScrimSet *set, Model *models,
                        ScrimError *error) {
    for (int index = 0; index < set->group_count; index++) {
        const ScrimSetLook *look = &set->groups[index].look;
        Model *model = &models[index];
        *model = (Model){.mesh = look->levels[0].mesh, .material = &look->material};
        for (const Model *other = models; other < model && !model->triangles; other++) {
            model->triangles = other->mesh == model->mesh ? other->triangles : NULL;
        }
        if (!model->triangles &&
            !(model->triangles = plant_triangles(model->mesh, &tracer->arena, error))) {
            return false;
        }
    }
    return true;
}

static ScrimDouble3 middle_of(const ScrimSet *set) {
    if (set->group_count == 0) {
        return (ScrimDouble3){0};
    }
    ScrimDouble3 start = set->groups[0].origin;
    ScrimBounds all = scrim_bounds_empty();
    for (const ScrimGroup *group = set->groups; group < set->groups + set->group_count; group++) {
        ScrimAffine shift = {SCRIM_BASIS_IDENTITY, scrim_double3_relative(group->origin, start)};
        all = scrim_bounds_merge(all, scrim_affine_bounds(shift, group->bounds));
    }
    return scrim_bounds_is_empty(all) ? start
                                      : scrim_double3_offset(start, scrim_bounds_centre(all));
}

static void place_bodies(ScrimTracer *tracer, const ScrimSet *set, const ScrimGroup *group,
                         const Model *model, ScrimBounds *boxes) {
    for (int count = 0; count < group->instance_count; count++) {
        int index = group->first_instance + count;
        ScrimAffine place = scrim_place_relative(
            scrim_instance_place(group, &set->instances[index]), tracer->origin);
        boxes[index] = scrim_bounds_empty();
        if (group->look.from <= 0 && fabsf(scrim_basis_determinant(place.basis)) > 1e-18f) {
            tracer->bodies[index] = (Body){model, place, scrim_affine_inverse(place)};
            boxes[index] = scrim_affine_bounds(place, model->mesh->bounds);
            tracer->bounds = scrim_bounds_merge(tracer->bounds, boxes[index]);
        }
    }
}

static bool fill_tracer(ScrimTracer *tracer, const ScrimFrame *frame, ScrimError *error) {
    const ScrimSet *set = frame->set;
    ScrimArena *arena = &tracer->arena;
    tracer->origin = middle_of(set);
    tracer->bounds = scrim_bounds_empty();
    tracer->body_count = set->instance_count;
    tracer->bodies = SCRIM_NEW(arena, Body, (size_t)set->instance_count);
    ScrimBounds *boxes = SCRIM_NEW(arena, ScrimBounds, (size_t)set->instance_count);
    Model *models = SCRIM_NEW(arena, Model, (size_t)set->group_count);
    if (!tracer->bodies || !boxes || !models) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!make_models(tracer, set, models, error)) {
        return false;
    }
    for (int index = 0; index < set->group_count; index++) {
        place_bodies(tracer, set, &set->groups[index], &models[index], boxes);
    }
    for (int level = 0; level < 256; level++) {
        double value = level / 255.0;
        tracer->linear_of_srgb[level] =
            (float)(value <= 0.04045 ? value / 12.92 : scrim_pow((value + 0.055) / 1.055, 2.4));
    }
    tracer->tree = scrim_box_tree_create(boxes, set->instance_count, arena, error);
    return tracer->tree && ((scrim_tracer_weigh_glow(tracer, models, set->group_count) &&
                             scrim_tracer_take_lights(tracer, frame)) ||
                            SCRIM_FAIL_MEMORY(error));
}

ScrimTracer *scrim_tracer_create(const ScrimFrame *frame, int bounces, ScrimError *error) {
    ScrimTracer *tracer = scrim_allocate(1, sizeof *tracer);
    if (!tracer) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    tracer->bounces = bounces;
    if (!fill_tracer(tracer, frame, error)) {
        scrim_tracer_destroy(tracer);
        return NULL;
    }
    return tracer;
}

void scrim_tracer_destroy(ScrimTracer *tracer) {
    if (tracer) {
        scrim_arena_free(&tracer->arena);
        scrim_free(tracer);
    }
}

ScrimDouble3 scrim_tracer_origin(const ScrimTracer *tracer) {
    return tracer->origin;
}

ScrimBounds scrim_tracer_bounds(const ScrimTracer *tracer) {
    return tracer->bounds;
}

ScrimVec3 scrim_tracer_lift(ScrimVec3 position, ScrimVec3 normal) {
    float far = fabsf(position.x) + fabsf(position.y) + fabsf(position.z);
    return scrim_vec3_add_scaled(position, normal, 3e-4f + 1e-6f * far);
}

typedef struct Ray {
    const ScrimTracer *tracer;
    ScrimVec3 from, direction;
    float limit; ///< Below 0 once the search is over.
    bool takes_any;
    Spot nearest;
    // Within the body that is being visited:
    int body;
    const Model *model;
    ScrimVec3 own_from, own_direction;
} Ray;

// Moller and Trumbore's test.
static double visit_triangle(void *context, int triangle) {
    Ray *ray = context;
    const ScrimMesh *mesh = ray->model->mesh;
    const uint32_t *corners = &mesh->indices[3 * (size_t)triangle];
    ScrimVec3 start = mesh->positions[corners[0]];
    ScrimVec3 first = scrim_vec3_subtract(mesh->positions[corners[1]], start);
    ScrimVec3 second = scrim_vec3_subtract(mesh->positions[corners[2]], start);
    ScrimVec3 across = scrim_vec3_cross(ray->own_direction, second);
    float facing = scrim_vec3_dot(first, across);
    if (facing == 0) {
        return ray->limit;
    }
    ScrimVec3 offset = scrim_vec3_subtract(ray->own_from, start);
    ScrimVec3 swept = scrim_vec3_cross(offset, first);
    float scale = 1 / facing, distance = scrim_vec3_dot(second, swept) * scale;
    Spot spot = {ray->body, triangle, scrim_vec3_dot(offset, across) * scale,
                 scrim_vec3_dot(ray->own_direction, swept) * scale};
    float delayed = facing < 0 ? distance + BACK_DELAY : distance;
    if (spot.u >= -OVERLAP && spot.v >= -OVERLAP && spot.u + spot.v <= 1 + OVERLAP &&
        distance > 0 && delayed < ray->limit &&
        (ray->model->material->alpha_mode == SCRIM_ALPHA_OPAQUE ||
         !scrim_spot_is_hole(ray->tracer, spot))) {
        ray->nearest = spot;
        ray->limit = ray->takes_any ? -1 : delayed;
    }
    return ray->limit;
}

static double visit_body(void *context, int index) {
    Ray *ray = context;
    const Body *body = &ray->tracer->bodies[index];
    ray->body = index;
    ray->model = body->model;
    ray->own_from =
        scrim_basis_apply(body->inverse.basis, scrim_vec3_subtract(ray->from, body->place.origin));
    ray->own_direction = scrim_basis_apply(body->inverse.basis, ray->direction);
    scrim_box_tree_cast(body->model->triangles, ray->own_from, ray->own_direction, ray->limit,
                        visit_triangle, ray);
    return ray->limit;
}

static Spot find_spot(const ScrimTracer *tracer, ScrimVec3 from, ScrimVec3 direction, float limit,
                      bool takes_any) {
    Ray ray = {.tracer = tracer,
               .from = from,
               .direction = direction,
               .limit = limit,
               .takes_any = takes_any,
               .nearest = {.body = -1}};
    scrim_box_tree_cast(tracer->tree, from, direction, limit, visit_body, &ray);
    return ray.nearest;
}

bool scrim_tracer_cast(const ScrimTracer *tracer, ScrimVec3 from, ScrimVec3 direction, float limit,
                       ScrimSurfaceHit *hit) {
    Spot spot = find_spot(tracer, from, direction, limit, false);
    if (spot.body < 0) {
        return false;
    }
    *hit = scrim_spot_describe(tracer, spot, direction);
    hit->distance = scrim_vec3_distance(from, hit->position);
    return true;
}

bool scrim_tracer_is_blocked(const ScrimTracer *tracer, ScrimVec3 from, ScrimVec3 direction,
                             float limit) {
    return find_spot(tracer, from, direction, limit, true).body >= 0;
}
