#include <scrim/model.h>

#include <string.h>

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
