#include "world.h"

#include <string.h>

const char *scrim_world_layer_name(const ScrimWorld *world, int layer) {
    return layer >= 0 && layer < SCRIM_MAX_LAYERS ? world->layer_names[layer] : NULL;
}

/// The layer of this name, or else the first that has none.
static int search(const ScrimWorld *world, const char *name) {
    int layer = 0;
    while (scrim_world_layer_name(world, layer) && strcmp(world->layer_names[layer], name) != 0) {
        layer++;
    }
    return layer;
}

bool scrim_world_find_layer(const ScrimWorld *world, const char *name, int *layer,
                            ScrimError *error) {
    *layer = search(world, name);
    if (scrim_world_layer_name(world, *layer)) {
        return true;
    }
    ScrimSuggestion suggestion = {.wanted = name};
    for (int other = 0; other < *layer; other++) {
        scrim_suggestion_offer(&suggestion, world->layer_names[other]);
    }
    scrim_error_set(error, SCRIM_ERROR_NAME, "there is no layer \"%s\"", name);
    scrim_suggestion_explain(&suggestion, "layers", error);
    return false;
}

bool scrim_world_add_layer(ScrimWorld *world, const char *name, int *layer, ScrimError *error) {
    *layer = search(world, name);
    if (*layer == SCRIM_MAX_LAYERS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "a world has at most %d layers, with \"default\"", SCRIM_MAX_LAYERS);
    }
    return world->layer_names[*layer] ||
           (world->layer_names[*layer] = scrim_arena_format(&world->arena, "%s", name)) ||
           SCRIM_FAIL_MEMORY(error);
}

static void set_bit(uint64_t *bits, int bit, bool value) {
    *bits = (*bits & ~(UINT64_C(1) << bit)) | (uint64_t)value << bit;
}

void scrim_world_set_meeting(ScrimWorld *world, int layer, int other, bool meet) {
    if (scrim_world_layer_name(world, layer) && scrim_world_layer_name(world, other)) {
        set_bit(&world->ignored_layers[layer], other, !meet);
        set_bit(&world->ignored_layers[other], layer, !meet);
    }
}
