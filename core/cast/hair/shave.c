#include "shave.h"

#include "brows.h"

static const ScrimMesh NO_MESH = {0};

static bool names_hair(const char *name) {
    for (; *name; name++) {
        int matched = 0;
        while (matched < 4 &&
               (name[matched] == "hair"[matched] || name[matched] == "HAIR"[matched])) {
            matched++;
        }
        if (matched == 4) {
            return true;
        }
    }
    return false;
}

/// Of the head above its joint, without the pieces that are flagged.
static float head_height(const Surface *surface, const bool *is_left_out) {
    float joint = scrim_surface_joint(surface, SCRIM_BONE_HEAD).y, top = joint;
    for (int i = 0; i < surface->triangle_count; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i];
        if (triangle->bone == SCRIM_BONE_HEAD && !is_left_out[triangle->piece]) {
            top = scrim_max(top, triangle->corners[0].y);
        }
    }
    return top - joint;
}

/// Flags the pieces, and says whether there are any. A beard stays: it is low, and in front. So
/// does hair that has no skull beneath it.
static bool find_hair(const Surface *surface, bool *is_hair) {
    const ScrimModel *model = surface->rest->model;
    ScrimVec3 joint = scrim_surface_joint(surface, SCRIM_BONE_HEAD);
    float height = head_height(surface, is_hair);
    bool has_any = false;
    for (int i = 0; i < surface->triangle_count; i++) {
        const SurfaceTriangle *triangle = &surface->triangles[i];
        ScrimVec3 offset = scrim_vec3_subtract(triangle->corners[0], joint);
        if (triangle->bone == SCRIM_BONE_HEAD && !is_hair[triangle->piece] &&
            (offset.y > 0.75f * height || offset.z < -0.2f * height) &&
            names_hair(model->nodes[model->pieces[triangle->piece].node].name)) {
            is_hair[triangle->piece] = has_any = true;
        }
    }
    // A node may have several pieces, of which some hang well below the head.
    for (int i = 0; has_any && i < model->piece_count; i++) {
        for (int other = 0; is_hair[i] && other < model->piece_count; other++) {
            is_hair[other] = is_hair[other] || model->pieces[other].node == model->pieces[i].node;
        }
    }
    return has_any && head_height(surface, is_hair) > 0.55f * height;
}

bool scrim_shave(const ScrimFitting *fitting, ScrimArena *scratch, ScrimArena *arena,
                 Surface *surface, ScrimGarment *garment, ScrimError *error) {
    const ScrimModel *model = fitting->model;
    if (!scrim_surface_make(model, fitting->humanoid, scratch, surface, error)) {
        return false;
    }
    bool *is_hair = SCRIM_NEW(arena, bool, model->piece_count);
    ScrimModel *bald = scrim_arena_copy(scratch, model, 1, sizeof *model);
    ScrimPiece *pieces =
        scrim_arena_copy(scratch, model->pieces, model->piece_count, sizeof *pieces);
    if (!is_hair || !bald || !pieces) {
        return SCRIM_FAIL_MEMORY(error);
    }
    if (!find_hair(surface, is_hair)) {
        return true;
    }
    if (!(garment->remnants = scrim_brows_keep(surface, is_hair, head_height(surface, is_hair),
                                               scratch, arena, error))) {
        return false;
    }
    // The pieces keep their numbers, so that what is fitted to this model suits the true one.
    for (int i = 0; i < model->piece_count; i++) {
        pieces[i].mesh = is_hair[i] ? &NO_MESH : pieces[i].mesh;
    }
    bald->pieces = pieces;
    garment->replaced = is_hair;
    garment->body = scrim_body_fit(bald, fitting->humanoid, arena, error);
    return garment->body && scrim_surface_make(bald, fitting->humanoid, scratch, surface, error);
}
