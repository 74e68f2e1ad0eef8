#include "readers.h"

#include <string.h>
#include <strings.h>

ScrimModel *scrim_model_create(const char *path, ScrimError *error) {
    ScrimModel *model = scrim_allocate(1, sizeof *model);
    if (!model || !(model->path = scrim_arena_format(&model->arena, "%s", path))) {
        scrim_model_destroy(model);
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    model->root = SCRIM_AFFINE_IDENTITY;
    return model;
}

ScrimModel *scrim_model_load(const char *path, ScrimReporter warnings, ScrimError *error) {
    const char *extension = strrchr(path, '.');
    bool is_bvh = extension && strcasecmp(extension, ".bvh") == 0;
    ScrimModel *model = scrim_model_create(path, error);
    if (model && !(is_bvh ? scrim_bvh_load : scrim_gltf_load)(model, warnings, error)) {
        scrim_model_destroy(model);
        return NULL;
    }
    return model;
}

void scrim_model_destroy(ScrimModel *model) {
    if (model) {
        scrim_arena_free(&model->arena);
        scrim_free(model);
    }
}

int scrim_model_find_node(const ScrimModel *model, const char *name) {
    for (int node = 0; node < model->node_count; node++) {
        if (strcmp(model->nodes[node].name, name) == 0) {
            return node;
        }
    }
    return -1;
}
