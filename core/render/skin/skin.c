#include "passes/passes.h"

const char *const SCRIM_SKIN_SWITCHES[] = {NULL};

void scrim_skin_prepare(ScrimGraph *graph) {
    (void)graph;
}

void scrim_skin_bind(ScrimGraph *graph, int item) {
    (void)graph;
    (void)item;
}

void scrim_skin_free(ScrimSkinState *skin, const ScrimGpu *gpu) {
    (void)skin;
    (void)gpu;
}
