// Putting an actor's blush and sweat on the draws that are its skin.
#include "asset_store.h"
#include "internal.h"

const ScrimProperty SCRIM_SKIN_PROPERTIES[] = {
    SCRIM_PROPERTY(SkinValues, blush, BLUSH,
                   "Reddens the ears first, then the cheeks, and the nose last.", SHARE),
    SCRIM_PROPERTY(SkinValues, sweat, NUMBER,
                   "From a sheen, through beads and drops that run, to drops that fall.", SHARE),
    {0},
};

static const void *survey_head(const void *inputs, Asset *asset, ScrimError *error) {
    const ScrimModelAsset *source = inputs;
    const ScrimHeadSurvey *head =
        scrim_head_survey(source->model, &source->humanoid, &asset->arena);
    return head || SCRIM_FAIL_MEMORY(error) ? head : NULL;
}

const ScrimHeadSurvey *scrim_assets_head(ScrimAssets *assets, const ScrimModelAsset *asset,
                                         ScrimError *error) {
    // An actor may say which bone is its head.
    uint64_t key = scrim_hash_bytes(scrim_hash_integer(scrim_asset_key(ASSET_HEAD), asset->id),
                                    asset->humanoid.nodes, sizeof asset->humanoid.nodes);
    return scrim_assets_obtain(assets, key, survey_head, asset, error);
}

// The halves of a draw's id.
static int object_of(const ScrimDraw *draw) {
    return (int)(draw->id >> 32);
}

static int piece_of(const ScrimDraw *draw) {
    return (int)(uint32_t)draw->id;
}

/// The material that the face is drawn with, since an author may have given it other colours.
static const ScrimMaterial *face_material(const ScrimHeadSurvey *head, const ScrimDraw *draws,
                                          int count) {
    for (int index = 0; index < count; index++) {
        if (piece_of(&draws[index]) == head->piece) {
            return &draws[index].material;
        }
    }
    return NULL;
}

/// For the draws of one actor.
static void mark_draws(const ScrimHeadSurvey *head, const char *name, const SkinValues *values,
                       ScrimDraw *draws, int count) {
    const ScrimMaterial *face = face_material(head, draws, count);
    bool derives = face && !face->skin_masks.image;
    ScrimSkinMarks marks = {.blush = to_floats(values->blush),
                            .sweat = (float)values->sweat,
                            .head_start = (float)(scrim_hash_text(0, name) % 6000) / 10,
                            .features = derives ? &head->features : NULL,
                            .tone = derives ? scrim_head_tone(head, face) : (ScrimVec3){0}};
    for (ScrimDraw *draw = draws; draw < draws + count; draw++) {
        marks.chart = &head->charts[piece_of(draw)];
        bool is_skin =
            draw->material.skin_masks.image ||
            (derives && marks.chart->has_skin && !scrim_material_is_not_skin(&draw->material));
        // A garment may have left only a remnant of the mesh.
        if (is_skin && marks.chart->vertex_count == draw->mesh->vertex_count) {
            draw->marks = marks;
        }
    }
}

// A pale, dry actor is marked too, so that the debug view shows its masks, and a blush can begin
// between two ticks.
bool scrim_describe_skin(ScrimStage *stage, ScrimFrame *frame, ScrimError *error) {
    ScrimDraw *draws = frame->draws.items;
    for (int first = 0, after = 0; first < frame->draws.count; first = after) {
        int object = object_of(&draws[first]);
        while (after < frame->draws.count && object_of(&draws[after]) == object) {
            after++;
        }
        const Object *record = scrim_scene_record(&stage->scene, object);
        if (record->kind != SCRIM_OBJECT_ACTOR) {
            continue;
        }
        const ScrimHeadSurvey *head =
            scrim_assets_head(stage->options.assets, record->asset, error);
        if (!head) {
            return false;
        }
        mark_draws(head, record->name,
                   &scrim_scene_object(&stage->scene, object)->values.solid.skin, draws + first,
                   after - first);
    }
    return scrim_describe_particles(stage, frame, error);
}
