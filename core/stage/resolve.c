// From the names that authors write to objects and bones.
#include "internal.h"

#include <string.h>

static const char NODE_PREFIX[] = "node:";

/// The newest object of this name that the scene has made, removed or not; or -1.
static int find_made(const Scene *scene, const char *name, size_t length) {
    int object = scrim_journal_find(scene->journal, name, length);
    while (object >= scene->progress.object_count) {
        object = scrim_scene_record(scene, object)->namesake;
    }
    return object;
}

int scrim_stage_find(const ScrimStage *stage, const char *name) {
    int object = find_made(&stage->scene, name, strlen(name));
    return scrim_scene_exists(&stage->scene, object) ? object : -1;
}

static bool names_only_node(const char *name) {
    return strncmp(name, NODE_PREFIX, strlen(NODE_PREFIX)) == 0;
}

static int find_bone(const ScrimModelAsset *asset, const char *name) {
    if (names_only_node(name)) {
        return scrim_model_find_node(asset->model, name + strlen(NODE_PREFIX));
    }
    int humanoid = scrim_names_find(SCRIM_HUMANOID_BONE_NAMES, name);
    int node = humanoid < 0 ? -1 : asset->humanoid.nodes[humanoid];
    return node >= 0 ? node : scrim_model_find_node(asset->model, name);
}

/// By the name of its node, or else by its own.
int scrim_find_mesh(const ScrimModel *model, const char *name) {
    name += names_only_node(name) ? strlen(NODE_PREFIX) : 0;
    int found = -1;
    for (int piece = 0; piece < model->piece_count; piece++) {
        const ScrimNode *node = &model->nodes[model->pieces[piece].node];
        if (strcmp(node->name, name) == 0) {
            return model->pieces[piece].node;
        }
        if (found < 0 && name[0] &&
            strcmp(scrim_model_mesh_name(model, model->pieces[piece].node), name) == 0) {
            found = model->pieces[piece].node;
        }
    }
    return found;
}

static bool fail_unknown_bone(const Scene *scene, int object, const char *name, bool offer_parts,
                              ScrimError *error) {
    const Object *record = scrim_scene_record(scene, object);
    if (!record->asset) {
        return SCRIM_FAIL(error, SCRIM_ERROR_NAME,
                          "the %s \"%s\" has no model, and so no bone \"%s\"",
                          SCRIM_OBJECT_KINDS[record->kind].name, record->name, name);
    }
    bool only_node = names_only_node(name);
    ScrimSuggestion suggestion = {.wanted = only_node ? name + strlen(NODE_PREFIX) : name};
    for (int part = object + 1; offer_parts && part < scene->progress.object_count; part++) {
        const Object *other = scrim_scene_record(scene, part);
        if (scrim_kind_is_part(other->kind) && other->parent.object == object) {
            scrim_suggestion_offer(&suggestion, other->name + strlen(record->name) + 1);
        }
    }
    for (int bone = 0; !only_node && bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (record->asset->humanoid.nodes[bone] >= 0) {
            scrim_suggestion_offer(&suggestion, SCRIM_HUMANOID_BONE_NAMES[bone]);
        }
    }
    for (int node = 0; node < record->asset->model->node_count; node++) {
        scrim_suggestion_offer(&suggestion, record->asset->model->nodes[node].name);
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "\"%s\" has no bone%s \"%s\"", record->name,
                    offer_parts ? ", mesh or cloth part" : "", name);
    scrim_suggestion_explain(&suggestion, "names", error);
    return false;
}

bool scrim_stage_find_bone(const ScrimStage *stage, int object, const char *name, ScrimHandle *bone,
                           ScrimError *error) {
    const ScrimModelAsset *asset = scrim_scene_record(&stage->scene, object)->asset;
    *bone = (ScrimHandle){object, asset ? find_bone(asset, name) : -1};
    return bone->bone >= 0 || fail_unknown_bone(&stage->scene, object, name, false, error);
}

bool scrim_stage_find_mesh(const ScrimStage *stage, int object, const char *name, ScrimHandle *mesh,
                           ScrimError *error) {
    const Object *record = scrim_scene_record(&stage->scene, object);
    const ScrimModel *model = record->asset ? record->asset->model : NULL;
    *mesh = (ScrimHandle){object, model ? scrim_find_mesh(model, name) : -1};
    if (mesh->bone >= 0) {
        return true;
    }
    ScrimSuggestion suggestion = {.wanted = name};
    for (int piece = 0; model && piece < model->piece_count; piece++) {
        const ScrimNode *node = &model->nodes[model->pieces[piece].node];
        if (piece == 0 || model->pieces[piece].node != model->pieces[piece - 1].node) {
            scrim_suggestion_offer(&suggestion,
                                   node->name[0]
                                       ? node->name
                                       : scrim_model_mesh_name(model, model->pieces[piece].node));
        }
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "\"%s\" has no mesh \"%s\"", record->name, name);
    scrim_suggestion_explain(&suggestion, "meshes", error);
    return false;
}

static bool fail_unknown_object(const Scene *scene, const char *name, int length,
                                ScrimError *error) {
    ScrimError wanted;
    scrim_error_set(&wanted, SCRIM_ERROR_NAME, "%.*s", length, name);
    ScrimSuggestion suggestion = {.wanted = wanted.message};
    for (int object = 0; object < scene->progress.object_count; object++) {
        if (scrim_scene_exists(scene, object)) {
            scrim_suggestion_offer(&suggestion, scrim_scene_record(scene, object)->name);
        }
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "there is no object \"%s\" at %g s", wanted.message,
                    scrim_seconds_from_ticks(scene->tick));
    scrim_suggestion_explain(&suggestion, "objects", error);
    return false;
}

bool scrim_resolve(const Scene *scene, const char *name, Prefer prefer, ScrimHandle *handle,
                   ScrimError *error) {
    size_t length = strcspn(name, "/");
    int object = find_made(scene, name, length);
    *handle = (ScrimHandle){object, -1};
    if (object < 0) {
        return error && fail_unknown_object(scene, name, (int)length, error);
    }
    if (!name[length]) {
        return true;
    }
    const ScrimModelAsset *asset = scrim_scene_record(scene, object)->asset;
    int part = find_made(scene, name, strlen(name));
    int bone = asset ? find_bone(asset, name + length + 1) : -1;
    bool wants_mesh = asset && (prefer != PREFER_BONE || bone < 0);
    int mesh = wants_mesh ? scrim_find_mesh(asset->model, name + length + 1) : -1;
    handle->bone = mesh >= 0 ? mesh : bone;
    if (part > object && (prefer == PREFER_PART || handle->bone < 0)) {
        *handle = (ScrimHandle){part, -1};
        return true;
    }
    return handle->bone >= 0 ||
           (error && fail_unknown_bone(scene, object, name + length + 1, true, error));
}

bool scrim_stage_find_object(const ScrimStage *stage, const char *name, int *object,
                             ScrimError *error) {
    *object = find_made(&stage->scene, name, strlen(name));
    return *object >= 0 || fail_unknown_object(&stage->scene, name, (int)strlen(name), error);
}

bool scrim_stage_find_handle(const ScrimStage *stage, const char *name, ScrimHandle *handle,
                             ScrimError *error) {
    return scrim_resolve(&stage->scene, name, PREFER_BONE, handle, error);
}
