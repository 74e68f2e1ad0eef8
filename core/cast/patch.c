// A part of a model's skinned mesh, as a collider's triangles.
#include "garment.h"
#include "influence.h"

typedef struct Gathered {
    SCRIM_ARRAY(ScrimVec3) points; ///< Three for each triangle.
    SCRIM_ARRAY(ScrimVertexPlace) vertices;
    SCRIM_ARRAY(ScrimTriangle) triangles;
} Gathered;

static bool gather_piece(Gathered *gathered, const ScrimPose *rest, int number,
                         const bool *is_chosen) {
    const ScrimPiece *piece = &rest->model->pieces[number];
    // A mirror turns a mesh inside out.
    bool flips = piece->skin < 0 && scrim_basis_determinant(rest->globals[piece->node].basis) < 0;
    bool has_room = true;
    for (int first = 0; has_room && first < piece->mesh->index_count; first += 3) {
        if (scrim_triangle_share(rest->model, piece, first, is_chosen) < 0.5f) {
            continue;
        }
        int start = gathered->points.count;
        has_room = SCRIM_PUSH(gathered->triangles,
                              (ScrimTriangle){{start, start + 1 + flips, start + 2 - flips}});
        for (int index = first; has_room && index < first + 3; index++) {
            int vertex = (int)piece->mesh->indices[index];
            has_room = SCRIM_PUSH(gathered->points, scrim_pose_vertex(rest, piece, vertex)) &&
                       SCRIM_PUSH(gathered->vertices, (ScrimVertexPlace){number, vertex});
        }
    }
    return has_room;
}

static const ScrimPatch *join(const Gathered *gathered, ScrimArena *arena, ScrimError *error) {
    const ScrimGeometry *geometry =
        scrim_geometry_mesh(gathered->points.items, gathered->points.count,
                            gathered->triangles.items, gathered->triangles.count, arena, error);
    if (!geometry) {
        return NULL;
    }
    ScrimVertexPlace *vertices = SCRIM_NEW(arena, ScrimVertexPlace, (size_t)geometry->point_count);
    for (int index = 0; vertices && index < gathered->points.count; index++) {
        int given = gathered->triangles.items[index / 3].corners[index % 3];
        vertices[geometry->triangles[index / 3].corners[index % 3]] =
            gathered->vertices.items[given];
    }
    const ScrimPatch *patch =
        vertices
            ? scrim_arena_copy(arena, &(ScrimPatch){geometry, vertices, NULL}, 1, sizeof *patch)
            : NULL;
    return patch || SCRIM_FAIL_MEMORY(error) ? patch : NULL;
}

const ScrimPatch *scrim_patch_make(const ScrimModel *model, const bool *is_chosen,
                                   ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    Gathered gathered = {0};
    const ScrimPose *rest = scrim_pose_create(model, &scratch);
    bool has_room = rest != NULL;
    // One piece past the limit is enough to be refused with it.
    for (int piece = 0; has_room && piece < model->piece_count &&
                        gathered.triangles.count <= SCRIM_MESH_MAX_TRIANGLES;
         piece++) {
        has_room = gather_piece(&gathered, rest, piece, is_chosen);
    }
    bool has_any =
        (has_room || SCRIM_FAIL_MEMORY(error)) &&
        (gathered.triangles.count > 0 ||
         SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "no triangle of %s belongs to it", model->path));
    const ScrimPatch *patch = has_any ? join(&gathered, arena, error) : NULL;
    scrim_free(gathered.points.items);
    scrim_free(gathered.vertices.items);
    scrim_free(gathered.triangles.items);
    scrim_arena_free(&scratch);
    return patch;
}

void scrim_patch_pose(const ScrimPatch *patch, const ScrimPose *pose, ScrimVec3 *points) {
    for (int point = 0; point < patch->geometry->point_count; point++) {
        if (patch->pins) {
            const Pin *pin = &patch->pins[point];
            points[point] = scrim_affine_apply(scrim_pin_move(pin, pose), pin->point);
        } else {
            ScrimVertexPlace place = patch->vertices[point];
            points[point] =
                scrim_pose_vertex(pose, &pose->model->pieces[place.piece], place.vertex);
        }
    }
}
