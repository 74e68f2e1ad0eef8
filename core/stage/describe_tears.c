// Gives the draws of torn cloth meshes that part where it does.
#include "tracks/hold_clips.h"

#include <scrim/cast/torn_mesh.h>

/// One mesh as one set of tears parts it. There are no more sets than clips that tear.
typedef struct TornMesh {
    struct TornMesh *next;
    const ScrimMesh *whole, *torn;
    const ScrimSkin *skin;
    uint64_t tears; ///< A digest.
} TornMesh;

/// A node that rides on a chain goes with the point that carries it.
static void find_points(const ScrimModel *model, const ScrimChains *chains, const ScrimSkin *skin,
                        int *points) {
    for (int joint = 0; joint < skin->joint_count; joint++) {
        int node = skin->joints[joint];
        while (chains->is_loose[node] && chains->points[node] < 0) {
            node = model->nodes[node].parent;
        }
        points[joint] = chains->points[node];
    }
}

/// With no skin, the mesh's joints are the cloth's points.
static const ScrimMesh *tear_mesh(Solver *solver, Part *part, const ScrimMesh *mesh,
                                  const ScrimSkin *skin) {
    const Cut *cut = part->cut;
    ScrimTearing tearing = {.shape = &cut->shape,
                            .tears = scrim_cloth_tears(part->cloth),
                            .joint_count = skin ? skin->joint_count : cut->point_count};
    uint64_t tears = scrim_hash_bytes(0, tearing.tears.torn, cut->point_count * sizeof(bool));
    for (const TornMesh *known = part->holds->meshes; known; known = known->next) {
        if (known->whole == mesh && known->skin == skin && known->tears == tears) {
            return known->torn;
        }
    }
    ScrimArena *arena = &solver->scene.arena;
    TornMesh *made = SCRIM_NEW(arena, TornMesh, 1);
    int *points = skin ? SCRIM_NEW(arena, int, (size_t)skin->joint_count) : NULL;
    if (!made || (skin && !points)) {
        return NULL;
    }
    if (skin) {
        find_points(part->holds->pose->model, cut->chains, skin, points);
    }
    tearing.points = points;
    *made =
        (TornMesh){part->holds->meshes, mesh, scrim_mesh_tear(mesh, &tearing, arena), skin, tears};
    part->holds->meshes = made->torn ? made : made->next;
    return made->torn;
}

bool scrim_describe_tears(ScrimStage *stage, ScrimFrame *frame, int object, ScrimError *error) {
    const Cut *cut = scrim_scene_record(&stage->scene, object)->cut;
    Part *part = stage->solver.parts.items[cut->part];
    if (!part->is_running || scrim_cloth_tears(part->cloth).count == 0) {
        return true;
    }
    const ScrimModel *model = cut->chains ? part->holds->pose->model : NULL;
    uint64_t owner = (uint64_t)(scrim_cut_own_chains(cut) ? cut->actor : object);
    for (int index = 0; index < frame->draws.count; index++) {
        ScrimDraw *draw = &frame->draws.items[index];
        // The low half of an id is the piece's index.
        if (draw->id >> 32 != owner || draw->joint_count == 0 ||
            (cut->garment && draw->mesh == cut->garment->trim)) {
            continue;
        }
        const ScrimMesh *mesh =
            tear_mesh(&stage->solver, part, draw->mesh,
                      model ? &model->skins[model->pieces[(uint32_t)draw->id].skin] : NULL);
        if (!mesh) {
            return SCRIM_FAIL_MEMORY(error);
        }
        // A mesh that was closed now shows its inside.
        draw->material.double_sided = draw->material.double_sided || mesh != draw->mesh;
        draw->mesh = mesh;
    }
    return true;
}
