#include "costume_alter.h"

#include "girding.h"

/// The stitches are the costume's nodes, and then the vertices of each piece.
typedef struct Alteration {
    ScrimCostume *costume;
    Surface surface;
    ScrimPose *pose; ///< Of the costume, on the surface.
    Girding girding;
} Alteration;

static int region_of_node(const Surface *surface, int node) {
    for (; node >= 0; node = surface->rest->model->nodes[node].parent) {
        for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
            if (surface->humanoid->nodes[bone] == node) {
                return scrim_region_of_bone(bone);
            }
        }
    }
    return REGION_TRUNK;
}

static Stitch stitch_of_vertex(const Alteration *alteration, const ScrimPiece *piece, int vertex) {
    const Stitch *nodes = alteration->girding.stitches;
    Stitch stitch = piece->skin < 0 ? nodes[piece->node] : (Stitch){0};
    for (int slot = 0; piece->skin >= 0 && slot < SCRIM_MAX_INFLUENCES; slot++) {
        const ScrimInfluences *influences = &piece->mesh->influences[vertex];
        const int *joints = alteration->costume->model.skins[piece->skin].joints;
        for (int region = 0; influences->weights[slot] > 0 && region < REGION_COUNT; region++) {
            stitch.shares[region] +=
                influences->weights[slot] * nodes[joints[influences->joints[slot]]].shares[region];
        }
    }
    stitch.point = scrim_affine_apply(alteration->surface.from_model,
                                      scrim_pose_vertex(alteration->pose, piece, vertex));
    return stitch;
}

static bool list_stitches(Alteration *alteration, ScrimArena *scratch) {
    const ScrimModel *model = &alteration->costume->model;
    const ScrimPiece *end = model->pieces + model->piece_count;
    Girding *girding = &alteration->girding;
    size_t stitch_count = (size_t)model->node_count, triangle_count = 0;
    for (const ScrimPiece *piece = model->pieces; piece < end; piece++) {
        stitch_count += (size_t)piece->mesh->vertex_count;
        triangle_count += (size_t)piece->mesh->index_count / 3;
    }
    ScrimTriangle *triangles = SCRIM_NEW(scratch, ScrimTriangle, triangle_count);
    girding->triangles = triangles;
    if (!triangles || !(girding->stitches = SCRIM_NEW(scratch, Stitch, stitch_count))) {
        return false;
    }
    for (int node = 0; node < model->node_count; node++) {
        Stitch *stitch = &girding->stitches[girding->stitch_count++];
        stitch->point = scrim_affine_apply(alteration->surface.from_model,
                                           alteration->pose->globals[node].origin);
        stitch->shares[region_of_node(&alteration->surface, alteration->costume->leaders[node])] =
            1;
    }
    for (const ScrimPiece *piece = model->pieces; piece < end; piece++) {
        for (int i = 0; i < piece->mesh->index_count; i++) {
            triangles[girding->triangle_count + i / 3].corners[i % 3] =
                girding->stitch_count + (int)piece->mesh->indices[i];
        }
        girding->triangle_count += piece->mesh->index_count / 3;
        for (int vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
            girding->stitches[girding->stitch_count++] =
                stitch_of_vertex(alteration, piece, vertex);
        }
    }
    return true;
}

static ScrimVec3 place_of(const Alteration *alteration, int stitch) {
    return scrim_affine_apply(alteration->surface.to_model,
                              alteration->girding.stitches[stitch].point);
}

/// The joints that the wearer lacks go with the cloth, so that its chains lie within it still.
static bool move_joints(Alteration *alteration, ScrimArena *arena) {
    ScrimCostume *costume = alteration->costume;
    size_t count = (size_t)costume->model.node_count;
    ScrimNode *nodes = scrim_arena_copy(arena, costume->model.nodes, count, sizeof *nodes);
    ScrimAffine *offsets = scrim_arena_copy(arena, costume->offsets, count, sizeof *offsets);
    ScrimAffine *globals = alteration->pose->globals;
    for (int node = 0; nodes && offsets && node < costume->model.node_count; node++) {
        int leader = costume->leaders[node], parent = nodes[node].parent;
        if (leader >= 0 && !costume->is_matched[node]) {
            globals[node].origin = place_of(alteration, node);
            offsets[node].origin =
                scrim_affine_apply(scrim_affine_inverse(alteration->surface.rest->globals[leader]),
                                   globals[node].origin);
        }
        if (parent >= 0) {
            nodes[node].rest.position =
                scrim_affine_apply(scrim_affine_inverse(globals[parent]), globals[node].origin);
        }
    }
    costume->model.nodes = nodes;
    costume->offsets = offsets;
    return nodes && offsets;
}

/// A copy of the piece's mesh, whose vertices are skinned to the stitches from `first` on.
static const ScrimMesh *move_mesh(const Alteration *alteration, const ScrimPiece *piece, int first,
                                  ScrimArena *arena) {
    ScrimMesh mesh = *piece->mesh;
    ScrimVec3 *positions = SCRIM_NEW(arena, ScrimVec3, mesh.vertex_count);
    mesh.id = scrim_unique_id();
    mesh.bounds = scrim_bounds_empty();
    for (int vertex = 0; positions && vertex < mesh.vertex_count; vertex++) {
        ScrimVec3 move = scrim_vec3_subtract(place_of(alteration, first + vertex),
                                             scrim_pose_vertex(alteration->pose, piece, vertex));
        ScrimBasis skin = scrim_pose_vertex_move(alteration->pose, piece, vertex).basis;
        positions[vertex] = scrim_vec3_add(mesh.positions[vertex],
                                           scrim_basis_apply(scrim_basis_inverse(skin), move));
        mesh.bounds = scrim_bounds_include(mesh.bounds, positions[vertex]);
    }
    mesh.positions = positions;
    return positions ? scrim_arena_copy(arena, &mesh, 1, sizeof mesh) : NULL;
}

static bool move_meshes(const Alteration *alteration, ScrimArena *arena) {
    ScrimModel *model = &alteration->costume->model;
    ScrimPiece *pieces = scrim_arena_copy(arena, model->pieces, model->piece_count, sizeof *pieces);
    for (int i = 0, first = model->node_count; pieces && i < model->piece_count; i++) {
        if (!(pieces[i].mesh = move_mesh(alteration, &model->pieces[i], first, arena))) {
            return false;
        }
        first += pieces[i].mesh->vertex_count;
    }
    model->pieces = pieces;
    return pieces != NULL;
}

static bool alter(Alteration *alteration, ScrimArena *scratch, ScrimArena *arena,
                  ScrimError *error) {
    if (!(alteration->pose = scrim_pose_create(&alteration->costume->model, scratch))) {
        return SCRIM_FAIL_MEMORY(error);
    }
    scrim_costume_pose(alteration->costume, alteration->surface.rest, alteration->pose);
    return (list_stitches(alteration, scratch) || SCRIM_FAIL_MEMORY(error)) &&
           scrim_gird(&alteration->girding, &alteration->surface, error) &&
           (!alteration->girding.has_moved ||
            (move_joints(alteration, arena) && move_meshes(alteration, arena)) ||
            SCRIM_FAIL_MEMORY(error));
}

bool scrim_costume_alter(ScrimCostume *costume, const ScrimModel *wearer,
                         const ScrimHumanoid *humanoid, float tolerance, ScrimArena *arena,
                         ScrimError *error) {
    ScrimArena scratch = {0};
    Alteration alteration = {.costume = costume, .girding.tolerance = tolerance};
    ScrimError refusal;
    bool is_well = true;
    if (scrim_surface_make(wearer, humanoid, &scratch, &alteration.surface, &refusal)) {
        is_well = scrim_surface_stand(&alteration.surface, &scratch, error) &&
                  alter(&alteration, &scratch, arena, error);
    } else if (refusal.code != SCRIM_ERROR_UNSUPPORTED) {
        *error = refusal;
        is_well = false;
    }
    scrim_arena_free(&scratch);
    return is_well;
}
