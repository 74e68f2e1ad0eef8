#include "surface.h"

static const ScrimVec3 ZERO = {0, 0, 0};

ScrimBounds surface_bounds(const ScrimVec3 *points, int count) {
    ScrimBounds bounds = scrim_bounds_empty();
    for (int point = 0; point < count; point++) {
        bounds = scrim_bounds_include(bounds, points[point]);
    }
    return bounds;
}

ScrimVec3 surface_flat_normal(const ScrimVec3 corners[3]) {
    // Unit edges keep the product in range, however large or small the triangle is.
    ScrimVec3 first = scrim_vec3_normalize(scrim_vec3_subtract(corners[1], corners[0]), ZERO);
    ScrimVec3 second = scrim_vec3_normalize(scrim_vec3_subtract(corners[2], corners[0]), ZERO);
    return scrim_vec3_normalize(scrim_vec3_cross(first, second), scrim_vec3(0, 1, 0));
}

float surface_uv_area(ScrimVec2 a, ScrimVec2 b, ScrimVec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

/// The unit direction of `vector` within the plane that has this normal, or zero.
static ScrimVec3 flatten(ScrimVec3 vector, ScrimVec3 normal) {
    ScrimVec3 unit = scrim_vec3_normalize(vector, ZERO);
    ScrimVec3 within = scrim_vec3_add_scaled(unit, normal, -scrim_vec3_dot(unit, normal));
    return scrim_vec3_length(within) > 1e-3f ? scrim_vec3_normalize(within, ZERO) : ZERO;
}

/// As in MikkTSpace (Mikkelsen, 2008), which bakers use, each corner counts by its angle. The
/// tangent's w gathers votes for the sign.
static void add_triangle(const ScrimMesh *mesh, const ScrimTexture *map, const uint32_t *corners,
                         ScrimVec4 *tangents) {
    ScrimVec3 points[3];
    ScrimVec2 uvs[3];
    for (int corner = 0; corner < 3; corner++) {
        ScrimVec2 uv = mesh->uvs[map->uv_set][corners[corner]];
        points[corner] = mesh->positions[corners[corner]];
        uvs[corner] = (ScrimVec2){uv.x * map->u_axis.x + uv.y * map->v_axis.x,
                                  uv.x * map->u_axis.y + uv.y * map->v_axis.y};
    }
    float area = surface_uv_area(uvs[0], uvs[1], uvs[2]);
    if (!isnormal(area)) {
        return;
    }
    ScrimVec3 first = scrim_vec3_scale(scrim_vec3_subtract(points[1], points[0]), 1 / area);
    ScrimVec3 second = scrim_vec3_scale(scrim_vec3_subtract(points[2], points[0]), 1 / area);
    ScrimVec3 right = scrim_vec3_add_scaled(scrim_vec3_scale(first, uvs[2].y - uvs[0].y), second,
                                            uvs[0].y - uvs[1].y);
    ScrimVec3 up = scrim_vec3_add_scaled(scrim_vec3_scale(first, uvs[2].x - uvs[0].x), second,
                                         uvs[0].x - uvs[1].x);
    for (int corner = 0; corner < 3; corner++) {
        ScrimVec3 normal = mesh->normals[corners[corner]], here = points[corner];
        ScrimVec3 ahead = flatten(scrim_vec3_subtract(points[(corner + 1) % 3], here), normal);
        ScrimVec3 behind = flatten(scrim_vec3_subtract(points[(corner + 2) % 3], here), normal);
        float angle = (float)scrim_acos(scrim_clamp(scrim_vec3_dot(ahead, behind), -1, 1));
        ScrimVec3 share = scrim_vec3_scale(flatten(right, normal), angle);
        bool mirrored = scrim_vec3_dot(scrim_vec3_cross(normal, share), up) < 0;
        ScrimVec4 *sum = &tangents[corners[corner]];
        *sum = (ScrimVec4){sum->x + share.x, sum->y + share.y, sum->z + share.z,
                           sum->w + (mirrored ? -angle : angle)};
    }
}

void surface_tangents(const ScrimMesh *mesh, const ScrimTexture *normal_map, ScrimVec4 *tangents) {
    for (int index = 0; mesh->uvs[normal_map->uv_set] && index < mesh->index_count; index += 3) {
        add_triangle(mesh, normal_map, &mesh->indices[index], tangents);
    }
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        ScrimVec4 sum = tangents[vertex];
        ScrimVec3 normal = mesh->normals[vertex];
        ScrimVec3 unit = scrim_vec3_normalize(flatten(scrim_vec3(sum.x, sum.y, sum.z), normal),
                                              scrim_vec3_perpendicular(normal));
        tangents[vertex] = (ScrimVec4){unit.x, unit.y, unit.z, sum.w < 0 ? -1.0f : 1.0f};
    }
}

const ScrimMesh *scrim_mesh_with_tangents(const ScrimMesh *mesh, int uv_set, ScrimArena *arena) {
    ScrimMesh *copy = scrim_arena_copy(arena, mesh, 1, sizeof *mesh);
    ScrimVec4 *tangents = SCRIM_NEW(arena, ScrimVec4, (size_t)mesh->vertex_count);
    if (!copy || !tangents) {
        return NULL;
    }
    ScrimTexture plain = {.uv_set = uv_set, .u_axis = {1, 0}, .v_axis = {0, 1}};
    surface_tangents(mesh, &plain, tangents);
    copy->id = scrim_unique_id();
    copy->tangents = tangents;
    return copy;
}
