#include "brows.h"

/// Triangles that touch.
typedef struct Island {
    int leader; ///< Another point of the same island, or itself.
    ScrimBounds bounds;
} Island;

static Island *island_of(Island *islands, int point) {
    while (islands[point].leader != point) {
        point = islands[point].leader = islands[islands[point].leader].leader;
    }
    return &islands[point];
}

static void find_islands(const ScrimGeometry *geometry, Island *islands) {
    for (int point = 0; point < geometry->point_count; point++) {
        islands[point] = (Island){point, scrim_bounds_empty()};
    }
    for (int i = 0; i < 3 * geometry->triangle_count; i++) {
        const int *corners = geometry->triangles[i / 3].corners;
        int leader = island_of(islands, corners[0])->leader;
        island_of(islands, corners[i % 3])->leader = leader;
    }
    for (int point = 0; point < geometry->point_count; point++) {
        Island *island = island_of(islands, point);
        island->bounds = scrim_bounds_include(island->bounds, geometry->points[point]);
    }
}

/// A level strip on the front of the face. The bounds are from the head's joint, in its heights.
static bool is_brow(ScrimBounds bounds) {
    ScrimVec3 size = scrim_vec3_subtract(bounds.high, bounds.low);
    return bounds.low.y > 0 && bounds.high.y < 0.72f && bounds.low.z > 0.1f && size.y < 0.2f &&
           size.x > size.y && size.x > size.z;
}

/// Its points are joined where they are equal, since a file parts them at each seam.
static const ScrimGeometry *geometry_of(const Surface *surface, const ScrimPiece *piece,
                                        float height, ScrimArena *scratch, ScrimError *error) {
    const ScrimMesh *mesh = piece->mesh;
    ScrimVec3 *points = SCRIM_NEW(scratch, ScrimVec3, mesh->vertex_count);
    ScrimTriangle *triangles = SCRIM_NEW(scratch, ScrimTriangle, mesh->index_count / 3);
    if (!points || !triangles) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    ScrimVec3 joint = scrim_surface_joint(surface, SCRIM_BONE_HEAD);
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        ScrimVec3 point = scrim_affine_apply(surface->from_model,
                                             scrim_pose_vertex(surface->rest, piece, vertex));
        points[vertex] = scrim_vec3_scale(scrim_vec3_subtract(point, joint), 1 / height);
    }
    for (int i = 0; i < mesh->index_count; i++) {
        triangles[i / 3].corners[i % 3] = (int)mesh->indices[i];
    }
    return scrim_geometry_mesh(points, mesh->vertex_count, triangles, mesh->index_count / 3,
                               scratch, error);
}

static bool keep_brows(const ScrimMesh *whole, const ScrimGeometry *geometry, ScrimArena *scratch,
                       ScrimArena *arena, const ScrimMesh **kept) {
    Island *islands = SCRIM_NEW(scratch, Island, geometry->point_count);
    uint32_t *indices = SCRIM_NEW(scratch, uint32_t, whole->index_count);
    if (!islands || !indices) {
        return false;
    }
    find_islands(geometry, islands);
    ScrimMesh mesh = *whole;
    mesh.index_count = 0;
    for (int i = 0; i < whole->index_count; i++) {
        if (is_brow(island_of(islands, geometry->triangles[i / 3].corners[0])->bounds)) {
            indices[mesh.index_count++] = whole->indices[i];
        }
    }
    mesh.id = scrim_unique_id();
    return mesh.index_count == 0 ||
           ((mesh.indices = scrim_arena_copy(arena, indices, mesh.index_count, sizeof *indices)) &&
            (*kept = scrim_arena_copy(arena, &mesh, 1, sizeof mesh)));
}

const ScrimMesh *const *scrim_brows_keep(const Surface *surface, const bool *is_hair, float height,
                                         ScrimArena *scratch, ScrimArena *arena,
                                         ScrimError *error) {
    const ScrimModel *model = surface->rest->model;
    const ScrimMesh **kept = SCRIM_NEW(arena, const ScrimMesh *, model->piece_count);
    bool is_well = kept || SCRIM_FAIL_MEMORY(error);
    for (int i = 0; is_well && i < model->piece_count; i++) {
        const ScrimPiece *piece = &model->pieces[i];
        if (is_hair[i] && piece->mesh->index_count > 0) {
            const ScrimGeometry *geometry = geometry_of(surface, piece, height, scratch, error);
            is_well = geometry && (keep_brows(piece->mesh, geometry, scratch, arena, &kept[i]) ||
                                   SCRIM_FAIL_MEMORY(error));
        }
    }
    return is_well ? kept : NULL;
}
