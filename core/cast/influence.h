/// Which nodes move a vertex.
#ifndef SCRIM_CAST_INFLUENCE_H
#define SCRIM_CAST_INFLUENCE_H

#include <scrim/cast/rig.h>

/// The share of a vertex that the flagged nodes move.
static inline float scrim_vertex_share(const ScrimModel *model, const ScrimPiece *piece, int vertex,
                                       const bool *flags) {
    if (piece->skin < 0) {
        return flags[piece->node];
    }
    const ScrimInfluences *influences = &piece->mesh->influences[vertex];
    float share = 0;
    for (int place = 0; place < SCRIM_MAX_INFLUENCES && influences->weights[place] > 0; place++) {
        bool counts = flags[model->skins[piece->skin].joints[influences->joints[place]]];
        share += counts ? influences->weights[place] : 0;
    }
    return share;
}

/// The same for the triangle that starts at this index of its mesh.
static inline float scrim_triangle_share(const ScrimModel *model, const ScrimPiece *piece,
                                         int first_index, const bool *flags) {
    float sum = 0;
    for (int index = first_index; index < first_index + 3; index++) {
        sum += scrim_vertex_share(model, piece, (int)piece->mesh->indices[index], flags);
    }
    return sum / 3;
}

/// The node that moves a vertex most.
static inline int scrim_vertex_node(const ScrimModel *model, const ScrimPiece *piece, int vertex) {
    return piece->skin < 0
               ? piece->node
               : model->skins[piece->skin].joints[piece->mesh->influences[vertex].joints[0]];
}

#endif
