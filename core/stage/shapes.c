// From the fields of a shape to what the collision library and the renderer take.
#include "values.h"

#include <string.h>

const char *const SCRIM_SHAPE_NAMES[] = {"sphere", "capsule", "box",  "plane", "convex",
                                         "mesh",   "skin",    "face", NULL};

const ScrimProperty SCRIM_SHAPE_PROPERTIES[] = {
    SCRIM_PROPERTY(ShapeValues, shape, CHOICE,
                   "A plane is solid behind its normal. Only a collider can be a skin or a face.",
                   .choices = SCRIM_SHAPE_NAMES, .fixed = true,
                   .unset = "a mesh, if there is a model"),
    SCRIM_PROPERTY(ShapeValues, radius, NUMBER, "Of a sphere or a capsule.", .unit = "m",
                   .high = 1e5, .initial = {0.5}),
    SCRIM_PROPERTY(ShapeValues, from, VECTOR, "One end of a capsule's axis.", ANYWHERE,
                   .initial = {0, -0.5, 0}),
    SCRIM_PROPERTY(ShapeValues, to, VECTOR, "The other end, which may be the same.", ANYWHERE,
                   .initial = {0, 0.5, 0}),
    SCRIM_PROPERTY(ShapeValues, size, VECTOR, "The full extents of a box.", .unit = "m",
                   .high = 1e5, .initial = {1, 1, 1}),
    SCRIM_PROPERTY(ShapeValues, normal, DIRECTION, "The way that a plane faces.", ANY_DIRECTION,
                   .initial = {0, 1, 0}),
    SCRIM_PROPERTY(ShapeValues, points, DATA, "Of a mesh, or those that a convex shape wraps.",
                   .fixed = true, .unset = "none", .lua_type = "scrim.Vector[]"),
    SCRIM_PROPERTY(ShapeValues, triangles, DATA,
                   "Of a mesh: triples of indices from 1, counter-clockwise from outside.",
                   .fixed = true, .unset = "none", .lua_type = "integer[][]"),
    SCRIM_PROPERTY(ShapeValues, model, PATH,
                   "A glTF, GLB or VRM file, whose rest pose gives the points and triangles.",
                   .fixed = true, .unset = "none"),
    {0},
};

static const ScrimProperty POINT = {.name = "point", .type = SCRIM_PROPERTY_VECTOR, ANYWHERE};

ScrimShape scrim_shape_from_values(const ShapeValues *values) {
    return (ScrimShape){.kind = (ScrimShapeKind)values->shape,
                        .radius = (float)values->radius,
                        .from = to_floats(values->from),
                        .to = to_floats(values->to),
                        .size = to_floats(values->size),
                        .normal = to_direction(to_floats(values->normal)),
                        .geometry = values->geometry};
}

ScrimSolid scrim_solid_from_values(const ShapeValues *values, ScrimPlace place) {
    return (ScrimSolid){
        scrim_shape_scaled(scrim_shape_from_values(values), scrim_basis_scale(place.basis)),
        place.origin, scrim_basis_rotation(place.basis)};
}

bool scrim_shape_check_settings(const ShapeValues *values, size_t offset, ScrimSettings settings,
                                ScrimError *error) {
    static const char *const measures[] = {
        [SCRIM_SHAPE_SPHERE] = "radius",
        [SCRIM_SHAPE_CAPSULE] = "radius, from and to",
        [SCRIM_SHAPE_BOX] = "size",
        [SCRIM_SHAPE_PLANE] = "normal",
        [SCRIM_SHAPE_CONVEX] = "points, or a model",
        [SCRIM_SHAPE_MESH] = "points and triangles, or a model",
        [SHAPE_SKIN] = "actor and bones",
        [SHAPE_FACE] = "actor and bones",
    };
    for (const ScrimProperty *row = SCRIM_SHAPE_PROPERTIES + 1; row->name; row++) {
        if (scrim_settings_find(settings, offset + row->offset) &&
            !strstr(measures[values->shape], row->name)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a %s%s has no %s; it takes %s",
                              SCRIM_SHAPE_NAMES[values->shape],
                              values->shape == SCRIM_SHAPE_CONVEX ? " shape" : "", row->name,
                              measures[values->shape]);
        }
    }
    return true;
}

bool scrim_shape_choose(ShapeValues *values, size_t offset, ScrimSettings settings,
                        bool may_be_skin, ScrimError *error) {
    if (values->shape < 0 && !values->model) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "it needs a model or a shape, such as shape = \"box\"");
    }
    values->shape = values->shape < 0 ? SCRIM_SHAPE_MESH : values->shape;
    if (!scrim_shape_check_settings(values, offset, settings, error)) {
        return false;
    }
    const char *name = SCRIM_SHAPE_NAMES[values->shape];
    if (values->shape >= SHAPE_SKIN) {
        return may_be_skin
                   ? values->actor ||
                         SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a %s needs an actor", name)
                   : SCRIM_FAIL(
                         error, SCRIM_ERROR_VALUE,
                         "only stage:collider and the collider clip make a %s, for cloth to meet",
                         name);
    }
    if (values->actor || values->bones) {
        return SCRIM_FAIL(
            error, SCRIM_ERROR_VALUE,
            "only a skin or a face has an actor and bones; a %s rides on a bone by its parent",
            name);
    }
    bool is_mesh = values->shape == SCRIM_SHAPE_MESH;
    bool is_whole = values->model ? !values->points && !values->triangles
                                  : values->points && (values->triangles || !is_mesh);
    return values->shape < SCRIM_SHAPE_CONVEX || is_whole ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a %s needs either %s or a model",
                      is_mesh ? "mesh" : "convex shape",
                      is_mesh ? "points and triangles" : "points");
}

bool scrim_point_read(const ScrimData *data, ScrimVec3 *point, ScrimError *error) {
    ScrimValue value;
    if (!scrim_property_read(&POINT, data, NULL, NULL, &value, error)) {
        return false;
    }
    *point = to_floats((ScrimDouble3){value.numbers[0], value.numbers[1], value.numbers[2]});
    return true;
}

static bool check_list(const ScrimData *list, const char *name, const char *wanted,
                       ScrimError *error) {
    if (scrim_data_is_list(list, -1) && list->item_count > 0) {
        return true;
    }
    scrim_data_mismatch(list, wanted, error);
    scrim_error_prefix(error, "%s ", name);
    return false;
}

static const ScrimVec3 *read_points(const ScrimData *list, ScrimArena *arena, ScrimError *error) {
    if (!check_list(list, "points", "a list of one or more vectors", error)) {
        return NULL;
    }
    ScrimVec3 *points = SCRIM_NEW(arena, ScrimVec3, (size_t)list->item_count);
    for (int index = 0; points && index < list->item_count; index++) {
        if (!scrim_point_read(&list->items[index], &points[index], error)) {
            scrim_error_prefix(error, "in points, point %d ", index + 1);
            return NULL;
        }
    }
    return points || SCRIM_FAIL_MEMORY(error) ? points : NULL;
}

static bool read_triangle(const ScrimData *triple, ScrimTriangle *triangle) {
    for (int corner = 0; scrim_data_is_list(triple, 3) && corner < 3; corner++) {
        const ScrimData *index = &triple->items[corner];
        if (index->type != SCRIM_DATA_NUMBER || !(fabs(index->numbers[0]) < INT_MAX) ||
            index->numbers[0] != floor(index->numbers[0])) {
            return false;
        }
        triangle->corners[corner] = (int)index->numbers[0] - 1;
    }
    return scrim_data_is_list(triple, 3);
}

static const ScrimTriangle *read_triangles(const ScrimData *list, ScrimArena *arena,
                                           ScrimError *error) {
    if (!check_list(list, "triangles", "a list such as { { 1, 2, 3 } }", error)) {
        return NULL;
    }
    ScrimTriangle *triangles = SCRIM_NEW(arena, ScrimTriangle, (size_t)list->item_count);
    for (int index = 0; triangles && index < list->item_count; index++) {
        if (!read_triangle(&list->items[index], &triangles[index])) {
            scrim_data_mismatch(&list->items[index], "three whole numbers", error);
            scrim_error_prefix(error, "in triangles, triangle %d ", index + 1);
            return NULL;
        }
    }
    return triangles || SCRIM_FAIL_MEMORY(error) ? triangles : NULL;
}

static const ScrimGeometry *read_geometry(const ShapeValues *values, bool needs_faces,
                                          ScrimArena *arena, ScrimError *error) {
    const ScrimVec3 *points = read_points(values->points, arena, error);
    int count = values->points->item_count;
    if (points && values->shape == SCRIM_SHAPE_MESH) {
        const ScrimTriangle *triangles = read_triangles(values->triangles, arena, error);
        return triangles ? scrim_geometry_mesh(points, count, triangles,
                                               values->triangles->item_count, arena, error)
                         : NULL;
    }
    if (!points || needs_faces) {
        return points ? scrim_geometry_hull(points, count, arena, error) : NULL;
    }
    ScrimGeometry cloud = scrim_geometry_cloud(points, count);
    const ScrimGeometry *kept = scrim_arena_copy(arena, &cloud, 1, sizeof cloud);
    return kept || SCRIM_FAIL_MEMORY(error) ? kept : NULL;
}

bool scrim_shape_load(ShapeValues *values, bool needs_faces, ScrimAssets *assets, ScrimArena *arena,
                      ScrimError *error) {
    if (values->shape < SCRIM_SHAPE_CONVEX) {
        return true;
    }
    values->geometry = values->model ? scrim_assets_geometry(assets, values->model,
                                                             (ScrimShapeKind)values->shape, error)
                                     : read_geometry(values, needs_faces, arena, error);
    return values->geometry != NULL;
}

const ScrimMesh *scrim_shape_facets(const ScrimGeometry *geometry, ScrimArena *arena) {
    size_t count = 3 * (size_t)geometry->triangle_count;
    ScrimVec3 *positions = SCRIM_NEW(arena, ScrimVec3, count);
    ScrimVec3 *normals = SCRIM_NEW(arena, ScrimVec3, count);
    uint32_t *indices = SCRIM_NEW(arena, uint32_t, count);
    if (!positions || !normals || !indices) {
        return NULL;
    }
    for (uint32_t index = 0; index < count; index++) {
        const int *corners = geometry->triangles[index / 3].corners;
        const ScrimVec3 *at = geometry->points;
        ScrimVec3 first = scrim_vec3_subtract(at[corners[1]], at[corners[0]]);
        ScrimVec3 second = scrim_vec3_subtract(at[corners[2]], at[corners[0]]);
        positions[index] = at[corners[index % 3]];
        normals[index] = to_direction(scrim_vec3_cross(first, second));
        indices[index] = index;
    }
    ScrimMesh mesh = {.id = scrim_unique_id(),
                      .vertex_count = (int)count,
                      .index_count = (int)count,
                      .indices = indices,
                      .positions = positions,
                      .normals = normals,
                      .bounds = geometry->bounds};
    return scrim_arena_copy(arena, &mesh, 1, sizeof mesh);
}
